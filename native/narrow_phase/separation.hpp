// The minimum translation vector: the shortest way out of an overlap.
#pragma once

#include <optional>

#include "shape/shape.hpp"

namespace hitmask {

// The shortest offset at which the subject is free, ties to the smaller y, then x; none if it is
// free where it is.
std::optional<Point> separation(const Piece& subject, const Region& other);

// The same offset, which is zero if it is free; but none if its length squared is over `limit`.
std::optional<Point> separation_within(const Piece& subject, const Region& other,
                                       std::uint64_t limit);

}  // namespace hitmask
