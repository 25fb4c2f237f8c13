// Where a position lies in its cell, which is all the positions that snap to one pixel.
#pragma once

#include "base/limits.hpp"
#include "shape/pose.hpp"

namespace hitmask {

// A flight stops this far short of a cell's border. That still shows at the world's edge.
constexpr double kSkin = 0x1p-16;
constexpr double kInside = 0.5 - kSkin;
static_assert(kSkin * 0x1p52 > 16.0 * kMaxCoordinate);

// From the middle of a position's cell to the whole position that it snaps to.
inline Vec cell_origin(Vec position, Snap snap) {
    if (snap == Snap::kRound) return {};
    const auto along = [&](double value) { return snap == Snap::kTrunc && value < 0 ? 0.5 : -0.5; };
    return {along(position.x), along(position.y)};
}

inline Vec clamped(Vec within, double limit) {
    return {std::clamp(within.x, -limit, limit), std::clamp(within.y, -limit, limit)};
}

}  // namespace hitmask
