#include "movers/floor_search.hpp"

#include "movers/body.hpp"
#include "movers/stride.hpp"

namespace hitmask {

bool FloorSearch::floor_has_stayed() {
    const auto has_edge = [&](const Obstacle& one) {
        return one.shape->contains(last_.support) && is_top_edge(*one.shape, last_.support);
    };
    if (!has_stayed_) {
        has_stayed_ = last_.mover == Mover::kWalk &&
                      around_.source().obstacles(Box::of(last_.support), has_edge);
    }
    return *has_stayed_;
}

Coord FloorSearch::step() const {
    return length_or_stair(last_.gait.step, unit_of(around_.body()));
}

Coord FloorSearch::rise_between_feet(double slope) const {
    constexpr double kSteepest = 2;
    const auto width = static_cast<double>(around_.subject().box.width());
    return ceil_coord(std::min(slope, kSteepest) * width);
}

std::optional<Point> FloorSearch::search(Point at, bool must_be_free) {
    const auto fits = [&](Point offset) { return !must_be_free || !around_.is_inside(offset); };
    const auto is_held = [&](Point offset) {
        return must_be_free && fits(offset) ? around_.blocked(offset, kDown)
                                            : is_on_one_way(offset);
    };
    bool can_sink = !is_held(at), has_fitted = fits(at), can_rise = true;
    if (!can_sink && has_fitted) return on_top_of_slope(at);

    const Coord reach =
        std::max(around_.subject().box.height() / 4, step()) + rise_between_feet(last_.slope);
    for (Coord gone = 1; gone <= reach && (can_rise || can_sink); ++gone) {
        const Point above = at - Point{0, gone}, below = at + Point{0, gone};
        if (can_rise && fits(above)) {
            has_fitted = true;
            if (is_held(above) && may_stand(above, gone, must_be_free))
                return on_top_of_slope(above);
        } else if (has_fitted) {
            can_rise = false;  // at a ceiling
        }
        if (can_sink && is_held(below)) {
            if (fits(below) && may_stand(below, -gone, must_be_free)) return below;
            can_sink = false;
        }
    }
    return std::nullopt;
}

bool FloorSearch::is_on_one_way(Point at, std::optional<std::uint64_t> order) {
    if (!around_.blocked(at, kDown)) return false;
    const Blockers under = around_.blockers({at, at + kDown});
    return std::any_of(under.begin(), under.end(), [&](const Obstacle* one) {
        return one->one_way && (!order || one->order == *order);
    });
}

// Something holds it up there.
bool FloorSearch::may_stand(Point at, Coord rise, bool on_solids_too) {
    const bool walks = last_.mover == Mover::kWalk;
    for (const Obstacle* under : around_.blockers({at, at + kDown})) {
        const bool is_own = under->order == last_.floor;
        if (!under->one_way && !on_solids_too) continue;
        if (!floor_has_stayed()) {
            if (is_own && (walks || rise > 0)) return true;
        } else if (rise < 0 || (is_own && under->one_way) || is_low_ground(at)) {
            return true;
        }
    }
    return false;
}

// As opposed to a block that a toe or an arm has swung into.
bool FloorSearch::is_low_ground(Point at) {
    Stride stride(around_, last_.gait);
    const Support* const floor = around_.is_inside(at) ? nullptr : stride.footing_at(at).floor();
    if (!floor) return false;
    const Vec normal = stride.ground().normal(*floor);
    const double slope = std::max(std::abs(normal.x / normal.y), last_.slope);
    return last_.feet - floor->pixel.y <= step() + rise_between_feet(slope);
}

// A one-way slope can hold one foot up while the other is under it.
Point FloorSearch::on_top_of_slope(Point at) {
    if (last_.slope == 0 || !is_on_one_way(at, last_.floor)) return at;
    Point top = at;
    for (Coord left = rise_between_feet(last_.slope); left && !around_.blocked(at, kUp); --left) {
        at = at + kUp;
        if (is_on_one_way(at, last_.floor)) top = at;
    }
    return top;
}

}  // namespace hitmask
