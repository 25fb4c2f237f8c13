// The plain mover: it slides along the axes, and can climb and keep to the ground at any slope.
#pragma once

#include "movers/trip.hpp"

namespace hitmask {

struct MoveOptions {
    bool slide = true;
    Coord step = 0;   // the rise that may be climbed for each pixel sideways
    Coord stick = 0;  // the drop that is followed
};

// Throws LimitError.
Move move(Sprite& sprite, Vec delta, MoveOptions options, const ObstacleSource& source);

}  // namespace hitmask
