// Dilation and erosion by a disc.
#pragma once

#include "mask/bitmap.hpp"

namespace hitmask {

// Everything within `radius` of a solid pixel, on a bitmap larger by that much on every side.
Bitmap grown(const View& pixels, Coord radius);
// The pixels that have nothing clear within `radius`, on a bitmap of the same size.
Bitmap shrunk(const View& pixels, Coord radius);

}  // namespace hitmask
