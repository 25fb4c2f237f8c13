// A ball that spends a whole frame's velocity, with an impulse at each impact: Newton's restitution
// along the normal, and Coulomb friction along the surface. It has no spin.
#pragma once

#include "movers/outcome.hpp"

namespace hitmask {

struct Material {
    double restitution = 1, friction = 0;
};

// Throws LimitError.
Move plan_bounce(const Sprite& sprite, Vec velocity, Material material,
                 const ObstacleSource& source);

struct BallState {
    Vec position, velocity;
};

// The position and velocity of that move, without the cost of its hits. Throws LimitError.
BallState state_after_bounce(const Sprite& sprite, Vec velocity, Material material,
                             const ObstacleSource& source);

// True only if a ball whose pixels lie in a box will just move by its velocity, however it snaps.
bool flies_clear(const Box& box, BallState ball, const ObstacleSource& source);

}  // namespace hitmask
