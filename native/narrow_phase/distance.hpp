// The gap between two shapes.
#pragma once

#include "shape/shape.hpp"

namespace hitmask {

// Between the centres of the nearest solid pixels: 0 on overlap, and infinity past the limit or if
// either is empty.
double distance(const Shape& a, const Shape& b, double limit);

}  // namespace hitmask
