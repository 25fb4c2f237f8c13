// Bounces every sprite of a batch off a scene. They do not meet each other.
#pragma once

#include "movers/bounce.hpp"
#include "world/frozen_scene.hpp"
#include "world/rows.hpp"

namespace hitmask {

// Each moves by `motion`, with its own velocity. Writes a position and a velocity for each sprite.
// Throws invalid_argument and LimitError, which name the row.
void bounce_batch(const FrozenScene& scene, const Batch& batch, PairArray velocities,
                  const Motion& motion, Material material, Vec* positions_out, Vec* velocities_out);

}  // namespace hitmask
