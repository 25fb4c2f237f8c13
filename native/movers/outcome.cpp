#include "movers/outcome.hpp"

#include "narrow_phase/separation.hpp"

namespace hitmask {
namespace {

double end_coordinate(double target, Coord pixel, Snap snap, bool whole) {
    if (whole) return static_cast<double>(pixel);
    const double carried = target + static_cast<double>(pixel - snap_coord(target, snap));
    // Across zero, a fraction can snap the other way, and then it has to go.
    return snap_coord(carried, snap) == pixel ? carried : static_cast<double>(pixel);
}

const Obstacle* first_blocker(Surroundings& around, Point at, Point toward) {
    return around.blocked(at, toward) ? around.blockers({at, at + toward})[0] : nullptr;
}

}  // namespace

std::optional<Point> way_out(const Sprite& sprite, const ObstacleSource& source) {
    const SolidObstacles solids(source, OneWay::kFromAbove);
    if (!solids.overlaps(sprite.piece())) return Point{};
    const Piece subject = sprite.rasterized_piece();
    const Coord side = std::min(subject.box.width(), subject.box.height());
    return separation_within(subject, solids, static_cast<std::uint64_t>(side * side / 4));
}

Move stuck_move(const Sprite& sprite) {
    Move move;
    move.position = sprite.position();
    move.angle = sprite.pose().angle;
    move.stuck = true;
    return move;
}

Move unhindered_move(const Sprite& sprite, Vec delta) {
    Move move;
    move.position = sprite.position() + delta;
    move.velocity = delta;
    move.angle = sprite.pose().angle;
    check_coordinates("the end of the move", move.position);
    return move;
}

Vec end_position(const Sprite& sprite, Vec target, Point at, bool whole_x, bool whole_y) {
    const Point pixel = sprite.anchor() + at;
    const Vec position{end_coordinate(target.x, pixel.x, sprite.snap(), whole_x),
                       end_coordinate(target.y, pixel.y, sprite.snap(), whole_y)};
    check_coordinates("the end of the move", position);
    return position;
}

void shift_sprite(Sprite& sprite, Point by) {
    sprite.place(end_position(sprite, sprite.position(), by, false, false), sprite.snap());
}

std::optional<Hit> touch(Surroundings& around, Point at, Point toward, const Progress& progress) {
    if (!around.blocked(at, toward)) return std::nullopt;
    const Step step{at, at + toward};
    const Blockers blockers = around.blockers(step);
    return Hit{progress, around.impact_on(*blockers[0], blockers, step, to_vec(toward)),
               blockers[0]->owner};
}

std::optional<Hit> touch_wall(Surroundings& around, Point at, const Obstacle* left,
                              const Obstacle* right, Vec heading, const Progress& progress) {
    if (!left && !right) return std::nullopt;
    const bool on_left =
        !right || (left && (left == right ? heading.x < 0 : added_earlier(left, right)));
    const Obstacle& wall = on_left ? *left : *right;
    const Point side = on_left ? kLeft : kRight;
    const Step step{at, at + side};
    return Hit{progress, around.impact_on(wall, around.blockers(step), step, to_vec(side)),
               wall.owner};
}

void touch_all(Move& move, Surroundings& around, Point at, Vec heading, const Progress& progress) {
    move.floor = touch(around, at, kDown, progress);
    move.wall = touch_wall(around, at, first_blocker(around, at, kLeft),
                           first_blocker(around, at, kRight), heading, progress);
    move.ceiling = touch(around, at, kUp, progress);
}

}  // namespace hitmask
