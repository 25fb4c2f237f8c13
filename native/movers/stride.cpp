#include "movers/stride.hpp"

#include "movers/body.hpp"

namespace hitmask {

Unit walking_unit(const Sprite& body, const Gait& gait) {
    const Unit unit = unit_of(body);
    return gait.step == Gait::kByBody ? unit : unit.at_most(static_cast<double>(gait.step));
}

Stride::Stride(Surroundings& around, const Gait& gait)
    : Stride(around, gait, walking_unit(around.body(), gait)) {}

Stride::Stride(Surroundings& around, const Gait& gait, Unit unit)
    : around_(around),
      step_(length_or_stair(gait.step, unit)),
      ground_(around, gait.max_slope, unit),
      most_rise_(std::max(step_, ground_.steepest_rise())) {}

void Stride::refresh() {
    footing_.reset();
    ground_.refresh();
}

std::optional<Point> Stride::step(Point at, Point across, bool rising) {
    const Point to = at + across;
    if (around_.blocked(at, across)) {
        const Coord rise = rise_to_pass(at, across);
        return rise ? std::optional(to - Point{0, rise}) : std::nullopt;
    }
    const bool loses_floor = !rising && !around_.blocked(to, kDown) && footing_at(at).is_standing();
    // Feet that enter a low one-way shape from the side climb it. Those that were in it already, as
    // after a jump from below, climb only so as not to fall.
    if (feet_in_one_way(to) && (loses_floor || !feet_in_one_way(at))) {
        if (const std::optional<Point> above = find_floor(to, kUp)) return above;
    }
    return loses_floor ? find_floor(to, kDown).value_or(to) : to;
}

// The rise that takes a blocked step sideways onto floor, or zero if it is a wall.
Coord Stride::rise_to_pass(Point at, Point across) {
    Coord rise = 0;
    do {
        if (rise == most_rise_ || around_.blocked(at - Point{0, rise}, kUp)) return 0;
    } while (around_.blocked(at - Point{0, ++rise}, across));

    const Footing& landing = footing_at(at + across - Point{0, rise});
    if (!landing.floor()) return 0;
    // A round sprite rises little at first, so a stair's height is measured on the ground: from its
    // foot, or else from what the sprite stands on.
    Coord lowest = -kWorldEdge;
    for (const Support& support : landing) {
        if (ground_.is_low_rise(support, -across.x, step_)) return rise;
        lowest = std::max(lowest, support.pixel.y);
    }
    const Footing& here = footing_at(at);
    if (!here.is_standing()) return 0;  // Otherwise a jump would reach ledges higher by a stair.
    const Support* const from = here.floor();
    const Coord level = from ? from->pixel.y : around_.subject().box.bottom + at.y;
    return level - lowest <= step_ ? rise : 0;
}

// The first place straight up or down where it is held up, if that is near, and floor.
std::optional<Point> Stride::find_floor(Point at, Point way) {
    for (Coord gone = 0; gone < most_rise_ && !around_.blocked(at, way); ++gone) {
        at = at + way;
        if (around_.blocked(at, kDown))
            return footing_at(at).is_standing() ? std::optional(at) : std::nullopt;
    }
    return std::nullopt;
}

bool Stride::feet_in_one_way(Point at) {
    const Piece subject = around_.subject() + at;
    const CandidateCache& candidates = around_.candidates_at(at);
    return std::any_of(candidates.begin(), candidates.end(), [&](const auto& candidate) {
        return candidate.obstacle->one_way &&
               each_shared_pixel(subject, candidate.piece, feet_of(subject),
                                 [](Point) { return true; });
    });
}

const Obstacle* Stride::wall_on(Point at, Point side) {
    if (!around_.blocked(at, side) || rise_to_pass(at, side)) return nullptr;
    const Blockers blockers = around_.blockers({at, at + side});
    if (blockers.size() == 1) return blockers[0];
    Point top = at;
    while (at.y - top.y < most_rise_ && !around_.blocked(top, kUp) &&
           around_.blocked(top + kUp, side))
        top = top + kUp;
    const Blockers higher = around_.blockers({top, top + side});
    const auto tall =
        std::find_first_of(blockers.begin(), blockers.end(), higher.begin(), higher.end());
    return tall == blockers.end() ? blockers[0] : *tall;
}

}  // namespace hitmask
