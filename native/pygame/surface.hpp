// A surface of 32-bit pixels with a byte for each channel, read in place.
#pragma once

#include "mask/bitmap.hpp"

namespace hitmask {

struct ColorImage {
    ColorRows rows;
    Coord width, height;
    PixelFormat format;

    // The rows that start at a pixel.
    ColorRows from(Point pixel) const {
        assert(Box::at({}, width, height).contains(pixel));
        return {rows.data + pixel.y * rows.pitch + pixel.x * kPixelBytes, rows.pitch};
    }
};

// Reads the bit fields of red, green, blue and alpha, of which the last may be zero. False unless
// each is a byte of its own.
bool read_format(const std::uint32_t fields[4], PixelFormat& format);

void set_color_key(PixelFormat& format, std::uint8_t red, std::uint8_t green, std::uint8_t blue);

// Solid where alpha is over the threshold, and the colour is not the key.
Bitmap solid_pixels(const ColorImage& surface, std::uint8_t threshold);

}  // namespace hitmask
