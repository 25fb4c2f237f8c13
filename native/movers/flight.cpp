#include "movers/flight.hpp"

#include "movers/body.hpp"
#include "movers/cell.hpp"
#include "sweep/traversal.hpp"

namespace hitmask {

Flight::Flight(Mover mover, Sprite& sprite, const Motion& motion, const Scene& scene)
    : Flight(mover, sprite, motion, scene, contour_unit_of(sprite.body())) {}

Flight::Flight(Mover mover, Sprite& sprite, const Motion& motion, const Scene& scene, Unit unit)
    : Trip(mover, sprite, motion, scene, lookahead_for(motion.way()).grown(Contour::reach(unit)),
           unit),
      cell_origin_(cell_origin(sprite.position(), sprite.snap())) {}

const Contour* Flight::contour_at(Point into) {
    if (contour_ && contour_->at() == place_.at && contour_->into() == into) return &*contour_;
    if (!around_.blocked(place_.at, into) || can_push(place_.at, into)) return nullptr;
    return &contour_.emplace(around_, place_.at, into, unit());
}

// The step along one axis at which a move to a neighbouring cell is blocked, once it has pushed
// what it can. At a corner of four cells, it crosses x first if it can.
std::optional<Step> Flight::blocked_crossing(Point at, Point move) {
    // Each push clears one axis.
    for (int pushes = 0; around_.blocked_step(at, move); ++pushes) {
        const Point across{move.x, 0};
        const bool along_x = move.x && (!move.y || around_.blocked(at, across));
        const Step step = along_x ? Step{at, at + across} : Step{at + across, at + move};
        if (pushes == 2 || !push(step.from, step.to - step.from)) return step;
        contour_.reset();
    }
    return std::nullopt;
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
        const std::optional<Step> step = blocked_crossing(start + path.offset(), path.next());
        if (!step) continue;
        const Point at = step->from, into = step->to - at;
        went(start, path, 0);
        went(start + path.offset(), at);

        const Vec axis = to_vec(into);
        const double gap = (to_vec(at - start) - from).dot(axis) + 0.5;
        const double fraction = gap > 0 ? std::min(gap / way.dot(axis), 1.0) : 0;
        place_ = {at, place_.position + way * fraction};
        const Vec reached = within(), kept = clamped(reached, 0.5);
        place_.position = place_.position + (kept + axis * (kInside - kept.dot(axis)) - reached);
        return Crossing{into, fraction};
    }
    went(start, path, 0);
    place_ = {start + path.delta(), place_.position + way};
    return std::nullopt;
}

// A face that a way heads into, and whose whole position it has reached.
const Contour* Flight::face_reached(Vec way) {
    for (const Point into : {Point{sign_of(way.x), 0}, Point{0, sign_of(way.y)}}) {
        if (into == Point{} || (place_.position - whole_position()).dot(to_vec(into)) < 0) continue;
        if (!around_.blocked(place_.at, into)) continue;
        if (Contour::is_plainly_slanted(around_, place_.at, into, unit())) continue;
        const Contour* const contour = contour_at(into);
        if (contour && contour->is_face()) return contour;
    }
    return nullptr;
}

Collision Flight::collide(const Contour& contour, Vec from, Vec way, double fraction) {
    Vec remaining = way * (1 - fraction);
    if (contour.is_face()) {
        // Whatever of the way lies past the whole position is still to be spent.
        const auto axis = contour.into().x ? &Vec::x : &Vec::y;
        const double sign = to_vec(contour.into()).*axis, whole = whole_position().*axis;
        const double approach = std::max((whole - from.*axis) * sign, 0.0);
        remaining.*axis = std::max(way.*axis * sign - approach, 0.0) * sign;
        place_.position.*axis = whole;
    }
    return {contour, fraction, remaining};
}

std::optional<Collision> Flight::advance(Vec way) {
    interrupt_.poll(512);
    const Vec from = place_.position;
    if (const Contour* face = face_reached(way)) return collide(*face, from, way, 0);
    if (const auto crossing = fly(way)) {
        const Point into = crossing->into;
        if (!contour_at(into))
            contour_.emplace(around_, place_.at, into, unit());  // too many pushes
        return collide(*contour_, from, way, crossing->fraction);
    }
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

void Flight::slip_to(Point at) {
    went(place_.at, at);
    const Point by = at - place_.at;
    place_.at = at;
    const Vec beyond = within() - clamped(within(), kInside);
    place_.position = place_.position - Vec{by.x ? beyond.x : 0, by.y ? beyond.y : 0};
}

// On a cell's border, or across zero under Snap::kTrunc, the position may snap to the next cell.
// The sprite goes there if that is free, and otherwise the position gives way.
void Flight::snap_axis(double Vec::* axis, Point forwards) {
    const Snap snap = sprite_.snap();
    double& value = place_.position.*axis;
    const double whole = whole_position().*axis;
    const auto cells_off = [&] { return snap_coord(value, snap) - static_cast<Coord>(whole); };
    const Coord off = cells_off();
    if (!off) return;
    const Point step = off > 0 ? forwards : -forwards;
    if (std::abs(off) == 1 && !around_.blocked(place_.at, step)) {
        went(place_.at, place_.at + step);
        place_.at = place_.at + step;
        return;
    }
    value = whole - cell_origin_.*axis + clamped(within(), kInside).*axis;
    if (cells_off()) value = whole;
}

void Flight::land() {
    snap_axis(&Vec::x, kRight);
    snap_axis(&Vec::y, kDown);
    check_coordinates("the end of the move", place_.position);
}

FlightEnd Flight::end_of_crawl() {
    const Move stuck = crawl();
    sprite_.forget();
    return {stuck.position, stuck.velocity};
}

std::optional<FlightEnd> end_in_the_open(const Box& box, Vec position, const Motion& motion,
                                         const ObstacleSource& source) {
    if (!motion.is_within_limits(position)) return std::nullopt;
    FlightEnd flown{position, motion.velocity};
    Box passed = box;
    const int legs = motion.legs();
    const double time = motion.dt / legs;
    for (int leg = 0; leg < legs; ++leg) {
        const Vec end = flown.position + way_of(flown.velocity, motion.gravity, time);
        // Across zero, Snap::kTrunc can make the position give way.
        if (!in_limits(end) || (position.x < 0) != (end.x < 0) || (position.y < 0) != (end.y < 0))
            return std::nullopt;
        flown.position = end;
        if (motion.falls()) flown.velocity = flown.velocity + motion.gravity * time;
        passed = passed | (box + floor_point(end - position));
    }
    // The last cell is within two of the way's floor, and a face is met from the cell before.
    constexpr Coord kMargin = 3;
    return source.may_touch(passed.grown(kMargin)) ? std::nullopt : std::optional(flown);
}

}  // namespace hitmask
