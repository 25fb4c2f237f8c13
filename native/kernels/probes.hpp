// A quick look at a few spread pixels of a window, which finds most of the posed masks that meet.
//
// Their places in a mask are worked out side by side, in 32 bits, and so are rounded down a little.
// A probe that then lies just short of a border may really be past it, and counts as clear. As in
// loops.hpp, everything here has internal linkage.
#pragma once

#include "kernel.hpp"

namespace hitmask {
namespace {

constexpr int kProbes = 8;

struct Probes {
    // Blobs are likeliest to meet near the middle.
    Probes(int width, int height) {
        static constexpr int kAcross[kProbes] = {8, 5, 11, 6, 10, 3, 13, 8},
                             kDown[kProbes] = {8, 5, 11, 12, 4, 9, 7, 14};
        HITMASK_VECTOR_LOOP
        for (int i = 0; i < kProbes; ++i) {
            x[i] = static_cast<std::uint32_t>(width * kAcross[i]) / 16;
            y[i] = static_cast<std::uint32_t>(height * kDown[i]) / 16;
        }
    }

    // A bit for each probe that is certainly solid.
    unsigned solid_in(SampledAt from) const {
        constexpr int kBits = 12;  // of fraction
        constexpr std::uint32_t kWhole = 1 << kBits, kError = 2 * kWordBits;
        const Sampling& map = *from.sampling;
        const auto fixed = [](std::int64_t value, int shift) {
            return static_cast<std::uint32_t>(value >> (shift - kBits));
        };
        const auto u0 = fixed(ramp_at(map.u, from.x, from.y), map.u_shift),
                   ux = fixed(map.u.per_x, map.u_shift), uy = fixed(map.u.per_y, map.u_shift);
        const auto v0 = fixed(ramp_at(map.v, from.x, from.y), map.v_shift),
                   vx = fixed(map.v.per_x, map.v_shift), vy = fixed(map.v.per_y, map.v_shift);
        const auto stride = static_cast<std::uint32_t>(map.mask->stride);
        const auto strips = static_cast<std::uint32_t>(map.mask->strips);
        std::uint32_t word[kProbes], place[kProbes], sure = 0;
        static constexpr std::uint32_t kBit[kProbes] = {1, 2, 4, 8, 16, 32, 64, 128};
        HITMASK_VECTOR_LOOP
        for (int i = 0; i < kProbes; ++i) {
            const std::uint32_t u = u0 + ux * x[i] + uy * y[i], v = v0 + vx * x[i] + vy * y[i];
            const std::uint32_t strip = u / kWhole / kWordBits, row = v / kWhole;
            const std::uint32_t ones =
                0u - ((strip < strips) & (row < stride) & (u % kWhole < kWhole - kError) &
                      (v % kWhole < kWhole - kError));
            word[i] = (strip * stride + row) & ones;
            place[i] = u / kWhole;
            sure |= kBit[i] & ones;
        }
        Word solid = 0;
        for (int i = kProbes - 1; i >= 0; --i)
            solid = 2 * solid + (map.mask->words[word[i]] >> place[i] % kWordBits & 1);
        return static_cast<unsigned>(solid) & sure;
    }

    std::uint32_t x[kProbes], y[kProbes];
};

// True only if they share a pixel.
inline bool probes_meet(const SampledPair& pair) {
    // The shift of a mask at a scale of 1/8. In one that is shrunk further, a place may wrap
    // around.
    constexpr int kLeastShift = 38;
    const Sampling &a = *pair.a.sampling, &b = *pair.b.sampling;
    if ((a.u_shift < kLeastShift) | (a.v_shift < kLeastShift) | (b.u_shift < kLeastShift) |
        (b.v_shift < kLeastShift))
        return false;
    const Probes probes(pair.width, pair.height);
    return probes.solid_in(pair.a) & probes.solid_in(pair.b);
}

}  // namespace
}  // namespace hitmask
