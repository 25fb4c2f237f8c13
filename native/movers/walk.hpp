// A kinematic character controller, seen from the side: slopes, stairs, one-way platforms and
// corner correction under ceilings.
#pragma once

#include "movers/trip.hpp"

namespace hitmask {

// `nudge` is the columns by which it is shifted past a ceiling, or Gait::kByBody. Throws
// LimitError.
Move walk(Sprite& sprite, const Motion& motion, const Gait& gait, Coord nudge, const Scene& scene);

}  // namespace hitmask
