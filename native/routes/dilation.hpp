// Where a body would overlap the ground: the Minkowski sum of the ground and the mirrored body.
//
// The body is cut into rectangles. Dilating by one is a few shifts of whole words, as each shift
// can double the reach, and the rectangles are taken from the narrowest up, so they share that
// work.
#pragma once

#include <vector>

#include "base/interrupt.hpp"
#include "shape/shape.hpp"

namespace hitmask {

// The solid pixels as boxes that do not overlap: the runs of each row, joined to equal runs below.
std::vector<SmallBox> rectangles_of(const View& pixels);

class Dilation {
  public:
    // The body as it lies at position (0, 0). It is not empty.
    explicit Dilation(const MaskAt& body);

    // The box around the body, there.
    const Box& body_box() const { return box_; }
    // The pixels that the body can cover from some positions, and the reverse.
    Box pixels_under(const Box& positions) const;
    Box positions_over(const Box& pixels) const;

    // Solid at each of the positions where the body overlaps the ground. May throw Interrupted.
    Bitmap blocked(const Region& ground, const Box& positions, InterruptCheck& interrupt) const;

  private:
    Box box_;
    std::vector<SmallBox> parts_;  // from the top-left of `box_`, the narrowest first
};

}  // namespace hitmask
