// What a body touches at one offset, and which of that is floor, wall or ceiling.
//
// Floor is what holds it up and is not too steep. Only a walker has a limit to the slope, so for
// the other movers whatever is below is floor, and whatever is beside them is wall.
#pragma once

#include "movers/stride.hpp"

namespace hitmask {

// Each is the first added of the obstacles there, or null.
struct Touches {
    Touches() = default;
    // With a `stride`, as a walker judges them.
    Touches(Surroundings& around, Point at, Stride* stride = nullptr);

    const Obstacle *floor = nullptr, *left = nullptr, *right = nullptr, *ceiling = nullptr;
    const Obstacle* steep = nullptr;  // what a walker slides down
    Coord downhill = 0;               // on that, negative to the left and positive to the right
};

inline Touches::Touches(Surroundings& around, Point at, Stride* stride)
    : left(stride ? stride->wall_on(at, kLeft) : around.first_blocker(at, kLeft)),
      right(stride ? stride->wall_on(at, kRight) : around.first_blocker(at, kRight)),
      ceiling(around.first_blocker(at, kUp)) {
    if (!stride) {
        floor = around.first_blocker(at, kDown);
    } else if (const Footing& footing = stride->footing_at(at); footing.is_held()) {
        downhill = footing.slide();
        (downhill ? steep : floor) = &footing.first_obstacle(stride->ground());
    }
}

}  // namespace hitmask
