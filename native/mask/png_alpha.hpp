// The alpha of an 8-bit RGBA PNG. Its filters work channel by channel, so the colours can be
// skipped.
#pragma once

#include <cstdint>

#include "mask/bitmap.hpp"

namespace hitmask {

// Undoes the filters on every fourth byte. `rows` has height * (1 + 4 * width) bytes, each row
// starting with its filter, and `alpha` gets width * height. False if a filter is unknown.
bool unfilter_alpha(const std::uint8_t* rows, Coord width, Coord height, std::uint8_t* alpha);

}  // namespace hitmask
