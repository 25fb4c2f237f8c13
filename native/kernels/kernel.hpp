// The loops over words that are compiled once for each instruction set, and the choice of one.
//
// A picture is cut into strips one word wide. Each strip's rows follow one another in memory,
// so one shift lines up a whole vector of rows:
//
//              strip 0   strip 1
//     row 0   [   0   ] [   s   ]       s is the stride: height + kBlockRows
//     row 1   [   1   ] [ s + 1 ]
//     ...
//     padding [ clear ] [ clear ]       so a block of rows may start just past the last
#pragma once

#include <cstddef>
#include <cstdint>

#include "word.hpp"

namespace hitmask {

constexpr int kBlockRows = 8;  // rows that a kernel reads at a time

// Stands in for the strips to the left and right of every picture. Never written.
constexpr int kClearRows = (1 << 16) + 2 * kBlockRows;
extern Word clear_strip[kClearRows];

// The rows of a strip that hold any solid pixel: from top up to bottom.
struct RowSpan {
    std::int32_t top, bottom;
};

// An empty range has these ends, so that it misses at every offset in reach.
constexpr std::int32_t kFar = 1 << 24;
constexpr RowSpan kNoRows{kFar, -kFar};

// An 8-DOP (discrete oriented polytope): the least and greatest x, y, x + y and x - y of the solid
// pixels.
struct Octagon {
    std::int32_t low[4], high[4];
};

// A mask as the kernels see it.
struct MaskData {
    Octagon extent;
    const Word* words;
    const RowSpan* spans;  // one for each strip, and an empty one before and after
    std::int32_t stride, strips;
};

// Rows of one strip (`own`), and the same rows of the two strips of another picture that it
// straddles.
struct StripPair {
    const Word *own, *left, *right;
    int shift, rows;
};

// The number of solid pixels in a strip, and the sums of their places and of their rows.
struct Moments {
    std::int64_t count, x, y;
};

// One coordinate as a linear function of a pixel's x and y, in fixed point.
struct Ramp {
    std::int64_t base, per_x, per_y;
};

static inline std::int64_t ramp_at(const Ramp& ramp, int x, int y) {
    return ramp.base + ramp.per_x * x + ramp.per_y * y;
}

// A posed mask: the map from the centre of a screen pixel back to the mask.
struct Sampling {
    const MaskData* mask;
    Ramp u, v;                      // the mask's x and y
    std::uint8_t u_shift, v_shift;  // their numbers of fraction bits
    bool conservative;              // for Cover::kAny, which the kernels do not sample
};

// The top-left of a window, in a posed mask's own screen pixels.
struct SampledAt {
    const Sampling* sampling;
    int x, y;
};

// A window of at most 64 by 64, in two posed masks.
struct SampledPair {
    SampledAt a, b;
    int width, height;
};
constexpr int kMostPairs = 288;  // that a kernel is given at a time

struct WindowPixel {
    int x, y;  // from the window's top-left; x is negative for none
};

constexpr int kPixelBytes = 4;  // of a pixel in colour
constexpr int kRunPixels = 8;   // that a kernel blends at a time

// Borrowed pixels in colour, which need not be aligned.
struct ColorRows {
    std::uint8_t* data;
    std::ptrdiff_t pitch;  // in bytes, from row to row
};

struct PixelFormat {
    std::uint8_t bytes[4];  // from the lowest: which holds red, green, blue, and alpha or nothing
    bool has_alpha;
    std::uint32_t key_bits = 0, key = 1;  // a pixel is clear if those bits of it equal the key
};

constexpr PixelFormat kRgba{{0, 1, 2, 3}, true};

// How to lay one picture over another. The colour key of the lower one plays no part.
struct Blend {
    PixelFormat over, under;
    std::uint8_t opacity;  // scales the alpha of the upper one
};

// A window of a picture in kRgba, and its top-left on a target.
struct Overlay {
    ColorRows over;
    std::uint8_t* under;
    int columns, rows;
};

constexpr int kMostBoards = 25;  // no kernel's few_boards is more

struct Kernel {
    const char* name;
    // With b's top-left at (dx, dy) in a. Both are within 2^17 of zero.
    bool (*overlaps)(const MaskData& a, const MaskData& b, int dx, int dy);
    std::int64_t (*overlap_area)(const MaskData& a, const MaskData& b, int dx, int dy);
    bool (*strips_overlap)(const StripPair& pair);  // reads only `rows` rows, so needs no padding
    std::int64_t (*count)(const Word* words, std::size_t size);
    Moments (*moments)(const Word* strip, std::size_t rows);  // may read its padding
    // Writes `words` words, `stride` apart, that say which bytes, `step` apart, pass `threshold`.
    void (*pack)(const std::uint8_t* bytes, std::ptrdiff_t step, std::uint8_t threshold, Word* out,
                 std::ptrdiff_t stride, std::size_t words);
    // Clears the pixels that are not solid, in a grid of boards that is stored row by row.
    void (*sample)(SampledAt from, int columns, int rows, Board* boards);
    // Some pixel that is solid in both.
    WindowPixel (*shared_sample)(const SampledPair& pair);
    // Whether there is one, for each of many pairs.
    void (*pairs_overlap)(const SampledPair* pairs, int count, bool* overlap);
    int few_boards;  // so few that sampling them all is quicker than ruling some out
    // For a window with a word of `solid` for each row: the colours that `art`, which has the
    // mask's size, has under at least those pixels. They must be solid in the posed mask.
    void (*sample_colors)(SampledAt from, ColorRows art, const Word* solid, int rows,
                          ColorRows out);
    // Changes only the pixels that are solid, but may read and write all of the window.
    void (*blend)(const Blend& blend, ColorRows over, ColorRows under, const Word* solid,
                  int columns, int rows);
    // Blends every pixel of each overlay, in order, on a target of that format and pitch.
    void (*blend_all)(const PixelFormat& format, const Overlay* overlays, std::size_t count,
                      std::ptrdiff_t pitch);
};

extern const Kernel portable_kernel, avx2_kernel, neon_kernel;

// The kernel in use, which starts as the portable one.
extern const Kernel* kernel;

// Those that this CPU runs, the fastest first, and null past the last.
const Kernel* available_kernel(std::size_t index);

}  // namespace hitmask
