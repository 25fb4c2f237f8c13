// The shortest way by steps in eight directions that cut no corner: jump point search (Harabor and
// Grastien), which is A* on only the cells where such a way may have to turn.
//
// A jump scans 64 cells with each word: along a row of the free space, or for a column along a row
// of its transpose. Nothing else is worked out beforehand, so an edit costs little.
#pragma once

#include <vector>

#include "mask/bitmap.hpp"

namespace hitmask {

// Copies a box of whole tiles into a bitmap that has the rows and columns of `source` swapped.
void transpose(const View& source, const Box& box, Bitmap& target);

// The cells at which the way starts, turns and ends, or none if there is no way. Both ends are
// free. May throw Interrupted.
std::vector<Point> shortest_way(const View& free, const View& transposed, Point start, Point goal);

}  // namespace hitmask
