// A ball that spends a whole frame's time, with an impulse at each impact: Newton's restitution
// along the normal, and Coulomb friction along the surface. It has no spin.
#pragma once

#include "movers/ball.hpp"

namespace hitmask {

// Throws LimitError.
Move bounce(Sprite& sprite, const Motion& motion, Material material, const Scene& scene);

// The position and velocity of that move, without the cost of its hits. The sprite has no memory
// before or after, and may be left anywhere. Throws LimitError.
BallState state_after_bounce(Sprite& sprite, const Motion& motion, Material material,
                             const ObstacleSource& source);

// The same for a ball whose pixels lie in a box, if it certainly meets nothing, however it snaps.
std::optional<BallState> state_in_the_open(const Box& box, Vec position, const Motion& motion,
                                           const ObstacleSource& source);

}  // namespace hitmask
