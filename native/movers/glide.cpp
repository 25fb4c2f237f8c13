#include "movers/glide.hpp"

#include "movers/body.hpp"
#include "movers/flight.hpp"
#include "movers/gaps.hpp"

namespace hitmask {
namespace {

// Without the part that goes into a surface.
Vec clipped(Vec way, Vec normal) { return way - normal * std::min(way.dot(normal), 0.0); }

class Glider : Flight {
  public:
    Glider(Sprite& sprite, const Motion& motion, Coord nudge, const Scene& scene)
        : Flight(Mover::kGlide, sprite, motion, scene),
          delta_(motion.way()),
          velocity_(motion.velocity),
          remaining_(delta_),
          nudge_left_(length_or_stair(nudge, unit())) {}

    // Each runs the whole move: with all that it touches, or for just its end.
    Move move(double degrees) {
        keeps_hits_ = true;
        if (!start()) return crawl();
        if (degrees != 0) turn(degrees);
        run();
        return finish(velocity_, {around_, place_.at});
    }
    FlightEnd end() {
        if (!start()) return end_of_crawl();
        run();
        return {place_.position, velocity_};
    }

  private:
    void run() {
        if (!slide()) {
            place_ = furthest_;
            velocity_ = {};
        } else if (motion_.dt > 0) {
            clip_at_end();
        }
        land();
    }

    // False if it runs into a corner.
    bool slide() {
        furthest_ = place_;
        // After so many collisions that bring it no further, it counts as wedged.
        const Coord patience = 2 * Contour::reach(unit());
        for (Coord idle = 0; idle < patience; ++idle) {
            const std::optional<Collision> collision = advance(remaining_);
            if (!collision && time_put_off_ == 0) return true;
            if (!collision) {
                resume();
                continue;
            }
            const Contour& contour = collision->contour;
            time_left_ *= 1 - collision->fraction;
            remaining_ = collision->remaining;
            if (gains(place_.at)) idle = 0;
            if (gains(place_.at) || place_.at == furthest_.at) furthest_ = place_;

            if (contour.is_face() && nudge(contour.into())) continue;
            if (keeps_hits_) {
                hits_.add(around_, collision->step(),
                          progress(std::max(1 - time_left_ - time_put_off_, 0.0)), delta_,
                          contour.normal());
            }
            if (contour.is_face() && slide_into_opening(contour.into())) continue;
            const bool slanted = !contour.is_face();
            const bool head_on = slanted && is_head_on(contour.normal());
            if (head_on && slip_off_rim()) return true;
            if (slanted) put_off_long_slide();
            remaining_ = clipped(remaining_, contour.normal());
            velocity_ = clipped(velocity_, contour.normal());
            if (velocity_.dot(delta_) <= 0 || (slanted && !can_follow_slant(contour)))
                return slanted && !head_on && slip_off_rim();
        }
        return false;
    }

    // Within about 15 degrees.
    bool is_head_on(Vec normal) const { return -delta_.dot(normal) > 0.965 * delta_.length(); }

    // On the rim of a passage, a round body can come to a halt. So it goes to the middle, and
    // far enough in to have gained by that.
    bool slip_off_rim() {
        for (const Point into : {Point{sign_of(delta_.x), 0}, Point{0, sign_of(delta_.y)}}) {
            if (into == Point{}) continue;
            const std::optional<Point> shift = Gaps(around_, place_.at, into).off_the_rim();
            if (!shift) continue;
            Point to = place_.at + *shift + into;
            for (Coord left = unit().stair() * 2; left && !gains(to) && !around_.blocked(to, into);
                 --left)
                to = to + into;
            if (!gains(to)) continue;
            slip_to(place_.at + *shift);
            slip_to(to);
            velocity_ = motion_.velocity;
            return true;
        }
        return false;
    }
    bool gains(Point at) const { return to_vec(at - furthest_.at).dot(delta_) > 0; }

    // A curved wall falls away from its tangent. So a fast sprite slides only a short way, and then
    // heads along delta again, as it would in a shorter frame.
    void put_off_long_slide() {
        const double share = static_cast<double>(Contour::reach(unit())) / 2 / remaining_.length();
        if (!(share < 1)) return;
        time_put_off_ += time_left_ * (1 - share);
        time_left_ *= share;
        remaining_ = remaining_ * share;
    }
    void resume() {
        time_left_ = std::exchange(time_put_off_, 0);
        remaining_ = delta_ * time_left_;
        velocity_ = motion_.velocity;
    }

    bool can_follow_slant(const Contour& contour) {
        // Normals are blurred in a corner, so the border itself must lead somewhere.
        if (!contour.slopes_downhill(velocity_, delta_) &&
            !contour.slopes_downhill_further_on(around_, velocity_, delta_))
            return false;
        return remaining_.dot(to_vec(contour.into())) <= 0 || clear_stair(contour);
    }

    bool nudge(Point into) {
        const std::optional<Point> shift =
            Gaps(around_, place_.at, into).nudge(delta_, nudge_left_);
        if (!shift) return false;
        nudge_left_ -= std::abs(shift->x + shift->y);
        went(place_.at, place_.at + *shift);
        shift_to(place_.at + *shift);
        return true;
    }

    // If the slide along a face passes its end, it stops there, and the rest of the way is spent
    // in the direction that it had.
    bool slide_into_opening(Point into) {
        constexpr double kMostCells = 4096;  // which keeps a slide across the world quick
        const Point along =
            into.x ? Point{0, sign_of(remaining_.y)} : Point{sign_of(remaining_.x), 0};
        if (along == Point{} || delta_.dot(to_vec(into)) <= 0) return false;
        const double length = remaining_.dot(to_vec(along));
        const double cells = std::min(within().dot(to_vec(along)) + 0.5 + length, kMostCells);
        Gaps gaps(around_, place_.at, into);
        const std::optional<Point> opening = gaps.end_of_face(along, floor_coord(cells));
        if (!opening) return false;
        const Vec from = place_.position;
        slip_to(*opening);
        const double share = std::min((place_.position - from).dot(to_vec(along)) / length, 1.0);
        remaining_ = remaining_ * (1 - share);
        time_left_ *= 1 - share;
        // It would be past a narrow one before it had gone a pixel in.
        if (gaps.is_narrow_passage(*opening, along)) slip_to(*opening + into);
        return true;
    }

    // A slow sprite can press on a wall for several frames without crossing a cell's border.
    void clip_at_end() {
        for (const Point into : {Point{sign_of(velocity_.x), 0}, Point{0, sign_of(velocity_.y)}}) {
            const Contour* const contour = into == Point{} ? nullptr : contour_at(into);
            if (contour) velocity_ = clipped(velocity_, contour->normal());
        }
    }

    const Vec delta_;
    Vec velocity_;
    Vec remaining_;                            // of this frame's way
    double time_left_ = 1, time_put_off_ = 0;  // as shares of the frame
    Coord nudge_left_;
    Place furthest_;  // along delta. Ending there in a corner is what keeps it still.
};

}  // namespace

Move glide(Sprite& sprite, const Motion& motion, double turn, Coord nudge, const Scene& scene) {
    assert(motion.dt >= 0 && motion.gravity == Vec{});
    motion.check("position + delta", sprite.position());
    return Glider(sprite, motion, nudge, scene).move(turn);
}

FlightEnd end_of_glide(Sprite& sprite, const Motion& motion, const ObstacleSource& source) {
    assert(!sprite.last_move());
    motion.check("position + delta", sprite.position());
    return Glider(sprite, motion, Gait::kByBody, {&source}).end();
}

}  // namespace hitmask
