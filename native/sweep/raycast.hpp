// The first thing in the way of a ray, which is a sweep of one pixel between two real points.
#pragma once

#include <optional>

#include "sweep/hit.hpp"
#include "sweep/ray_walk.hpp"

namespace hitmask {

// The two fields of a `Progress` that say how far along the way it is.
struct Travel {
    double fraction, distance;
};

// These three take the stop that `trace_ray` gave for the same ray.
Travel travel_of(Vec start, Vec end, const RayStop& stop);
// Where the ray enters the pixel that blocks it.
Progress entry_of(Vec start, Vec end, const RayStop& stop);
Hit ray_hit(Vec start, Vec end, const RayStop& stop, const ObstacleSource& source);

std::optional<Hit> raycast(Vec start, Vec end, const ObstacleSource& source);
// The first hit on each obstacle as if it were alone, the nearest first.
std::vector<Hit> raycast_all(Vec start, Vec end, const ObstacleSource& source);

}  // namespace hitmask
