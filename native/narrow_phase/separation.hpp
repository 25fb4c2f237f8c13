// The minimum translation vector: the shortest way out of an overlap.
#pragma once

#include <optional>

#include "shape/shape.hpp"

namespace hitmask {

// The shortest offset at which the subject is free, ties to the smaller y, then x; none if it is
// free where it is.
std::optional<Point> separation(const Piece& subject, const Region& other);

// The same among a box of offsets, and zero if it is free. If `allowed` is set, it has a pixel for
// each of those, and only the solid ones count. None if there is no such offset, or if some tens of
// thousands of tests find none; a huge subject gets fewer.
std::optional<Point> separation_among(const Piece& subject, const Region& other, const Box& offsets,
                                      const View* allowed = nullptr);

}  // namespace hitmask
