// Bitmaps made from geometry. A pixel is solid if its centre is inside.
#pragma once

#include <vector>

#include "mask/mask.hpp"

namespace hitmask {

Bitmap rectangle(Coord width, Coord height);
Bitmap circle(Coord diameter);
// By the even-odd rule.
Bitmap polygon(const std::vector<Vec>& vertices);
Bitmap unite(const std::vector<MaskAt>& parts);

}  // namespace hitmask
