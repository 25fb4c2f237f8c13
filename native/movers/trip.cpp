#include "movers/trip.hpp"

#include "movers/body.hpp"
#include "movers/pusher.hpp"
#include "movers/sensor.hpp"
#include "movers/start.hpp"
#include "movers/stuck.hpp"
#include "sweep/traversal.hpp"
#include "sweep/turn.hpp"

namespace hitmask {
namespace {

// What a body with no solid pixel meets.
class Nothing final : public ObstacleSource {
    bool obstacles(const Box&, Visitor<Obstacle>) const override { return false; }
} const kNothing;

double coordinate_on(Coord pixel, double target, Snap snap, bool whole) {
    if (whole) return static_cast<double>(pixel);
    const double carried = target + static_cast<double>(pixel - snap_coord(target, snap));
    // Across zero, a fraction can snap the other way, and then it has to go.
    return snap_coord(carried, snap) == pixel ? carried : static_cast<double>(pixel);
}

// The shortest push that makes room for one step of a turn, if a short one does.
std::optional<Point> room_to_turn(const Piece& before, const Piece& turned,
                                  const ObstacleSource& source) {
    constexpr Point kPushes[] = {{0, 0},  {0, -1}, {0, 1},  {-1, 0}, {1, 0},  {-1, -1}, {1, 1},
                                 {1, -1}, {-1, 1}, {0, -2}, {0, 2},  {-2, 0}, {2, 0}};
    CandidateCache candidates(source, OneWay::kTopEdges);
    candidates.fetch(turned.box.grown(2));
    for (const Point push : kPushes) {
        if (candidates.blocks(turned + push, {{}, {}, &before})) continue;
        // Sharing a pixel with where it was keeps it on the same side of a thin wall.
        if (push == Point{} || overlaps(turned, before, push)) return push;
    }
    return std::nullopt;
}

}  // namespace

Vec position_on(Point pixel, Vec target, Snap snap, bool whole_x, bool whole_y) {
    const Vec position{coordinate_on(pixel.x, target.x, snap, whole_x),
                       coordinate_on(pixel.y, target.y, snap, whole_y)};
    check_coordinates("the end of the move", position);
    return position;
}

Trip::Trip(Mover mover, Sprite& sprite, const Motion& motion, const Scene& scene,
           const Box& lookahead, Unit unit)
    : sprite_(sprite),
      motion_(motion),
      place_{{}, sprite.position()},
      scene_(scene),
      length_(motion.way().length()),
      sensor_(scene.sensed ? std::make_unique<Sensor>(*scene.sensed) : nullptr),
      around_(sprite.body(), sprite.body().mask()->count() ? *scene.solid : kNothing, lookahead,
              unit) {
    memory_.mover = mover;
    if (sprite.last_move()) memory_.gait = sprite.last_move()->gait;
}

Trip::~Trip() = default;

bool Trip::start() {
    if (!around_.subject().box.empty()) {
        const Start found = find_start(around_, sprite_.last_move());
        if (found.at != Point{}) shift_to(found.at);
        memory_.middle = found.middle;
        stuck_ = found.stuck;
    }
    went(place_.at, place_.at);
    return !stuck_;
}

void Trip::shift_to(Point at) {
    place_ = {at, position_on(anchor() + at, place_.position, sprite_.snap())};
}

void Trip::went(Point from, const Path& path, Coord first) {
    if (sensor_) sensor_->along(figure().piece() + from, path.at(first), path.taken());
}

void Trip::turn(double degrees) {
    const Turn whole(sprite_, degrees);
    turned_ = std::make_unique<Sprite>(sprite_);
    const Box reach = whole.reach() + place_.at;
    const bool hindered = !sprite_.has_body_mask() && around_.source().may_touch(reach);
    const bool by_steps = hindered || (sensor_ && scene_.sensed->may_touch(reach));
    Sprite next = sprite_;
    InterruptCheck interrupt;
    for (Coord done = by_steps ? 1 : whole.steps(); done <= whole.steps(); ++done) {
        interrupt.poll(256 + next.box().area());
        next.set_pose(whole.pose_after(done));
        if (hindered) {
            const std::optional<Point> push = room_to_turn(
                turned_->piece() + place_.at, next.piece() + place_.at, around_.source());
            if (!push) break;
            shift_to(place_.at + *push);
        }
        turned_->set_pose(next.pose());
        went(place_.at, place_.at);
    }
    if (!sprite_.has_body_mask()) around_.set_body(*turned_);
}

bool Trip::shove(Point at, Point by, Coord rise, bool for_real) {
    if (!pusher_) {
        pusher_ = std::make_unique<Pusher>(around_.body(), *scene_.pushed, *scene_.solid,
                                           memory_.mover == Mover::kGlide);
    }
    if (!pusher_->shove(around_, at, by, rise, for_real)) return false;
    if (for_real) around_.refresh();
    return true;
}

Move Trip::crawl() {
    constexpr Coord kMostSteps = 1024;  // which bounds the work, as each reads the whole body
    const bool walks = memory_.mover == Mover::kWalk;
    Vec velocity{motion_.velocity.x, walks && motion_.dt ? 0 : motion_.velocity.y};
    const Vec delta = velocity * motion_.dt;
    Path path = path_of(place_.position, sprite_.snap(), delta);
    bool dropped_x = false, dropped_y = false;
    InterruptCheck interrupt;
    for (; !path.finished() && path.taken() < kMostSteps; path.advance()) {
        for (const Point by : {Point{path.next().x, 0}, Point{0, path.next().y}}) {
            if (by == Point{}) continue;
            interrupt.poll(4096 + around_.subject().box.area() / 8);
            if (may_crawl(around_.subject() + place_.at, memory_.middle, by, around_.source())) {
                went(place_.at, place_.at + by);
                place_.at = place_.at + by;
                memory_.middle = memory_.middle + by;
            } else {
                (by.x ? dropped_x : dropped_y) = true;
            }
        }
    }
    place_.position = position_on(anchor() + place_.at, place_.position + delta, sprite_.snap(),
                                  dropped_x, dropped_y);
    if (memory_.mover != Mover::kBounce)
        velocity = {dropped_x ? 0 : velocity.x, dropped_y ? 0 : velocity.y};
    const std::optional<Support> under =
        walks ? floor_under_buried(around_.subject() + place_.at, around_.source()) : std::nullopt;
    if (!under) return finish(velocity, {});
    Touches touches;
    touches.floor = under->obstacle;
    return finish(velocity, touches, Impact(under->pixel, to_vec(kUp)));
}

Hit Trip::touch(const Obstacle& obstacle, Point toward) {
    const Step step{place_.at, place_.at + toward};
    return {progress(1), around_.impact_on(&obstacle, around_.blockers(step), step, to_vec(toward)),
            obstacle.owner};
}

Move Trip::finish(Vec velocity, const Touches& touches, std::optional<Impact>&& ground) {
    Move move;
    move.position = place_.position;
    move.velocity = velocity;
    move.stuck = stuck_;
    move.hits = hits_.take();
    if (sensor_) move.sensed = sensor_->take();

    const Obstacle *const left = touches.left, *const right = touches.right;
    if (left || right) {
        // If one shape is on both sides, it takes the side ahead.
        const bool on_left =
            !right ||
            (left && (left == right ? motion_.velocity.x < 0 : added_earlier(left, right)));
        move.wall = on_left ? touch(*left, kLeft) : touch(*right, kRight);
    } else if (touches.steep) {
        move.wall = Hit{progress(1), std::move(*ground), touches.steep->owner};
    }
    if (touches.floor) {
        move.floor = ground ? Hit{progress(1), std::move(*ground), touches.floor->owner}
                            : touch(*touches.floor, kDown);
    }
    if (touches.ceiling) move.ceiling = touch(*touches.ceiling, kUp);

    remember(move, touches.floor);
    // Nothing after this can throw.
    sprite_.place(move.position, sprite_.snap());
    if (pusher_) pusher_->keep();
    return move;
}

void Trip::remember(const Move& move, const Obstacle* floor) {
    const Piece body = around_.subject() + place_.at;
    const bool walks = memory_.mover == Mover::kWalk;
    memory_.anchor = anchor() + place_.at;
    memory_.feet = body.box.bottom;
    memory_.velocity = move.velocity;
    if (!stuck_ && !body.box.empty()) memory_.middle = middle_pixel(body);
    // Seen from above, what lies below is just a wall. A one-way shape shows that it is not.
    if (floor && (walks || floor->one_way)) memory_.floor = floor->order;
    if (floor && walks) {
        const Vec normal = move.floor->impact.normal();
        memory_.support = move.floor->impact.point();
        memory_.slope = std::abs(normal.x / normal.y);
    }
    if (turned_) sprite_.set_pose(turned_->pose());
    body.box.empty() ? sprite_.forget() : sprite_.remember(memory_);
}

}  // namespace hitmask
