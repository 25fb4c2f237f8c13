// The connected parts of a bitmap, and their outlines. Pixels that share a corner are connected.
#pragma once

#include <vector>

#include "mask/mask.hpp"

namespace hitmask {

// Each part cropped to its bounds, in the reading order of their first pixels.
std::vector<MaskAt> components(const View& pixels);

// The corners of every border, which runs along pixel edges with the solid side on its right:
// clockwise on screen around a part, and the other way around a hole.
std::vector<std::vector<Point>> outlines(const View& pixels);

}  // namespace hitmask
