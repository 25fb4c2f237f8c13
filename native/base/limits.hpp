// The limits that keep every integer in range, and the errors that the core throws.
#pragma once

#include <cstddef>
#include <limits>
#include <stdexcept>
#include <string>

#include "base/geometry.hpp"
#include "kernels/kernel.hpp"

namespace hitmask {

constexpr Coord kMaxSide = Coord{1} << 16;         // of a mask or footprint
constexpr Coord kMaxPixels = Coord{1} << 30;       // of a mask or footprint
constexpr Coord kMaxCoordinate = Coord{1} << 30;   // of a position, offset or rectangle's edge
constexpr Coord kMaxReach = Coord{1} << 28;        // from a sprite's position to its posed frame
constexpr std::size_t kMaxResults = 50'000'000;    // items in one result
constexpr std::size_t kMaxImpacts = 1 << 16;       // of one bounce
constexpr Coord kMaxWindowCells = Coord{1} << 26;  // of a navigator
constexpr Coord kMaxNavigatorBody = 4096;          // pixels a side

// No solid pixel of any shape lies outside this box.
constexpr Coord kWorldEdge = kMaxCoordinate + kMaxReach + kMaxSide;
constexpr Box kEverywhere{-kWorldEdge, -kWorldEdge, kWorldEdge, kWorldEdge};

static_assert(kWorldEdge <= std::numeric_limits<std::int32_t>::max(), "a SmallBox holds any box");
static_assert(kClearRows >= kMaxSide + kBlockRows,
              "the clear strip is as tall as any padded strip");
static_assert(kFar > 4 * kMaxSide, "an empty range misses at every offset that a kernel is given");
static_assert(kMaxResults <= std::numeric_limits<std::uint32_t>::max(), "indices have 32 bits");

struct LimitError : std::runtime_error {
    using runtime_error::runtime_error;
};
struct FormatError : std::runtime_error {
    using runtime_error::runtime_error;
};

inline bool in_limits(Vec point) {
    return std::abs(point.x) <= kMaxCoordinate && std::abs(point.y) <= kMaxCoordinate;
}

// A limit as messages and the manual write it: "65,536", "2**30" or "50 million".
std::string limit_text(std::uint64_t limit);

// Each throws a LimitError that names `what` if its limit is passed.
void check_size(const char* what, double width, double height);
void check_coordinates(const char* what, Vec point);
void check_result_count(const char* what, std::size_t count);

inline void check_size(const char* what, const Box& box) {
    check_size(what, static_cast<double>(box.width()), static_cast<double>(box.height()));
}

}  // namespace hitmask
