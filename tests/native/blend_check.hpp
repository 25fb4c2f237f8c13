// Each kernel's blending against the portable `blend`, which is the definition.
#pragma once

#include <algorithm>
#include <random>
#include <vector>

#include "kernels/kernel.hpp"

namespace hitmask {

inline bool blending_agrees() {
    std::mt19937_64 engine;
    const auto below = [&](int end) { return static_cast<int>(engine() % static_cast<Word>(end)); };
    // Clear and opaque take paths of their own, and make pixels that match the key.
    const auto any_byte = [&] {
        return static_cast<std::uint8_t>(below(3) ? 255 * below(2) : below(256));
    };
    const auto any_format = [&] {
        PixelFormat format{{0, 1, 2, 3}, below(2) == 0};
        for (int i = 1; i < 4; ++i) std::swap(format.bytes[i], format.bytes[below(i + 1)]);
        if (below(4) == 0) format.key_bits = format.key = ~(0xFFu << 8 * format.bytes[3]);
        return format;
    };
    for (int round = 0; round < 20'000; ++round) {
        const Blend blend{any_format(), any_format(), below(2) ? std::uint8_t{255} : any_byte()};
        const int columns = 1 + below(kWordBits), pitch = columns * kPixelBytes;
        const Word solid[] = {engine() & pixel_range(0, columns), pixel_range(0, columns)};
        std::vector<std::uint8_t> over(2 * static_cast<std::size_t>(pitch)), under(over);
        std::generate(over.begin(), over.end(), any_byte);
        std::generate(under.begin(), under.end(), any_byte);
        std::vector<std::uint8_t> defined = under;
        kernel->blend(blend, {over.data(), pitch}, {under.data(), pitch}, solid, columns, 2);
        portable_kernel.blend(blend, {over.data(), pitch}, {defined.data(), pitch}, solid, columns,
                              2);
        if (under != defined) return false;

        // All of a window, which may be narrower than the rows: the rest must not change.
        const int width = 1 + below(columns);
        const Word all[] = {pixel_range(0, width), pixel_range(0, width)};
        const Overlay overlay{{over.data(), pitch}, under.data(), width, 2};
        kernel->blend_all(blend.under, &overlay, 1, pitch);
        portable_kernel.blend({kRgba, blend.under, 255}, {over.data(), pitch},
                              {defined.data(), pitch}, all, width, 2);
        if (under != defined) return false;
    }
    return true;
}

}  // namespace hitmask
