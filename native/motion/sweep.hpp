// The first thing in the way of a moving sprite or a ray.
#pragma once

#include <optional>

#include "motion/hit.hpp"
#include "shape/sprite.hpp"

namespace hitmask {

// The path of a sprite that moves by `delta`. Throws LimitError.
Path path_of(Vec position, Snap snap, Vec delta);

// Moves a path on, up to `last` steps, and gives the step at which it is blocked, if it is.
std::optional<Step> walk(const Piece& subject, Path& path, Coord last, CandidateCache& candidates);

// The hit for a sprite that is blocked at `step`, having come as far as `path`.
Hit hit_on_path(const Sprite& sprite, const Path& path, Step step,
                const CandidateCache& candidates);

// `turn` is in degrees. Throws LimitError.
std::optional<Hit> sweep(const Sprite& sprite, Vec delta, double turn,
                         const ObstacleSource& source);
std::optional<Hit> raycast(Vec start, Vec end, const ObstacleSource& source);

}  // namespace hitmask
