#include "movers/ground.hpp"

#include "shape/pose.hpp"

namespace hitmask {
namespace {

double tangent_of(double degrees) {
    assert(0 <= degrees && degrees < 90);
    const Vec direction = cos_sin(degrees);
    return std::min<double>(direction.y / direction.x, kMaxSide);
}

}  // namespace

Ground::Ground(const Surroundings& around, double max_slope, Unit unit)
    : Ground(around.neighborhood(), around.source(), tangent_of(max_slope), unit.times(1)) {}

void Ground::refresh() {
    candidates_.fetch({});
    known_[0] = known_[1] = {};
}

Coord Ground::most_rise(Coord columns) const {
    constexpr double kRounding = 1e-9;  // the tangent of 45 degrees may come out just over 1
    return ceil_coord(static_cast<double>(columns) * slope_ - kRounding) * spacing_;
}

bool Ground::look_up(Point pixel, const Obstacle* own) {
    if (!candidates_.window().contains(pixel)) candidates_.fetch(Box::of(pixel).grown(reach()));
    interrupt_.poll(8);
    for (const auto& [piece, obstacle] : candidates_) {
        if ((!obstacle->one_way || obstacle == own) && piece.contains(pixel)) return true;
    }
    return false;
}

// How much higher the surface is in the next column. Past `limit` either way, it stops counting.
inline Coord Ground::rise_beside(const Support& top, Coord side, Coord limit) {
    const Point beside = top.pixel + Point{side * spacing_, 0};
    const auto solid_at = [&](Coord rise) {
        return is_solid(beside - Point{0, rise}, top.obstacle);
    };
    Coord rise = 0;
    while (rise <= limit && solid_at(rise + 1)) ++rise;
    if (rise) return rise;
    while (rise >= -limit && !solid_at(rise)) --rise;
    return rise;
}

// Zero if that side is shallow enough. Otherwise 1 if it rises, and -1 if it falls.
Coord Ground::trend(const Support& support, Coord side) {
    Known& known = known_[side > 0];
    if (!(known.support == support)) known = {support, find_trend(support, side)};
    return known.trend;
}

Coord Ground::find_trend(const Support& support, Coord side) {
    Coord rise = 0;
    for (Coord columns = 1; columns <= kColumns; ++columns) {
        const Coord most = most_rise(columns);
        const Point top = support.pixel + Point{side * spacing_ * (columns - 1), -rise};
        const Coord more = rise_beside({top, support.obstacle}, side, most + std::abs(rise));
        // A rise that levels off at once is a stair and no slope, as at the foot of a cliff.
        if (columns == 2 && std::abs(rise) > std::abs(more) + spacing_) return rise > 0 ? 1 : -1;
        rise += more;
        if (std::abs(rise) > most) return rise > 0 ? 1 : -1;
        // One level neighbour proves nothing: a rough cliff has those.
        const bool shallower = static_cast<double>(std::abs(rise) + spacing_) <=
                               static_cast<double>(columns * spacing_) * slope_;
        if (columns > 1 && shallower) break;
    }
    return 0;
}

Coord Ground::downhill(const Support& support) {
    const Coord left = trend(support, -1), right = left ? trend(support, 1) : 0;
    return right == -left ? left : 0;  // a peak or a pit has no way down
}

bool Ground::is_steep_alone(const Support& support) const {
    NeighborhoodMask undrawn;
    const SingleObstacle alone(*support.obstacle->shape, nullptr);
    return Ground(undrawn, alone, slope_, spacing_).downhill(support) != 0;
}

bool Ground::is_low_rise(const Support& support, Coord side, Coord step) {
    const Coord most = steepest_rise();
    const Coord height = -rise_beside(support, side, std::max(step, most));
    if (height <= step) return true;
    if (height > most) return false;
    // The rises of a slope differ by at most a unit, which those around a lone stair do not.
    const Support foot{support.pixel + Point{side * spacing_, height}, support.obstacle};
    return height <= spacing_ || -rise_beside(foot, side, most) >= height - spacing_ ||
           rise_beside(support, -side, most) >= height - spacing_;
}

Vec Ground::normal(const Support& support) {
    const Coord left = trend(support, -1), right = trend(support, 1);
    const bool steep = left && right == -left;
    // On floor, anything steeper is a stair or a wall, and no part of this surface.
    const Coord limit = steep ? 4 * reach() : std::max(steepest_rise(), spacing_);
    Coord count = 1, sum_x = 0, sum_y = 0, sum_xx = 0, sum_xy = 0;
    for (const Coord side : {-1, 1}) {
        if (!steep && (side < 0 ? left : right)) continue;
        Point at;
        Coord last_rise = 0;
        while (std::abs(at.x) < kFittedColumns * spacing_) {
            const Coord rise = rise_beside({support.pixel + at, support.obstacle}, side, limit);
            const bool bends = at.x && std::abs(rise - last_rise) > spacing_;
            if (std::abs(rise) > limit || bends) break;
            at = at + Point{side * spacing_, -rise};
            last_rise = rise;
            ++count;
            sum_x += at.x;
            sum_y += at.y;
            sum_xx += at.x * at.x;
            sum_xy += at.x * at.y;
        }
    }
    if (count == 1) return to_vec(kUp);
    return to_vec({count * sum_xy - sum_x * sum_y, sum_x * sum_x - count * sum_xx}).unit();
}

}  // namespace hitmask
