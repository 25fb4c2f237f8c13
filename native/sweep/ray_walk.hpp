// Follows a ray from pixel to pixel until it is blocked.
#pragma once

#include <optional>
#include <type_traits>

#include "sweep/candidates.hpp"

namespace hitmask {

// Where a ray was blocked. Both fields are offsets from the pixel that holds its start, and are all
// zero if that pixel is solid.
struct RayStop {
    Point free;  // the last free pixel
    Step step;   // as `blocked_step` gives it, so `to` is a solid pixel next to `free`

    bool started_inside() const { return step.from == step.to; }
};
static_assert(std::is_trivially_copyable_v<RayStop>);

// One-way obstacles block a ray from every side.
std::optional<RayStop> trace_ray(Vec start, Vec end, const ObstacleSource& source);

}  // namespace hitmask
