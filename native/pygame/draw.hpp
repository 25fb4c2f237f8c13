// A sprite's picture, painted on the very pixels that the sprite occupies.
#pragma once

#include "pygame/surface.hpp"
#include "shape/sprite.hpp"

namespace hitmask {

// Blends `art`, which has the size of the sprite's mask, over the sprite's footprint on `target`,
// whose top-left lies at `corner` in the world. The two must not share memory. `opacity` scales the
// art's alpha.
void paint_artwork(const Sprite& sprite, const ColorImage& art, std::uint8_t opacity,
                   const ColorImage& target, Point corner);

// The same over all of the posed picture, so that soft edges and shadows show too. The top-left of
// `target` is that of the sprite's frame.
void paint_whole_artwork(const Sprite& sprite, const ColorImage& art, const ColorImage& target);

}  // namespace hitmask
