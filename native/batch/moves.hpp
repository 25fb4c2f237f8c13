// Moves every sprite of a batch through a scene, as a mover would move a new sprite. They do not
// meet each other.
#pragma once

#include "batch/frozen_scene.hpp"
#include "movers/bounce.hpp"

namespace hitmask {

// Room for a position and a velocity for each sprite.
struct FlightEnds {
    Vec *positions, *velocities;
};

// Each sprite moves by `motion`, with its own velocity. These throw invalid_argument and
// LimitError, which name the row.
void bounce_batch(const FrozenScene& scene, const Batch& batch, PairArray velocities,
                  const Motion& motion, Material material, FlightEnds out);
void glide_batch(const FrozenScene& scene, const Batch& batch, PairArray deltas, FlightEnds out);

}  // namespace hitmask
