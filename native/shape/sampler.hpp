// A posed mask, read one screen pixel at a time without being rasterized: inverse mapping with
// nearest-neighbour sampling, or conservative rasterization under Cover::kAny.
//
// The pose is rounded once, here, to fixed point, and everything after that is integer
// arithmetic. So a pixel gets the same answer whichever way it is reached, on every CPU.
#pragma once

#include "mask/mask.hpp"
#include "shape/pose.hpp"

namespace hitmask {

// The box of screen pixels around a whole posed frame, from the sprite's snapped position.
// Throws LimitError.
Box posed_frame(const Mask& mask, const Affine& affine);

// It borrows the mask. Its pixels are counted from the top-left of the pose's reach, and the calls
// take only pixels within that.
class Sampler {
  public:
    const Sampling& sampling() const { return map_; }

    bool contains(Point pixel) const { return row(pixel, 1) != 0; }
    // Of the pixels `wanted`, in the word that starts at `from`, those that are solid.
    Word row(Point from, Word wanted) const;
    // The box of mask pixels that decide about a window of screen pixels.
    Box source_window(const Box& window) const;
    // False only if the window is certainly clear.
    bool may_touch(const Box& window) const;
    // Adds the solid pixels to a bitmap, on which the reach is that box.
    void paint(Bitmap& target, const Box& reach) const;
    // Adds those of some columns to a word for each row, in a block whose top-left is `from`.
    void paint_block(Word* rows, Point from, Coord height, Word columns) const;
    static constexpr Coord kPaintedRows = 48;  // the tallest block

  protected:
    friend class Turntable;

    View view() const {
        return {map_.mask->words, Coord{map_.mask->strips} * kWordBits,
                map_.mask->stride - kBlockRows, map_.mask->stride};
    }

    Sampling map_;
};
static_assert(sizeof(Sampler) <= 64, "a batch has one for each sprite, in one cache line");

// A range of real numbers, by its middle and half its width.
struct Range {
    static Range between(int low, int high) { return {0.5 * (high + low), 0.5 * (high - low)}; }
    Range operator*(double factor) const { return {middle * factor, half * std::abs(factor)}; }
    Range operator+(Range other) const { return {middle + other.middle, half + other.half}; }

    double middle, half;
};

// All of the work for a sampler that does not depend on the angle, done once for many angles.
class Turntable {
  public:
    Turntable(const Mask& mask, const Affine& affine);

    // Makes the sampler at an angle, under Cover::kCenter, and its reach from an anchor. Throws
    // LimitError.
    void turn(Vec cos_and_sin, Point anchor, Sampler& out, SmallBox& reach) const;

  private:
    friend class PoseSampler;
    Box sample(const Affine& affine, const Box& frame, bool conservative, Sampler& out) const;

    const Mask* mask_;
    Affine affine_;
    Vec half_;  // of the mask's size
    std::uint8_t u_shift_, v_shift_;
    Vec units_;       // of the two ramps, in a screen pixel
    Range slabs_[4];  // of the solid area: x, y, and half of x + y and of x - y
};

// The sampler of one pose, under either cover.
class PoseSampler final : public Sampler {
  public:
    PoseSampler(const Mask& mask, const Affine& affine, const Box& frame, Cover cover);

    // No solid pixel lies outside this box, which counts from the snapped position.
    const Box& reach() const { return reach_; }

  private:
    friend class Sampler;
    bool entered(Point pixel) const;

    Box reach_;
    Ramp x_{}, y_{};  // under Cover::kAny, screen x and y at the centre of a mask pixel
};

}  // namespace hitmask
