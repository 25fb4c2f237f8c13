// What a sprite remembers of its last move. It is only numbers, so that copies and pickles replay
// the same. movers/start.hpp says how the next move uses it.
#pragma once

#include "base/geometry.hpp"

namespace hitmask {

enum class Mover { kWalk, kGlide, kBounce, kMove };

// How a walker takes the ground.
struct Gait {
    static constexpr Coord kByBody = -1;  // a length that was not given, and so follows the body

    Coord step = kByBody;   // the highest stair
    double max_slope = 50;  // of floor, in degrees
};

struct LastMove {
    Mover mover = Mover::kMove;
    Point anchor;             // another one now means that the position was assigned
    Point middle;             // a pixel of the body, on the right side of every wall
    Coord feet = 0;           // the row below the body
    std::uint64_t floor = 0;  // the `order` of what it stood on, or zero
    Point support;            // after a walk, a pixel of that floor which held it up
    double slope = 0;         // and its slope there, as a tangent
    Gait gait;                // of its last walk, whatever has moved it since
    Vec velocity, pull;       // what a bounce left, and what the game had added before it

    // For a sprite that is carried or pushed.
    void shift(Point by) {
        anchor = anchor + by;
        middle = middle + by;
        support = support + by;
        feet += by.y;
    }
};

}  // namespace hitmask
