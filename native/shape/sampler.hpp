// A posed mask, read one screen pixel at a time without being rasterized: inverse mapping with
// nearest-neighbour sampling, or conservative rasterization under Cover::kAny.
//
// The pose is rounded once, here, to fixed point, and everything after that is integer
// arithmetic. So a pixel gets the same answer whichever way it is reached, on every CPU.
//
// Each mask coordinate is a ramp, base + per_x * x + per_y * y, whose three numbers are truncated
// with (x, y) counted from the top-left of the posed frame. The position plays no part, so a
// footprint is the same wherever its sprite stands. Users are promised exact geometry for every
// pixel that is further than 1/64 of a pixel from a border.
#pragma once

#include "mask/mask.hpp"
#include "shape/pose.hpp"

namespace hitmask {

// One unit of every ramp is about 2^-40 of a screen pixel, whatever the scale. Across the widest
// footprint, rounding then adds up to 2^-24 of a pixel at most.
constexpr int kRampBits = 40;
constexpr std::int64_t kRampPixel = std::int64_t{1} << kRampBits;

// More than that rounding, so that a centre exactly on a border falls in the later mask pixel.
constexpr std::int64_t kBorderBias = 1 << 19;
// More again: to enter a pixel by less than this is only to touch its edge.
constexpr std::int64_t kTouch = 1 << 21;
static_assert(kBorderBias > 2 * kMaxSide && kTouch > kBorderBias);

inline std::int64_t ramp_at(const Ramp& ramp, Point pixel) {
    return ramp.base + ramp.per_x * pixel.x + ramp.per_y * pixel.y;
}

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

// The sampler of one pose, under either cover. turntable.cpp works it out.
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
