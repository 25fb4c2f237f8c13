// The first thing in the way of a ray, which is a sweep of one pixel between two real points.
#pragma once

#include <optional>

#include "motion/hit.hpp"

namespace hitmask {

std::optional<Hit> raycast(Vec start, Vec end, const ObstacleSource& source);

}  // namespace hitmask
