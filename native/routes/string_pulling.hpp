// String pulling: straightens a way until it bends only where it passes a wall.
#pragma once

#include <vector>

#include "mask/bitmap.hpp"

namespace hitmask {

// Each leg of the way is a clear line, before and after, and it gets no longer. May throw
// Interrupted.
void pull_tight(const View& free, std::vector<Point>& way);

}  // namespace hitmask
