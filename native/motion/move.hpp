// Moving a sprite as a character moves: sliding, climbing and keeping to the ground.
#pragma once

#include <vector>

#include "motion/hit.hpp"
#include "shape/sprite.hpp"

namespace hitmask {

struct MoveOptions {
    bool slide = true;
    Coord step = 0;   // the rise that may be climbed for each pixel sideways
    Coord stick = 0;  // the drop that is followed
};

struct Move {
    Vec position;
    std::vector<Hit> hits;  // the first for each obstacle along each axis
    bool on_floor = false, on_wall = false, on_ceiling = false;
};

// Works out where the sprite ends, but leaves it where it is. Throws LimitError.
Move plan_move(const Sprite& sprite, Vec delta, MoveOptions options, const ObstacleSource& source);

}  // namespace hitmask
