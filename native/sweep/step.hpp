// A single step of a moving thing, and the corner rule.
#pragma once

#include <optional>

#include "shape/piece.hpp"

namespace hitmask {

constexpr Point kDown{0, 1}, kUp{0, -1}, kLeft{-1, 0}, kRight{1, 0};

// A move of the subject from one offset to a neighbouring one, or to the same.
struct Step {
    Point from, to;
    // For a turn on the spot, the subject's pose before, if one-way shapes are to block it.
    const Piece* turned_from = nullptr;
};

// The corner rule. Gives the step at which a move to a neighbouring offset is blocked, if it is. A
// diagonal move needs its far pixel free, and one of the two ways round the corner open.
template <class Blocks>
std::optional<Step> blocked_step(Point from, Point move, Blocks blocks) {
    const Point to = from + move;
    if (blocks(Step{from, to})) return Step{from, to};
    if (!move.x || !move.y) return std::nullopt;
    const auto blocked_via = [&](Point side) -> std::optional<Step> {
        if (blocks(Step{from, side})) return Step{from, side};
        // The far pixel is free of solids, but a one-way shape can block the step to it.
        if (blocks(Step{side, to})) return Step{side, to};
        return std::nullopt;
    };
    const std::optional<Step> x_first = blocked_via(from + Point{move.x, 0});
    return x_first && blocked_via(from + Point{0, move.y}) ? x_first : std::nullopt;
}

}  // namespace hitmask
