// Collide and slide at any angle, for a character or car that is seen from above. Each collision
// clips what is left of the way to the surface's tangent.
#pragma once

#include "movers/flight.hpp"

namespace hitmask {

// It first turns by as much of `turn`, in degrees, as there is room for. `nudge` is the pixels by
// which it is shifted past a corner, or Gait::kByBody. Throws LimitError.
Move glide(Sprite& sprite, const Motion& motion, double turn, Coord nudge, const Scene& scene);

// The position and velocity of such a move, without the cost of its hits. The sprite has no memory
// before or after, and may be left anywhere. Throws LimitError.
FlightEnd end_of_glide(Sprite& sprite, const Motion& motion, const ObstacleSource& source);

}  // namespace hitmask
