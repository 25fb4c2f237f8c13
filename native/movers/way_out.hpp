// Depenetration: the shortest way out of an overlap that does not lead through a wall.
//
// The body's middle is a pixel that is known to be on the right side of every wall. The way is a
// straight line, on which the middle may leave solid shapes, but enters none:
//
//     . . . . . # . . .       # a thin wall     o the middle
//     . B B B . # . . .       B a body, and s its sword, which has just turned round
//     . B o B s s s s .
//     . B B B . # . . .       Three steps to the left will do. To the right the middle would
//     . . . . . # . . .       enter the wall, however near that is.
#pragma once

#include <optional>

#include "sweep/obstacle.hpp"

namespace hitmask {

constexpr Coord kLongestWayOut = 1024;  // along either axis, which bounds the work for any body

// The offset that frees a body, which is zero if it is free. That is at most its width sideways and
// its height up or down, and takes its feet past no one-way edge. A body that has changed may no
// longer cover its `middle`. Its nearest pixel then stands in, and has to get there from the
// middle.
std::optional<Point> way_out(const Piece& body, Point middle, const ObstacleSource& source);

// The same, if it can go straight to the left or right.
std::optional<Point> way_out_sideways(const Piece& body, Point middle,
                                      const ObstacleSource& source);

}  // namespace hitmask
