// Bitmaps made from geometry. A pixel is solid if its centre is inside.
#pragma once

#include <vector>

#include "mask/mask.hpp"

namespace hitmask {

Bitmap rectangle(Coord width, Coord height);
Bitmap circle(Coord diameter);
// By the even-odd rule. No vertex is negative.
Bitmap polygon(const std::vector<Vec>& vertices);
// No position is negative.
Bitmap unite(const std::vector<MaskAt>& parts);

// Everything within `radius` of a solid pixel, on a bitmap larger by that much on every side.
Bitmap grown(const View& pixels, Coord radius);
// The pixels that have nothing clear within `radius`, on a bitmap of the same size.
Bitmap shrunk(const View& pixels, Coord radius);

}  // namespace hitmask
