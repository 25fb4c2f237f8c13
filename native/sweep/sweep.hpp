// The time of impact: the first thing in the way of a sprite that moves and turns.
#pragma once

#include <optional>

#include "shape/sprite.hpp"
#include "sweep/hit.hpp"
#include "sweep/path.hpp"

namespace hitmask {

// `turn` is in degrees. Throws LimitError.
std::optional<Hit> sweep(const Sprite& sprite, Vec delta, double turn,
                         const ObstacleSource& source);

}  // namespace hitmask
