// A posed mask, read one screen pixel at a time without being rasterized: inverse mapping with
// nearest-neighbour sampling, or conservative rasterization under Cover::kAny.
//
// The pose is rounded once, here, to fixed point, and everything after that is integer
// arithmetic. So a pixel gets the same answer whichever way it is reached, on every CPU.
#pragma once

#include "mask/mask.hpp"
#include "shape/pose.hpp"

namespace hitmask {

// One coordinate as a linear function of a pixel's x and y, in fixed point.
struct Ramp {
    std::int64_t base = 0, per_x = 0, per_y = 0;

    std::int64_t at(Point pixel) const { return base + per_x * pixel.x + per_y * pixel.y; }
    // Half of how much it varies over one pixel.
    std::int64_t spread() const { return (std::abs(per_x) + std::abs(per_y)) / 2; }
};

// The box of screen pixels around a whole posed frame, from the sprite's snapped position.
// Throws LimitError.
Box posed_frame(const Mask& mask, const Affine& affine);

// Its pixels are counted from the top-left of the posed frame. It borrows the mask.
class Sampler {
  public:
    Sampler() = default;
    Sampler(const Mask& mask, const Affine& affine, const Box& frame, Cover cover);

    // No solid pixel lies outside this box. The calls below take only pixels inside it.
    const Box& reach() const { return reach_; }

    bool contains(Point pixel) const {
        assert(reach_.contains(pixel));
        return row(pixel, 1) != 0;
    }
    // Of the pixels `wanted`, in the word that starts at `from`, those that are solid.
    Word row(Point from, Word wanted) const;
    // False only if the window is certainly clear.
    bool may_touch(const Box& window) const;
    // Adds the solid pixels to a bitmap on which the frame's top-left is at `at`.
    void paint(Bitmap& target, Point at) const;

  private:
    Box source_window(const Box& window) const;
    bool entered(Point pixel) const;

    const Mask* mask_ = nullptr;
    Box reach_;
    Ramp u_, v_;                     // mask x and y at the centre of a screen pixel
    int u_shift_ = 0, v_shift_ = 0;  // their numbers of fraction bits
    bool any_ = false;               // whether Cover::kAny applies
    Ramp x_, y_;                     // if so, screen x and y at the centre of a mask pixel
};

}  // namespace hitmask
