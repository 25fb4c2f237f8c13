// The length in which slopes, stairs and corners are judged. It is a pixel for a small body, and
// grows with a larger one, so that a scene which is scaled up has the same floors and walls.
#pragma once

#include "base/geometry.hpp"

namespace hitmask {

class Unit {
  public:
    Unit() = default;
    // That of a body of this size. One of 8 by 16 has a unit of one pixel.
    explicit Unit(Vec size)
        : Unit(std::min(std::max(size.x, size.y) / 16, std::min(size.x, size.y) / 8)) {}

    Unit at_most(double pixels) const { return Unit(std::min(pixels_, pixels)); }
    // The same length in cells of so many pixels.
    Unit in_cells_of(Coord pixels) const { return Unit(pixels_ / static_cast<double>(pixels)); }

    double pixels() const { return pixels_; }
    // So many units in whole pixels, rounded up.
    Coord times(double count) const { return ceil_coord(count * pixels_ - kRounding); }
    // The highest rise that is still a stair of a slope. It is the default `step` and `nudge`.
    Coord stair() const { return times(2); }

  private:
    static constexpr double kLargest = 64;     // which bounds the work of one estimate
    static constexpr double kRounding = 1e-9;  // 30 times 0.1 comes out just over 3

    explicit Unit(double pixels) : pixels_(std::clamp(pixels, 1.0, kLargest)) {}

    double pixels_ = 1;
};

}  // namespace hitmask
