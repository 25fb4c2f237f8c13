// A ball that spends a whole frame's time, with an impulse at each impact: Newton's restitution
// along the normal, and Coulomb friction along the surface. It has no spin.
#pragma once

#include "movers/ball.hpp"

namespace hitmask {

// Throws LimitError.
Move bounce(Sprite& sprite, const Motion& motion, Material material, const Scene& scene);

// The position and velocity of that move, without the cost of its hits. The sprite has no memory
// before or after, and may be left anywhere. Throws LimitError.
FlightEnd end_of_bounce(Sprite& sprite, const Motion& motion, Material material,
                        const ObstacleSource& source);

}  // namespace hitmask
