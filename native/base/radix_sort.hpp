// LSD radix sort, and pairs of indices packed into its keys.
#pragma once

#include <cstdint>
#include <vector>

namespace hitmask {

using Keys = std::vector<std::uint64_t>;

// Two indices in one number, which sorts by the first and then by the second.
inline std::uint64_t pack_pair(std::uint32_t first, std::uint32_t second) {
    return std::uint64_t{first} << 32 | second;
}
inline std::uint32_t first_of(std::uint64_t pair) { return static_cast<std::uint32_t>(pair >> 32); }
inline std::uint32_t second_of(std::uint64_t pair) { return static_cast<std::uint32_t>(pair); }

// The number of bits that it takes to write a value.
int bit_length(std::uint64_t value);

// A stable sort by `bits` bits from `first_bit` up. `spare` is working space.
void radix_sort(Keys& keys, int first_bit, int bits, Keys& spare);

}  // namespace hitmask
