#include "base/radix_sort.hpp"

#include <algorithm>
#include <cassert>
#include <utility>

#include "kernels/word.hpp"

namespace hitmask {

int bit_length(std::uint64_t value) { return value ? last_pixel(value) + 1 : 0; }

void radix_sort(Keys& keys, int first_bit, int bits, Keys& spare) {
    assert(first_bit >= 0 && bits >= 0 && first_bit + bits <= 64);
    if (keys.size() < 2 || bits == 0) return;
    // Wider digits mean fewer passes, but more counters to clear and add up in each.
    constexpr int kWidestDigit = 11;
    const int widest = std::clamp(bit_length(keys.size()), 4, kWidestDigit);
    const int passes = (bits + widest - 1) / widest;
    spare.resize(keys.size());
    std::uint32_t starts[1 << kWidestDigit];
    for (int pass = passes, shift = first_bit; pass > 0; --pass) {
        const int width = (first_bit + bits - shift) / pass;
        const std::uint32_t digits = 1u << width;
        std::fill_n(starts, digits, 0);
        for (const std::uint64_t key : keys) ++starts[key >> shift & (digits - 1)];
        for (std::uint32_t digit = 0, start = 0; digit < digits; ++digit) {
            start += std::exchange(starts[digit], start);
        }
        for (const std::uint64_t key : keys) spare[starts[key >> shift & (digits - 1)]++] = key;
        keys.swap(spare);
        shift += width;
    }
}

}  // namespace hitmask
