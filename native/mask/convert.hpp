// Between bitmaps and the arrays that other programs use.
#pragma once

#include "mask/bitmap.hpp"

namespace hitmask {

// A byte for each pixel, with any distance in bytes to the next pixel and to the next row.
struct ByteImage {
    const std::uint8_t* data;
    Coord width, height;
    std::ptrdiff_t step, pitch;
};

// Solid where a byte is over the threshold.
Bitmap from_bytes(const ByteImage& image, std::uint8_t threshold);
// Writes width * height bytes, each 0 or 1.
void to_bytes(const View& pixels, std::uint8_t* out);

// Eight pixels to a byte, the leftmost in the top bit, and each row padded to a whole byte.
Bitmap from_bits(const std::uint8_t* bits, Coord width, Coord height);
void to_bits(const View& pixels, std::uint8_t* out);

}  // namespace hitmask
