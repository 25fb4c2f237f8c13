// The borders of a bitmap, as polygons. Pixels that share a corner are connected.
#pragma once

#include <vector>

#include "mask/bitmap.hpp"

namespace hitmask {

// The corners of every border, which runs along pixel edges with the solid side on its right:
// clockwise on screen around a part, and the other way around a hole.
std::vector<std::vector<Point>> outlines(const View& pixels);

}  // namespace hitmask
