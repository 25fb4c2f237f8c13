#include "movers/glide.hpp"

#include "movers/flight.hpp"
#include "movers/hit_list.hpp"
#include "sweep/traversal.hpp"
#include "sweep/turn.hpp"

namespace hitmask {
namespace {

// The pushes that make room for one step of a turn, the shortest first.
constexpr Point kPushes[] = {{0, 0},  {0, -1}, {0, 1},  {-1, 0}, {1, 0},  {-1, -1}, {1, 1},
                             {1, -1}, {-1, 1}, {0, -2}, {0, 2},  {-2, 0}, {2, 0}};

// Turns a free sprite step by step, until no push frees it.
void turn_in_place(Sprite& sprite, const Turn& turn, bool falling, const ObstacleSource& source) {
    if (!source.may_touch(turn.reach())) return sprite.set_pose(turn.pose_after(turn.steps()));
    CandidateCache candidates(source, OneWay::kFromAbove);
    InterruptCheck interrupt;
    for (Coord done = 1; done <= turn.steps(); ++done, interrupt.poll(256 + sprite.box().area())) {
        const Sprite before = sprite;
        const Piece free = before.piece();
        sprite.set_pose(turn.pose_after(done));
        const Piece turned = sprite.piece();
        candidates.fetch(turned.box.grown(2));
        const auto frees = [&](Point push) {
            if (candidates.blocks(turned + push, {{}, {}, falling ? &free : nullptr})) return false;
            // Sharing a pixel with where it was keeps it on the same side of a thin wall.
            return push == Point{} || overlaps(turned, free, push);
        };
        const Point* const push = std::find_if(std::begin(kPushes), std::end(kPushes), frees);
        if (push == std::end(kPushes)) return sprite.set_pose(before.pose());
        shift_sprite(sprite, *push);
    }
}

// Without the part that goes into a surface.
Vec clipped(Vec way, Vec normal) { return way - normal * std::min(way.dot(normal), 0.0); }

class Glider {
  public:
    Glider(const Sprite& sprite, Vec delta, const ObstacleSource& source)
        : flight_(sprite, delta, source), delta_(delta), velocity_(delta) {}

    Move run() {
        if (!flight_.start()) return stuck_move(flight_.around().sprite());
        if (slide()) {
            clip_at_end();
        } else {
            flight_.return_to(furthest_);
            velocity_ = {};
        }
        return flight_.finish(velocity_, hits_.take());
    }

  private:
    // Collisions that bring it no further, after which it counts as wedged.
    static constexpr int kPatience = 2 * Contour::kReach;

    // False if it runs into a corner.
    bool slide() {
        furthest_ = flight_.place();
        Vec rest = delta_;
        double time_left = 1;
        for (int idle = 0; idle < kPatience; ++idle) {
            const std::optional<Collision> collision = flight_.advance(rest);
            if (!collision) return true;
            const Contour& contour = collision->contour;
            const Vec normal = contour.normal();
            time_left *= 1 - collision->fraction;
            hits_.add(flight_.around(), collision->step(), flight_.progress(1 - time_left), delta_,
                      normal);
            const double gain = to_vec(flight_.place().at - furthest_.at).dot(delta_);
            if (gain > 0) idle = 0;
            if (gain > 0 || flight_.place().at == furthest_.at) furthest_ = flight_.place();

            rest = clipped(collision->rest, normal);
            velocity_ = clipped(velocity_, normal);
            if (velocity_.dot(delta_) <= 0) return false;
            if (contour.is_face()) continue;
            // Normals are blurred in a corner, so the border itself must lead somewhere.
            if (!contour.leads_on(velocity_, delta_) &&
                !contour.leads_on_later(flight_.around(), velocity_, delta_))
                return false;
            if (rest.dot(to_vec(contour.into())) > 0 && !flight_.clear_stair(contour)) return false;
        }
        return false;
    }

    // A slow sprite can press on a wall for several frames without crossing a cell's border.
    void clip_at_end() {
        for (const Point into : {Point{sign_of(velocity_.x), 0}, Point{0, sign_of(velocity_.y)}}) {
            const Contour* const contour = into == Point{} ? nullptr : flight_.contour_at(into);
            if (contour) velocity_ = clipped(velocity_, contour->normal());
        }
    }

    Flight flight_;
    const Vec delta_;
    Vec velocity_;
    Flight::Place furthest_;  // along delta. Ending there in a corner is what keeps it still.
    HitList hits_;
};

Move slide(const Sprite& sprite, Vec delta, const ObstacleSource& source) {
    if (sprite.bounds().empty()) return unhindered_move(sprite, delta);
    return Glider(sprite, delta, source).run();
}

}  // namespace

Move plan_glide(const Sprite& sprite, Vec delta, double turn, const ObstacleSource& source) {
    check_coordinates("position + delta", sprite.position() + delta);
    if (turn == 0) return slide(sprite, delta, source);
    const std::optional<Point> out = way_out(sprite, source);
    if (!out) return stuck_move(sprite);
    Sprite turning = sprite;
    shift_sprite(turning, *out);
    turn_in_place(turning, Turn(turning, turn), delta.y > 0, source);
    return slide(turning, delta, source);
}

}  // namespace hitmask
