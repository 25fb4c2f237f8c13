// Collide and slide at any angle, for a character or car that is seen from above. Each collision
// clips what is left of the way to the surface's tangent.
#pragma once

#include "movers/outcome.hpp"

namespace hitmask {

// It first turns by as much of `turn`, in degrees, as there is room for. Throws LimitError.
Move plan_glide(const Sprite& sprite, Vec delta, double turn, const ObstacleSource& source);

}  // namespace hitmask
