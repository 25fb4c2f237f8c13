// The minimum translation vector: the shortest way out of an overlap.
#pragma once

#include <optional>

#include "shape/shape.hpp"

namespace hitmask {

// The shortest offset at which the subject is free, ties to the smaller y, then x; none if it is
// free where it is.
std::optional<Point> separation(const Piece& subject, const Region& other);

// Which offsets of a box will do.
struct OffsetFilter {
    View candidates;         // a pixel for each, which is clear if it certainly will not
    Visitor<Point> accepts;  // decides about the rest
};

// The same among a box of offsets, and zero if it is free. None if there is no such offset, or if
// some tens of thousands of tests find none; a huge subject gets fewer.
std::optional<Point> separation_among(const Piece& subject, const Region& other, const Box& offsets,
                                      const OffsetFilter* filter = nullptr);

}  // namespace hitmask
