#include "sweep/advancement.hpp"

namespace hitmask {

ClosingRate::ClosingRate(const Path& path) {
    const Point way = path.delta();
    const Coord along[] = {way.x, way.y, way.x + way.y, way.x - way.y};
    constexpr double kNever = 0x1p40;
    for (int axis = 0; axis < 4; ++axis) {
        const double each = static_cast<double>(path.length()) /
                            static_cast<double>(std::max<Coord>(std::abs(along[axis]), 1));
        forwards_[axis] = along[axis] > 0 ? each : kNever;
        backwards_[axis] = along[axis] < 0 ? each : kNever;
    }
}

Coord steps_apart(const Piece& a, const Piece& b, Point by, const ClosingRate& rate) {
    const Box own = a.box + by;
    double steps =
        std::max(rate.steps_to_meet(0, b.box.left - own.right + 1, own.left - b.box.right + 1),
                 rate.steps_to_meet(1, b.box.top - own.bottom + 1, own.top - b.box.bottom + 1));
    if (a.mask && b.mask) {
        const Point offset = b.origin - (a.origin + by);
        const Octagon &mine = a.mask->extent(), &theirs = b.mask->extent();
        for (const auto& [axis, along] :
             {std::pair{2, offset.x + offset.y}, {3, offset.x - offset.y}}) {
            steps =
                std::max(steps, rate.steps_to_meet(axis, theirs.low[axis] + along - mine.high[axis],
                                                   mine.low[axis] - along - theirs.high[axis]));
        }
    }
    return static_cast<Coord>(std::min(steps, 0x1p40));
}

}  // namespace hitmask
