// A kinematic character controller, seen from the side: slopes, stairs, one-way platforms and
// corner correction under ceilings.
#pragma once

#include "movers/outcome.hpp"

namespace hitmask {

struct WalkOptions {
    Coord step = 2;         // the highest stair
    double max_slope = 50;  // of floor, in degrees
    Coord nudge = 2;        // the columns by which it is shifted past a ceiling
};

// Throws LimitError.
Move plan_walk(const Sprite& sprite, Vec delta, WalkOptions options, const ObstacleSource& source);

// How far one step to the left or right would raise a walker with the default options.
Coord rise_of_step(const Sprite& sprite, Point across, const ObstacleSource& source);

}  // namespace hitmask
