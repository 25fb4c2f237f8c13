// Where two posed masks can meet, so that sampling can skip the rest of their window.
//
// A mask's 8-DOP is four slabs, each between two parallel lines. Posed, they are still slabs, and a
// shared pixel lies in all eight. So each band of rows is clipped to them, as in Cyrus-Beck line
// clipping, which leaves a span of columns:
//
//       +------window------+
//       |    a     / \     |  band 0: nothing
//       |       \ /[--]\   |  band 1: one board
//       |      [--]    b   |  band 2: one board
//       +------------------+
//
// The loops have a fixed length and no branch, for the compiler to vectorise. Floats will do, as
// the spans only have to be wide enough. As in loops.hpp, everything here has internal linkage.
#pragma once

#include <cstring>

#include "kernel.hpp"

namespace hitmask {
namespace {

constexpr int kSlabs = 4;      // of one mask: for its x, y, x + y and x - y
constexpr int kSpanBands = 8;  // bands that are clipped at a time

inline float most(float a, float b) { return a > b ? a : b; }
inline float least(float a, float b) { return a < b ? a : b; }

inline float over_power_of_two(std::int64_t value, int exponent) {
    const auto bits = static_cast<std::uint32_t>(127 - exponent) << 23;
    float factor;
    std::memcpy(&factor, &bits, sizeof factor);
    return static_cast<float>(value) * factor;
}

// In the band whose top row is y, slab i lies from left - shear * y to right - shear * y.
struct Slabs {
    explicit Slabs(SampledAt from) {
        const Sampling& map = *from.sampling;
        const auto u = [&](std::int64_t value) { return over_power_of_two(value, map.u_shift); };
        const auto v = [&](std::int64_t value) { return over_power_of_two(value, map.v_shift); };
        const float u0 = u(ramp_at(map.u, from.x, from.y)), ux = u(map.u.per_x),
                    uy = u(map.u.per_y);
        const float v0 = v(ramp_at(map.v, from.x, from.y)), vx = v(map.v.per_x),
                    vy = v(map.v.per_y);
        static constexpr float kU[kSlabs] = {1, 0, 1, 1}, kV[kSlabs] = {0, 1, 1, -1};
        // The 8-DOP is of the pixels' top-left corners. Their squares reach this much further.
        static constexpr int kBefore[kSlabs] = {0, 0, 0, 1}, kAfter[kSlabs] = {1, 1, 2, 1};
        const Octagon extent = map.mask->extent;
        HITMASK_VECTOR_LOOP
        for (int i = 0; i < kSlabs; ++i) {
            const int low = extent.low[i] - kBefore[i], high = extent.high[i] + kAfter[i];
            const float start = kU[i] * u0 + kV[i] * v0, per_x = kU[i] * ux + kV[i] * vx,
                        per_y = kU[i] * uy + kV[i] * vy;
            const float steepness = most(per_x, -per_x), climb = most(per_y, -per_y);
            // Far more than the rounding, both in the mask's pixels and in the screen's. It also
            // covers the slope that a level slab is given.
            const float margin = 0.125f + (steepness + climb) / 64;
            const float reach = 1 / most(steepness, 0x1p-14f),
                        inverse = reach * (1 - 2 * (per_x < 0));
            // Both are for the band's middle, 3.5 rows down.
            const float middle =
                (static_cast<float>(high + low) / 2 - start - 3.5f * per_y) * inverse;
            const float half = (static_cast<float>(high - low) / 2 + margin + 3.5f * climb) * reach;
            left[i] = middle - half;
            right[i] = middle + half;
            shear[i] = per_y * inverse;
        }
    }

    float left[kSlabs], right[kSlabs], shear[kSlabs];
};

struct Spans {
    int first[kSpanBands], last[kSpanBands];  // columns of the window
    unsigned bands;                           // a bit for each band that has any
};

// For the first bands of a window.
HITMASK_NOINLINE void find_spans(const SampledPair& pair, Spans& spans) {
    const auto [a, b, width, height] = pair;
    assert(!a.sampling->conservative && !b.sampling->conservative);
    assert(width <= kWordBits && height <= kSpanBands * kBoardSide);
    const Slabs both[] = {Slabs(a), Slabs(b)};
    unsigned bands = 0;
    HITMASK_VECTOR_LOOP
    for (int band = 0; band < kSpanBands; ++band) {
        const auto y = static_cast<float>(band * kBoardSide);
        float left = 0, right = static_cast<float>(width - 1);
        for (const Slabs& slabs : both) {
            for (int i = 0; i < kSlabs; ++i) {
                left = most(slabs.left[i] - slabs.shear[i] * y, left);
                right = least(slabs.right[i] - slabs.shear[i] * y, right);
            }
        }
        const int first = static_cast<int>(least(left, kWordBits) + 0.99f);
        const int last = static_cast<int>(most(right, -1) + 1) - 1;
        spans.first[band] = first;
        spans.last[band] = last;
        bands |= static_cast<unsigned>((first <= last) & (band * kBoardSide < height)) << band;
    }
    spans.bands = bands;
}

}  // namespace
}  // namespace hitmask
