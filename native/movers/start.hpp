// How every move starts. Since the last one, the game may have changed the sprite's mask, pose or
// position, or anything around it. So, before it takes a step:
//
// 1. Feet that stood on floor are put back on their row, and follow a floor that has risen or sunk.
//    In mid-air, feet that have grown down through a one-way edge land on it.
// 2. A body that is inside something takes the way out, and is stuck if there is none. A walker
//    tries the way along its floor first.
// 3. Feet that stood on floor settle on it again.
#pragma once

#include "movers/surroundings.hpp"

namespace hitmask {

struct Start {
    Point at;      // the offset from which it moves
    Point middle;  // as in `LastMove`
    bool stuck = false;
};

// `last` may be null. The body is not empty.
Start find_start(Surroundings& around, const LastMove* last);

// Assigning another y forgets the floor.
inline bool remembers_floor(const LastMove* last, Point anchor) {
    return last && last->floor && last->anchor.y == anchor.y;
}

}  // namespace hitmask
