// Connected-component labelling, 8-connected. It runs union-find on runs of pixels, not on pixels.
#pragma once

#include <vector>

#include "mask/mask.hpp"

namespace hitmask {

// Each part cropped to its bounds, in the reading order of their first pixels.
std::vector<MaskAt> components(const View& pixels);

}  // namespace hitmask
