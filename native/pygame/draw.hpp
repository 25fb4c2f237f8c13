// A sprite's picture, painted on the very pixels that the sprite occupies.
#pragma once

#include <cstddef>

#include "shape/sprite.hpp"

namespace hitmask {

// Borrowed pixels of four bytes each.
struct ColorImage {
    std::uint8_t* data;
    Coord width, height;
    std::ptrdiff_t step, pitch;  // in bytes, to the next pixel and to the next row
    int color[3];                // which byte holds red, which green and which blue
    int alpha;                   // likewise, or -1 if all is opaque

    std::uint8_t* at(Point pixel) const { return data + pixel.x * step + pixel.y * pitch; }
};

// Blends `art`, which has the size of the sprite's mask, over the sprite's footprint on `target`,
// whose top-left lies at `corner` in the world. `opacity` is from 0 to 255, and scales the art's
// alpha.
void paint_artwork(const Sprite& sprite, const ColorImage& art, unsigned opacity,
                   const ColorImage& target, Point corner);

}  // namespace hitmask
