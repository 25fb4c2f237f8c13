// Parts the sprites of a layer that overlap each other. batch/shoves.hpp says by how much.
#pragma once

#include "world/layer.hpp"

namespace hitmask {

// Each body slides along `solid`, which does not hold the layer. One that stands on the floor of
// its last walk goes along that. None forgets how it last moved. Throws LimitError, and then
// none has moved.
void spread(const Layer& layer, const ObstacleSource& solid);

}  // namespace hitmask
