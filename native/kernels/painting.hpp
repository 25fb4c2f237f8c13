// Painting the solid pixels of a footprint in colour. blend_pixel is the definition.
// Each colour comes from the place that the sampler gives its pixel, so what is drawn collides.
//
// An instruction set with vectors supplies `Isa::RunBlender`, which is made from a Blend, and has
// `unsigned operator()(over, under, solid)` for a run of 8 pixels with a bit of `solid` for each.
// Over an opaque pixel the divisor is always 255, which a vector can do. A clear one is first given
// the art's colour, so that only its alpha is mixed. It leaves alone, and returns, the solid pixels
// where both sides are partly clear. As in loops.hpp, everything here has internal linkage.
#pragma once

#include <cstring>

#include "sampling.hpp"

namespace hitmask {
namespace {

inline std::uint32_t load_pixel(const std::uint8_t* from) {
    std::uint32_t pixel;
    std::memcpy(&pixel, from, sizeof pixel);
    return pixel;
}

inline void store_pixel(std::uint8_t* to, std::uint32_t pixel) {
    std::memcpy(to, &pixel, sizeof pixel);
}

// Porter-Duff "over", with straight alpha on both sides.
inline std::uint32_t blend_pixel(const Blend& blend, std::uint32_t over, std::uint32_t under) {
    const auto get = [](std::uint32_t pixel, int byte) { return pixel >> 8 * byte & 0xFF; };
    if ((over & blend.over.key_bits) == blend.over.key) return under;
    const std::uint32_t own = blend.over.has_alpha ? get(over, blend.over.bytes[3]) : 255;
    const std::uint32_t alpha = (own * blend.opacity + 254) / 255;
    if (!alpha) return under;
    const std::uint32_t behind = blend.under.has_alpha ? get(under, blend.under.bytes[3]) : 255;
    const std::uint32_t added = alpha * 255, kept = (255 - alpha) * behind, total = added + kept;
    const std::uint32_t last =
        blend.under.has_alpha ? (total + 127) / 255 : get(under, blend.under.bytes[3]);
    std::uint32_t mixed = last << 8 * blend.under.bytes[3];
    for (int i = 0; i < 3; ++i) {
        std::uint32_t value = get(over, blend.over.bytes[i]);
        if (kept)
            value = (value * added + get(under, blend.under.bytes[i]) * kept + total / 2) / total;
        mixed |= value << 8 * blend.under.bytes[i];
    }
    return mixed;
}

inline void blend_one_by_one(const Blend& blend, const std::uint8_t* over, std::uint8_t* under,
                             Word solid) {
    for (; solid; solid = without_first_pixel(solid)) {
        const int at = first_pixel(solid) * kPixelBytes;
        store_pixel(under + at, blend_pixel(blend, load_pixel(over + at), load_pixel(under + at)));
    }
}

// Leaves every pixel to blend_pixel.
struct ScalarRunBlender {
    explicit ScalarRunBlender(const Blend&) {}
    unsigned operator()(const std::uint8_t*, std::uint8_t*, unsigned solid) const { return solid; }
};

// What a vector needs to know about a Blend, for one pixel.
struct BlendPattern {
    explicit BlendPattern(const Blend& blend) {
        const std::uint32_t under_last = 0xFFu << 8 * blend.under.bytes[3];
        for (int i = 0; i < 4; ++i)
            reorder |= std::uint32_t{blend.over.bytes[i]} << 8 * blend.under.bytes[i];
        spread = blend.over.bytes[3] * 0x01010101u;
        opaque = blend.over.has_alpha ? 0 : ~0u;
        alpha_bits = blend.under.has_alpha ? under_last : 0;
        written = blend.under.has_alpha ? ~0u : ~under_last;
    }

    std::uint32_t reorder = 0;  // a shuffle that puts the art's channels in the target's order
    std::uint32_t spread;       // a shuffle that copies the art's alpha to every byte
    std::uint32_t opaque;       // all ones if the art has no alpha
    std::uint32_t alpha_bits;   // of the target
    std::uint32_t written;      // the bits of the target that may change
};

template <class RunBlender>
void blend_rows(const Blend& blend, ColorRows over, ColorRows under, const Word* solid, int columns,
                int rows) {
    assert(0 < columns && columns <= kWordBits);
    const RunBlender blend_run(blend);
    const int last_start = columns - kRunPixels;  // a run must not pass the end of the row
    for (int y = 0; y < rows; ++y) {
        if (!solid[y]) continue;
        const std::uint8_t* const from = over.data + y * over.pitch;
        std::uint8_t* const to = under.data + y * under.pitch;
        Word left_over = last_start < 0 ? solid[y] : 0;
        for (Word rest = solid[y] & ~left_over; rest;) {
            const int x = first_pixel(rest) < last_start ? first_pixel(rest) : last_start;
            const auto run = static_cast<unsigned>(rest >> x & 0xFF);
            left_over |= Word{blend_run(from + x * kPixelBytes, to + x * kPixelBytes, run)} << x;
            rest &= ~(Word{0xFF} << x);
        }
        blend_one_by_one(blend, from, to, left_over);
    }
}

template <class RunBlender, bool has_alpha>
HITMASK_FLATTEN void blend_overlays(const PixelFormat& format, const Overlay* overlays,
                                    std::size_t count, std::ptrdiff_t pitch) {
    constexpr int kRunBytes = kRunPixels * kPixelBytes;
    const std::uint8_t* const order = format.bytes;
    const Blend blend{kRgba, {{order[0], order[1], order[2], order[3]}, has_alpha}, 255};
    const RunBlender blend_run(blend);
    for (std::size_t i = 0; i < count; ++i) {
        const Overlay own = overlays[i], next = overlays[i + 2 < count ? i + 2 : i];
        // A column of runs at a time, so that the inner loop is long.
        int x = 0;
        for (; x + kRunBytes <= own.columns * kPixelBytes; x += kRunBytes) {
            for (int y = 0; y < own.rows; ++y) {
                const std::uint8_t* const from = own.over.data + y * own.over.pitch + x;
                std::uint8_t* const to = own.under + y * pitch + x;
                prefetch(next.over.data, x * own.rows + y * kRunBytes);
                prefetch(next.under, static_cast<int>(y * pitch) + 2 * x);
                if (const unsigned left_over = blend_run(from, to, 0xFF))
                    blend_one_by_one(blend, from, to, left_over);
            }
        }
        const Word rest = (Word{1} << own.columns % kRunPixels) - 1;
        for (int y = 0; rest && y < own.rows; ++y) {
            blend_one_by_one(blend, own.over.data + y * own.over.pitch + x,
                             own.under + y * pitch + x, rest);
        }
    }
}

template <class RunBlender>
void blend_all(const PixelFormat& format, const Overlay* overlays, std::size_t count,
               std::ptrdiff_t pitch) {
    (format.has_alpha ? blend_overlays<RunBlender, true>
                      : blend_overlays<RunBlender, false>)(format, overlays, count, pitch);
}

// It copies all from a row's first solid pixel to its last. The map is linear, so those between
// lie within the mask too.
inline void sample_colors(SampledAt from, ColorRows art, const Word* solid, int rows,
                          ColorRows out) {
    const Sampling map = *from.sampling;
    assert(!map.conservative);
    for (int y = 0; y < rows; ++y) {
        if (!solid[y]) continue;
        const int first = first_pixel(solid[y]), last = last_pixel(solid[y]);
        std::int64_t u = ramp_at(map.u, from.x + first, from.y + y);
        std::int64_t v = ramp_at(map.v, from.x + first, from.y + y);
        std::uint8_t* const to = out.data + y * out.pitch;
        for (int x = first; x <= last; ++x, u += map.u.per_x, v += map.v.per_x) {
            const std::uint8_t* const row = art.data + (v >> map.v_shift) * art.pitch;
            store_pixel(to + x * kPixelBytes, load_pixel(row + (u >> map.u_shift) * kPixelBytes));
        }
    }
}

}  // namespace
}  // namespace hitmask
