// Conservative advancement: from the gap between two bounding volumes, and how fast a path closes
// it, a number of steps that cannot hit. Ours measures along the four axes of an 8-DOP.
#pragma once

#include "shape/piece.hpp"
#include "sweep/path.hpp"

namespace hitmask {

// How fast a path moves along the four axes of an 8-DOP: x, y, x + y and x - y.
class ClosingRate {
  public:
    explicit ClosingRate(const Path& path);

    // The least number of steps that closes a gap on an axis. `ahead` is the gap if it lies towards
    // greater values, and `behind` if towards lesser; zero or less is none.
    double steps_to_meet(int axis, Coord ahead, Coord behind) const {
        const auto steps = [](Coord gap, double each) {
            return std::max(static_cast<double>(gap), static_cast<double>(gap - kWobble) * each);
        };
        return std::max(steps(ahead, forwards_[axis]), steps(behind, backwards_[axis]));
    }

  private:
    // Between any two of its pixels, those beside a corner too, a path is less than this far ahead
    // of its average pace: under 1 in x and in y at either end, and 1 for the corner.
    static constexpr Coord kWobble = 5;

    double forwards_[4], backwards_[4];  // steps for each pixel; huge if it goes the other way
};

// They cannot overlap until `a`, from an offset, has taken at least this many steps of a path.
Coord steps_apart(const Piece& a, const Piece& b, Point by, const ClosingRate& rate);

}  // namespace hitmask
