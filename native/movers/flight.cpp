#include "movers/flight.hpp"

#include "sweep/traversal.hpp"

namespace hitmask {
namespace {

// It stops this far short of a cell's border. That still shows in a position at the world's edge.
constexpr double kSkin = 0x1p-16;
constexpr double kInside = 0.5 - kSkin;
static_assert(kSkin * 0x1p52 > 16.0 * kMaxCoordinate);

double whole_within(double position, Snap snap) {
    if (snap == Snap::kRound) return 0;
    return snap == Snap::kTrunc && position < 0 ? 0.5 : -0.5;
}

Vec clamped(Vec within, double limit) {
    return {std::clamp(within.x, -limit, limit), std::clamp(within.y, -limit, limit)};
}

Box lookahead_for(Vec delta) {
    const Vec near = clamped(delta, kNearSteps);
    const Point end{static_cast<Coord>(near.x), static_cast<Coord>(near.y)};
    return (Box::of({}) | Box::of(end)).grown(Contour::kReach);
}

}  // namespace

Flight::Flight(const Sprite& sprite, Vec delta, const ObstacleSource& source)
    : around_(sprite, sprite.rasterized_piece(), source, OneWay::kFromAbove, lookahead_for(delta)),
      delta_(delta),
      whole_within_{whole_within(sprite.position().x, sprite.snap()),
                    whole_within(sprite.position().y, sprite.snap())},
      place_{{}, sprite.position()} {
    assert(!around_.subject().box.empty());
}

bool Flight::start() {
    const std::optional<Point> out = way_out(around_.sprite(), around_.source());
    if (out) place_ = {*out, place_.position + to_vec(*out)};
    return out.has_value();
}

Progress Flight::progress(double fraction) const {
    return {whole_position(), around_.sprite().pose().angle, fraction, fraction * delta_.length()};
}

const Contour* Flight::contour_at(Point into) {
    if (contour_ && contour_->at() == place_.at && contour_->into() == into) return &*contour_;
    if (!around_.blocked(place_.at, into)) return nullptr;
    return &contour_.emplace(around_, place_.at, into);
}

// Goes up to the first blocked cell on a way, and says how it would have entered that.
std::optional<Flight::Crossing> Flight::fly(Vec way) {
    const Point start = place_.at;
    const Vec from = within();
    Path path = Path::from_within(clamped(from, kInside), way);
    for (Coord steps = 0; !path.finished(); path.advance(), ++steps) {
        if (steps % kNearSteps == kNearSteps - 1) {
            skip_clear_way(path, path.length(), around_.subject().box + start, around_.source());
            if (path.finished()) break;
        }
        Point at = start + path.offset(), into = path.next();
        if (!around_.blocked_step(at, into)) continue;
        // At a corner of four cells, it crosses x first if it can.
        if (into.x && into.y && !around_.blocked(at, {into.x, 0})) at.x += std::exchange(into.x, 0);
        if (into.x) into.y = 0;

        const Vec axis = to_vec(into);
        const double gap = (to_vec(at - start) - from).dot(axis) + 0.5;
        const double fraction = gap > 0 ? std::min(gap / way.dot(axis), 1.0) : 0;
        place_ = {at, place_.position + way * fraction};
        const Vec reached = within(), kept = clamped(reached, 0.5);
        place_.position = place_.position + (kept + axis * (kInside - kept.dot(axis)) - reached);
        return Crossing{into, fraction};
    }
    place_ = {start + path.delta(), place_.position + way};
    return std::nullopt;
}

// A face that a way heads into, and whose whole position it has reached.
const Contour* Flight::face_reached(Vec way) {
    for (const Point into : {Point{sign_of(way.x), 0}, Point{0, sign_of(way.y)}}) {
        if (into == Point{} || (place_.position - whole_position()).dot(to_vec(into)) < 0) continue;
        if (!around_.blocked(place_.at, into)) continue;
        if (Contour::is_plainly_slanted(around_, place_.at, into)) continue;
        if (const Contour* const contour = contour_at(into); contour->is_face()) return contour;
    }
    return nullptr;
}

Collision Flight::collide(const Contour& contour, Vec from, Vec way, double fraction) {
    Vec rest = way * (1 - fraction);
    if (contour.is_face()) {
        // Whatever of the way lies past the whole position is still to be spent.
        const auto axis = contour.into().x ? &Vec::x : &Vec::y;
        const double sign = to_vec(contour.into()).*axis, whole = whole_position().*axis;
        const double approach = std::max((whole - from.*axis) * sign, 0.0);
        rest.*axis = std::max(way.*axis * sign - approach, 0.0) * sign;
        place_.position.*axis = whole;
    }
    return {contour, fraction, rest};
}

std::optional<Collision> Flight::advance(Vec way) {
    interrupt_.poll(512);
    const Vec from = place_.position;
    if (const Contour* face = face_reached(way)) return collide(*face, from, way, 0);
    if (const auto crossing = fly(way))
        return collide(*contour_at(crossing->into), from, way, crossing->fraction);
    if (const Contour* face = face_reached(way)) return collide(*face, from, way, 1);
    return std::nullopt;
}

bool Flight::clear_stair(const Contour& contour) {
    // The stair's tip is the outer end of the crack.
    const Vec normal = contour.normal(), into = to_vec(contour.into());
    const double tip = (normal.dot(into) + std::abs(normal.dot({-into.y, into.x}))) / 2;
    const Place before = place_;
    const bool cleared = !fly(normal * (std::max(tip - normal.dot(within()), 0.0) + 8 * kSkin));
    if (!cleared) place_ = before;
    return cleared;
}

// On a cell's border, or across zero under Snap::kTrunc, the position may snap to the next cell.
// The sprite goes there if that is free, and otherwise the position gives way.
void Flight::snap_axis(double Vec::* axis, Point unit) {
    const Snap snap = around_.sprite().snap();
    double& value = place_.position.*axis;
    const double whole = whole_position().*axis;
    const auto cells_off = [&] { return snap_coord(value, snap) - static_cast<Coord>(whole); };
    const Coord off = cells_off();
    if (!off) return;
    const Point step = off > 0 ? unit : -unit;
    if (std::abs(off) == 1 && !around_.blocked(place_.at, step)) {
        place_.at = place_.at + step;
        return;
    }
    value = whole - whole_within_.*axis + clamped(within(), kInside).*axis;
    if (cells_off()) value = whole;
}

Vec Flight::land() {
    snap_axis(&Vec::x, kRight);
    snap_axis(&Vec::y, kDown);
    check_coordinates("the end of the move", place_.position);
    return place_.position;
}

Move Flight::finish(Vec velocity, std::vector<Hit> hits) {
    Move move;
    move.position = land();
    move.velocity = velocity;
    move.angle = around_.sprite().pose().angle;
    move.hits = std::move(hits);
    touch_all(move, around_, place_.at, delta_, progress(1));
    return move;
}

}  // namespace hitmask
