// A kinematic platform, which goes its whole way pixel by pixel, and carries or pushes other
// sprites.
#pragma once

#include <vector>

#include "sweep/obstacle.hpp"

namespace hitmask {

// Moves the platform, which is a sprite's body, and turns it by `turn` degrees. The sprites of
// `riders` move as far as `against` lets them. Gives the owners of the crushed ones, in the order
// of adding. If it throws, nothing has moved.
std::vector<void*> carry(const Obstacle& platform, Vec delta, double turn,
                         const ObstacleSource& riders, const ObstacleSource& against);

}  // namespace hitmask
