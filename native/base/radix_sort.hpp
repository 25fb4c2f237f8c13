// Sorting numbers in linear time, a few bits at a time.
#pragma once

#include <cstdint>
#include <vector>

namespace hitmask {

using Keys = std::vector<std::uint64_t>;

// The number of bits that it takes to write a value.
int bit_length(std::uint64_t value);

// A stable sort by `bits` bits from `first_bit` up. `spare` is working space.
void radix_sort(Keys& keys, int first_bit, int bits, Keys& spare);

}  // namespace hitmask
