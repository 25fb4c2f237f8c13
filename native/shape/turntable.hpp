// Works out a pose's sampler, in two parts, so that many angles of one mask can share the first.
#pragma once

#include "shape/sampler.hpp"

namespace hitmask {

// The box of screen pixels around a whole posed frame, from the sprite's snapped position.
// Throws LimitError.
Box posed_frame(const Mask& mask, const Affine& affine);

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

}  // namespace hitmask
