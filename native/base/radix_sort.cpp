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
    // Each pass counts the digits for the next, so the keys are read once in each.
    const int width = (bits + passes - 1) / passes;
    const std::uint64_t field = ~std::uint64_t{0} >> (64 - bits);
    const std::uint32_t digits = 1u << width;
    const auto rest_of = [=](std::uint64_t key, int pass) {
        return (key >> first_bit & field) >> pass * width;
    };
    std::uint32_t starts[1 << kWidestDigit], counts[1 << kWidestDigit];
    std::fill_n(counts, digits, 0);
    for (const std::uint64_t key : keys) ++counts[rest_of(key, 0) & (digits - 1)];
    for (int pass = 0; pass < passes; ++pass, keys.swap(spare)) {
        for (std::uint32_t digit = 0, start = 0; digit < digits; ++digit) {
            starts[digit] = start;
            start += std::exchange(counts[digit], 0);
        }
        std::uint64_t* const out = spare.data();
        if (pass + 1 == passes) {
            for (const std::uint64_t key : keys) out[starts[rest_of(key, pass)]++] = key;
            continue;
        }
        for (const std::uint64_t key : keys) {
            const std::uint64_t rest = rest_of(key, pass);
            out[starts[rest & (digits - 1)]++] = key;
            ++counts[rest >> width & (digits - 1)];
        }
    }
}

}  // namespace hitmask
