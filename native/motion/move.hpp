// Moving a sprite as a character moves: sliding, climbing and keeping to the ground.
#pragma once

#include <vector>

#include "motion/hit.hpp"
#include "shape/sprite.hpp"

namespace hitmask {

struct Gait {
    bool slide = true;
    Coord step = 0;   // the rise that may be climbed for each pixel sideways
    Coord stick = 0;  // the drop that is followed
};

struct Move {
    Vec position;
    std::vector<Hit> hits;  // the first for each obstacle along each axis
    bool on_floor = false, on_wall = false, on_ceiling = false;
};

// Works out where the body ends, but leaves it where it is. Throws LimitError.
Move plan_move(const Body& body, Vec delta, Gait gait, const Scene& scene);

}  // namespace hitmask
