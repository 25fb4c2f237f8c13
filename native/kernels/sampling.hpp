// Sampling a posed mask a board at a time. sample_pixel is the definition.
//
// A vector cannot afford a load for each pixel. But unless the mask is much shrunk, the 8x8 pixels
// of a board all map into 16x16 pixels of it. That source is 32 bytes, so a byte shuffle can look
// up many pixels at once:
//
//       screen           mask
//     +--------+     +--------------+    Each pixel's place in the source is worked out in 16 bits:
//     |        |     |      /\      |
//     | board  | --> |    /    \    |        [ 4 bits: pixel | 12 bits: fraction ]
//     |        |     |    \    /    |
//     +--------+     |      \/      |    That is up to kSlack units too large, so a pixel with a
//                    +--- source ---+    smaller fraction is unsure, and is sampled again exactly.
//
// A mask that is scaled under about 0.67 is sampled 4x4 at a time, and one under 0.28 pixel by
// pixel, as is any under Cover::kAny.
//
// An instruction set with vectors supplies `Isa::BoardLookup`, which is made from two Slopes, and
// has `Looked operator()(const Source&, u, v)` for the 16-bit places of a board's first pixel. As
// in loops.hpp, everything here has internal linkage.
#pragma once

#include "probes.hpp"
#include "shared_span.hpp"

namespace hitmask {
namespace {

// One for solid. It has no branch, as that would go either way at random.
inline Board sample_pixel(const Sampling& map, int x, int y) {
    const MaskData& mask = *map.mask;
    const auto u = static_cast<std::uint64_t>(ramp_at(map.u, x, y) >> map.u_shift);
    const auto v = static_cast<std::uint64_t>(ramp_at(map.v, x, y) >> map.v_shift);
    const auto stride = static_cast<std::uint64_t>(mask.stride);
    const Word inside = (u / kWordBits < static_cast<std::uint64_t>(mask.strips)) & (v < stride);
    return mask.words[(u / kWordBits * stride + v) * inside] >> u % kWordBits & inside;
}

inline Board sample_one_by_one(const Sampling& map, int x, int y, Board wanted) {
    Board solid = 0;
    for (; wanted; wanted = without_first_pixel(wanted)) {
        const int place = first_pixel(wanted);
        solid |= sample_pixel(map, x + place % kBoardSide, y + place / kBoardSide) << place;
    }
    return solid;
}

struct ScalarSampler {
    Board operator()(int x, int y, Board wanted) const {
        return sample_one_by_one(map, x, y, wanted);
    }

    const Sampling& map;
};

constexpr int kSourceSide = 16;
constexpr int kPlaceBits = 12;  // of fraction, in a 16-bit place
constexpr int kFineBits = 8;    // more, which the slopes keep apart
// Added to every place, so that none is too small. Rounding takes under one unit from the first
// pixel's place and under one from an offset, which also loses up to 14/256 in its slopes.
constexpr int kSlack = 2;
constexpr int kSureBits = (1 << kPlaceBits) - kSlack;  // a place with none of these set is unsure

// How a place changes from pixel to pixel. The offset of pixel (x, y), modulo 2^16, is
// x * per_x + y * per_y + ((x * fine_x + y * fine_y) >> kFineBits).
struct Slopes {
    std::uint16_t per_x, per_y, fine_x, fine_y;
};

// 16 rows, in two halves of 8, of the 16 columns that start `shift` pixels into `left`.
struct Source {
    const Word *left[2], *right[2];
    int shift;
    int rows_above;  // by which it starts above the mask. Its rows are those from the mask's top.
};

struct Looked {
    Board solid, unsure;
};

template <class Isa>
class VectorSampler {
  public:
    explicit VectorSampler(const Sampling& map)
        : map_(map),
          mask_(*map.mask),
          side_(side_for(map)),
          lookup_(slopes_of(map.u, map.u_shift), slopes_of(map.v, map.v_shift)) {}

    Board operator()(int x, int y, Board wanted) const {
        return side_ == kBoardSide ? look_up<kBoardSide>(x, y, wanted)
                                   : look_up_shrunk(x, y, wanted);
    }

  private:
    // The side of the largest square that surely maps into one source: 8, 4, or 0 for neither.
    static int side_for(const Sampling& map) {
        const auto fits = [](const Ramp& ramp, int shift, int steps) {
            const std::int64_t per_step = (ramp.per_x < 0 ? -ramp.per_x : ramp.per_x) +
                                          (ramp.per_y < 0 ? -ramp.per_y : ramp.per_y);
            // The first pixel may be almost one into the source, and 1 / 16 is left for the slack.
            return shift >= kPlaceBits + kFineBits &&
                   (per_step * steps >> (shift - 4)) < 16 * (kSourceSide - 1) - 1;
        };
        if (fits(map.u, map.u_shift, 7) & fits(map.v, map.v_shift, 7)) return 8;
        return fits(map.u, map.u_shift, 3) && fits(map.v, map.v_shift, 3) ? 4 : 0;
    }

    static Slopes slopes_of(const Ramp& ramp, int shift) {
        const int drop = shift > kPlaceBits + kFineBits ? shift - kPlaceBits - kFineBits : 0;
        const std::int64_t x = ramp.per_x >> drop, y = ramp.per_y >> drop;
        const auto low = [](std::int64_t value) { return static_cast<std::uint16_t>(value); };
        return {low(x >> kFineBits), low(y >> kFineBits), low(x & 0xFF), low(y & 0xFF)};
    }

    struct Start {
        std::int64_t source;  // the least mask coordinate of a square
        std::uint16_t place;  // of the square's first pixel
    };

    template <int side>
    static Start start_of(const Ramp& ramp, int shift, int x, int y) {
        const std::int64_t first = ramp_at(ramp, x, y);
        const std::int64_t back =
            (ramp.per_x < 0 ? ramp.per_x : 0) + (ramp.per_y < 0 ? ramp.per_y : 0);
        const std::int64_t source = (first + (side - 1) * back) >> shift;
        const std::int64_t place = (first >> (shift - kPlaceBits)) - source * (1 << kPlaceBits);
        return {source, static_cast<std::uint16_t>(place + kSlack)};
    }

    Source source_at(std::int64_t x, std::int64_t y) const {
        // With masks and not conditions, which compilers turn into branches that go either way.
        const auto strip = [this](std::int64_t index) {
            const bool inside =
                static_cast<std::uint64_t>(index) < static_cast<std::uint64_t>(mask_.strips);
            const Word* const choices[] = {clear_strip, mask_.words};
            return choices[inside] + (index * mask_.stride & -std::int64_t{inside});
        };
        const auto not_negative = [](std::int64_t value) { return value & ~(value >> 63); };
        const auto clamp = [&](std::int64_t value, std::int64_t most) {
            return most - not_negative(most - not_negative(value));
        };
        // A half that starts past the last row is read from the padding.
        const int height = mask_.stride - kBlockRows;
        const std::int64_t top = clamp(y, height), middle = clamp(top + kBlockRows, height);
        const Word *const left = strip(x >> 6), *const right = strip((x >> 6) + 1);
        return {{left + top, left + middle},
                {right + top, right + middle},
                static_cast<int>(x & 63),
                static_cast<int>(clamp(-y, kSourceSide))};
    }

    // `wanted` lies in the board's first `side` rows and columns.
    template <int side>
    Board look_up(int x, int y, Board wanted) const {
        const Start u = start_of<side>(map_.u, map_.u_shift, x, y),
                    v = start_of<side>(map_.v, map_.v_shift, x, y);
        const Looked looked = lookup_(source_at(u.source, v.source), u.place, v.place);
        const Board unsure = looked.unsure & wanted, solid = looked.solid & wanted;
        return unsure ? (solid & ~unsure) | sample_one_by_one(map_, x, y, unsure) : solid;
    }

    HITMASK_NOINLINE Board look_up_shrunk(int x, int y, Board wanted) const {
        if (!side_) return sample_one_by_one(map_, x, y, wanted);
        Board solid = 0;
        for (int quarter = 0; quarter < 4; ++quarter) {
            const int dx = quarter % 2 * 4, dy = quarter / 2 * 4, place = dy * kBoardSide + dx;
            const Board part = wanted >> place & board_corner(4, 4);
            if (part) solid |= look_up<4>(x + dx, y + dy, part) << place;
        }
        return solid;
    }

    const Sampling& map_;
    const MaskData& mask_;
    const int side_;
    const typename Isa::BoardLookup lookup_;
};

template <class Sampler>
void sample(SampledAt from, int columns, int rows, Board* boards) {
    assert(!from.sampling->conservative);
    const Sampler sampler{*from.sampling};
    for (int row = 0; row < rows; ++row) {
        for (int column = 0; column < columns; ++column, ++boards) {
            if (*boards)
                *boards = sampler(from.x + column * kBoardSide, from.y + row * kBoardSide, *boards);
        }
    }
}

template <class Sampler>
HITMASK_NOINLINE WindowPixel search_spans(const SampledPair& pair, const Spans& spans) {
    const auto [a, b, width, height] = pair;
    const Sampler first{*a.sampling}, second{*b.sampling};
    for (unsigned bands = spans.bands; bands; bands &= bands - 1) {
        const int band = first_pixel(bands), y = band * kBoardSide, last = spans.last[band];
        for (int x = spans.first[band]; x <= last; x += kBoardSide) {
            const Board own = first(a.x + x, a.y + y, board_corner(last + 1 - x, height - y));
            if (const Board shared = own ? second(b.x + x, b.y + y, own) : 0) {
                return {x + first_pixel(shared) % kBoardSide, y + first_pixel(shared) / kBoardSide};
            }
        }
    }
    return {-1, 0};
}

template <class Sampler>
WindowPixel shared_sample(const SampledPair& pair) {
    const auto [a, b, width, height] = pair;
    // Blobs are likeliest to meet in the middle.
    if (sample_pixel(*a.sampling, a.x + width / 2, a.y + height / 2) &
        sample_pixel(*b.sampling, b.x + width / 2, b.y + height / 2))
        return {width / 2, height / 2};
    Spans spans;
    find_spans(pair, spans);
    return spans.bands ? search_spans<Sampler>(pair, spans) : WindowPixel{-1, 0};
}

// Each stage is a pass over the pairs that are still open, with no branch on what it finds.
template <class Sampler>
void pairs_overlap(const SampledPair* pairs, int count, bool* overlap) {
    assert(count <= kMostPairs);
    int open[kMostPairs], left = 0;
    const auto pass = [&](auto stays_open) {
        const int before = left;
        left = 0;
        for (int k = 0; k < before; ++k) {
            const int i = open[left] = open[k];
            left += stays_open(i);
        }
    };
    Spans spans[kMostPairs];
    for (; left < count; ++left) open[left] = left;
    pass([&](int i) { return !(overlap[i] = probes_meet(pairs[i])); });
    pass([&](int i) {
        find_spans(pairs[i], spans[i]);
        return spans[i].bands != 0;
    });
    pass([&](int i) { return overlap[i] = search_spans<Sampler>(pairs[i], spans[i]).x >= 0; });
}

}  // namespace
}  // namespace hitmask
