// Collisions among sprites whose masks may belong to pygame. Those can change between any two
// calls, so they are read in place, and nothing about them is kept.
#pragma once

#include <optional>
#include <vector>

#include "broad_phase/sweep_and_prune.hpp"
#include "shape/sprite.hpp"

namespace hitmask {

// Borrowed pixels in strips, as in kernels/kernel.hpp, but with no padding, and in words of either
// 32 or 64 bits.
struct Strips {
    const void* words = nullptr;
    int word_bits = 0;
};

// Borrowed pixels with a place in the world: a sprite, or one of our masks, or foreign strips.
struct SpriteRef {
    const Sprite* sprite = nullptr;
    const Mask* mask = nullptr;
    Strips strips;
    Box frame{};  // of the mask or strips; pygame's may pass the core's limits of size and place

    void clear() { *this = {}; }
    bool is_ours() const { return sprite || mask; }
    void place(Point corner) { frame = Box::of(corner); }
    void resize(Coord width, Coord height) { frame = Box::at(frame.corner(), width, height); }
    void share_strips(const SpriteRef& other) {
        strips = other.strips;
        resize(other.frame.width(), other.frame.height());
    }
    // No solid pixel lies outside it.
    Box box() const {
        if (sprite) return sprite->box();
        return mask ? mask->bounds() + frame.corner() : frame;
    }
    bool meets(const SpriteRef& other) const { return box().meets(other.box()); }
};

// Prefetches enough for a small mask.
inline void prefetch_mask(const void* words) { prefetch_bytes(words, 320); }

using SpriteRefs = std::vector<SpriteRef>;

// The shared pixel that pygame would report, from the top-left of a's frame.
std::optional<Point> shared_pixel(const SpriteRef& a, const SpriteRef& b);

// The sorted pairs that collide. Throws LimitError.
Keys colliding_pairs(const SpriteRefs& first, const SpriteRefs& second);

// For each of `first` and then of `second`, whether its box meets one of the other's.
std::vector<char> near_any(const SpriteRefs& first, const SpriteRefs& second);

}  // namespace hitmask
