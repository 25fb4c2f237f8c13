// The kernels' loops, written once. An instruction set supplies a type `Isa` with:
//
//     Block                         kBlockRows rows of one strip
//     shared(a, left, right, n)     a & straddle(left, right, n), row by row
//     shared(a, b, dx)              a & slide(b, dx), row by row
//     either(a, b)                  a | b
//     any(block), PixelCounter      whether it has a solid pixel; a running count of them
//     moments(strip, rows)          as in Kernel
//     pack(bytes, step, threshold)  a word from 64 bytes
//     Sampler, kFewBoards           as in sampling.hpp and Kernel
//
// Everything here has internal linkage, and uses nothing inline from the standard library, so no
// AVX2 instruction can leak into code that runs on other CPUs.
#pragma once

#include "kernel.hpp"
#include "painting.hpp"
#include "sampling.hpp"

namespace hitmask {
namespace {

inline int lesser(int a, int b) { return a < b ? a : b; }
inline int greater(int a, int b) { return a > b ? a : b; }

// The separating axis test on two 8-DOPs. It has one branch, as the outcome is hard to predict.
inline bool apart(const Octagon& a, const Octagon& b, int dx, int dy) {
    const int offset[4] = {dx, dy, dx + dy, dx - dy};
    int slack = 0;
    for (int axis = 0; axis < 4; ++axis) {
        slack |= (b.high[axis] + offset[axis] - a.low[axis]) |
                 (a.high[axis] - offset[axis] - b.low[axis]);
    }
    return slack < 0;
}

inline StripPair strip_pair(const MaskData& a, const MaskData& b, int dx, int dy, int strip) {
    const int left = strip + (-dx >> 6), right = left + 1;
    const int top = greater(a.spans[strip].top, lesser(b.spans[left].top, b.spans[right].top) + dy);
    const int bottom =
        lesser(a.spans[strip].bottom, greater(b.spans[left].bottom, b.spans[right].bottom) + dy);
    if (top >= bottom) return {};
    return {a.words + strip * a.stride + top,
            left < 0 ? clear_strip : b.words + left * b.stride + (top - dy),
            right < b.strips ? b.words + right * b.stride + (top - dy) : clear_strip, -dx & 63,
            bottom - top};
}

// The strips of a that hold the columns where both have solid pixels.
struct StripRange {
    int first, last;
};

inline StripRange shared_strips(const MaskData& a, const MaskData& b, int dx) {
    return {greater(a.extent.low[0], b.extent.low[0] + dx) >> 6,
            lesser(a.extent.high[0], b.extent.high[0] + dx) >> 6};
}

template <class Isa>
auto shared_block(const StripPair& pair, int row) {
    return Isa::shared(pair.own + row, pair.left + row, pair.right + row, pair.shift);
}

// Two pictures of one strip each, as most sprites are. Among small sprites a mispredicted
// branch costs more than reading them whole, so several blocks are read at a time, needed or
// not. A block past the end of a picture is read from its padding.
template <class Isa>
class SingleStrips {
  public:
    static bool suits(const MaskData& a, const MaskData& b, int dx) {
        return a.strips == 1 && b.strips == 1 && static_cast<unsigned>(dx + 63) < 127;
    }

    SingleStrips(const MaskData& a, const MaskData& b, int dx, int dy)
        : a_(a.words),
          b_(b.words),
          a_end_(a.stride - kBlockRows),
          b_end_(b.stride - kBlockRows),
          dx_(dx),
          dy_(dy),
          row_(greater(a.extent.low[1], b.extent.low[1] + dy)),
          last_(lesser(a.extent.high[1], b.extent.high[1] + dy)) {}

    bool finished() const { return row_ > last_; }
    bool is_short() const { return lesser(a_end_, b_end_) <= 2 * kBlockRows; }
    auto next() {
        const Word *own = a_ + lesser(row_, a_end_), *other = b_ + lesser(row_ - dy_, b_end_);
        row_ += kBlockRows;
        return Isa::shared(own, other, dx_);
    }

  private:
    const Word *a_, *b_;
    int a_end_, b_end_, dx_, dy_, row_, last_;
};

template <class Isa>
bool single_strips_overlap(SingleStrips<Isa> rows) {
    bool found;
    do {
        found = Isa::any(Isa::either(rows.next(), rows.next()));
        if (rows.is_short()) break;
        found |= Isa::any(Isa::either(rows.next(), rows.next()));
    } while (!(rows.finished() | found));
    return found;
}

// For so few rows, scalar popcounts beat a vector's horizontal sum. It may read a few rows past the
// last, which are clear in one picture or the other.
inline std::int64_t small_area(const MaskData& a, const MaskData& b, int dx, int dy) {
    constexpr int kRows = 4;
    const int last = lesser(a.extent.high[1], b.extent.high[1] + dy);
    std::int64_t total = 0;
    for (std::ptrdiff_t y = greater(a.extent.low[1], b.extent.low[1] + dy); y <= last; y += kRows) {
        const Word *own = a.words + y, *other = b.words + (y - dy);
        for (int i = 0; i < kRows; ++i) total += count_pixels(own[i] & slide(other[i], dx));
    }
    return total;
}

template <class Isa>
HITMASK_NOINLINE bool wide_overlaps(const MaskData& a, const MaskData& b, int dx, int dy) {
    if (apart(a.extent, b.extent, dx, dy)) return false;
    const StripRange strips = shared_strips(a, b, dx);
    // Sprites are mostly blobs, which meet in the middle of what they share, if at all.
    for (int strip = strips.first; strip <= strips.last; ++strip) {
        const StripPair pair = strip_pair(a, b, dx, dy, strip);
        if (pair.rows <= 0) continue;
        if (Isa::any(shared_block<Isa>(pair, greater(pair.rows - kBlockRows, 0) / 2))) return true;
    }
    for (int strip = strips.first; strip <= strips.last; ++strip) {
        const StripPair pair = strip_pair(a, b, dx, dy, strip);
        for (int row = 0; row < pair.rows; row += kBlockRows) {
            if (Isa::any(shared_block<Isa>(pair, row))) return true;
        }
    }
    return false;
}

template <class Isa>
HITMASK_NOINLINE std::int64_t wide_area(const MaskData& a, const MaskData& b, int dx, int dy) {
    if (apart(a.extent, b.extent, dx, dy)) return 0;
    const StripRange strips = shared_strips(a, b, dx);
    typename Isa::PixelCounter counter;
    for (int strip = strips.first; strip <= strips.last; ++strip) {
        const StripPair pair = strip_pair(a, b, dx, dy, strip);
        for (int row = 0; row < pair.rows; row += kBlockRows) {
            counter.add(shared_block<Isa>(pair, row));
            if (a.stride < 256) continue;
            // Large masks are seldom in the cache, and the next strip will need much the same rows.
            prefetch(pair.own + row, a.stride * int{sizeof(Word)});
            prefetch(pair.right + row, b.stride * int{sizeof(Word)});
        }
    }
    return counter.total();
}

template <class Isa>
bool overlaps(const MaskData& a, const MaskData& b, int dx, int dy) {
    if (SingleStrips<Isa>::suits(a, b, dx)) return single_strips_overlap<Isa>({a, b, dx, dy});
    return wide_overlaps<Isa>(a, b, dx, dy);
}

template <class Isa>
std::int64_t overlap_area(const MaskData& a, const MaskData& b, int dx, int dy) {
    const bool few = SingleStrips<Isa>::suits(a, b, dx) && a.stride <= kWordBits + kBlockRows;
    return few ? small_area(a, b, dx, dy) : wide_area<Isa>(a, b, dx, dy);
}

// Reads from the bottom up, as a sprite mostly meets terrain with its feet. The top block may
// repeat rows of the one below it.
template <class Isa>
bool strips_overlap(const StripPair& pair) {
    if (pair.rows < kBlockRows) {
        Word seen = 0;
        for (int y = 0; y < pair.rows; ++y) {
            seen |= pair.own[y] & straddle(pair.left[y], pair.right[y], pair.shift);
        }
        return seen != 0;
    }
    for (int row = pair.rows - kBlockRows; row > 0; row -= kBlockRows) {
        if (Isa::any(shared_block<Isa>(pair, row))) return true;
    }
    return Isa::any(shared_block<Isa>(pair, 0));
}

inline std::int64_t count(const Word* words, std::size_t size) {
    std::int64_t total = 0;
    for (std::size_t i = 0; i < size; ++i) total += count_pixels(words[i]);
    return total;
}

// The sum of the solid pixels' places, one binary digit at a time: the first pattern picks the
// places with 1 in their lowest digit, the next those with 1 in their second, and so on.
inline int sum_of_places(Word word) {
    return count_pixels(word & 0xAAAAAAAAAAAAAAAA) + 2 * count_pixels(word & 0xCCCCCCCCCCCCCCCC) +
           4 * count_pixels(word & 0xF0F0F0F0F0F0F0F0) +
           8 * count_pixels(word & 0xFF00FF00FF00FF00) +
           16 * count_pixels(word & 0xFFFF0000FFFF0000) + 32 * count_pixels(word >> 32);
}

inline Moments moments_one_by_one(const Word* strip, std::size_t rows) {
    Moments sums{};
    for (std::size_t row = 0; row < rows; ++row) {
        const int solid = count_pixels(strip[row]);
        sums.count += solid;
        sums.x += sum_of_places(strip[row]);
        sums.y += solid * static_cast<std::int64_t>(row);
    }
    return sums;
}

// The scalar loop, for the values of `step` that an instruction set has no vector load for.
inline Word pack_one_by_one(const std::uint8_t* bytes, std::ptrdiff_t step, int threshold) {
    Word word = 0;
    for (int x = 0; x < kWordBits; ++x) word |= Word{bytes[x * step] > threshold} << x;
    return word;
}

template <class Isa>
void pack(const std::uint8_t* bytes, std::ptrdiff_t step, std::uint8_t threshold, Word* out,
          std::ptrdiff_t stride, std::size_t words) {
    for (std::ptrdiff_t i = 0; i < static_cast<std::ptrdiff_t>(words); ++i) {
        out[i * stride] = Isa::pack(bytes + i * kWordBits * step, step, threshold);
    }
}

template <class Isa>
constexpr Kernel make_kernel(const char* name) {
    return {name,
            overlaps<Isa>,
            overlap_area<Isa>,
            strips_overlap<Isa>,
            count,
            Isa::moments,
            pack<Isa>,
            sample<typename Isa::Sampler>,
            shared_sample<typename Isa::Sampler>,
            pairs_overlap<typename Isa::Sampler>,
            Isa::kFewBoards,
            sample_colors,
            blend_rows<typename Isa::RunBlender>,
            blend_all<typename Isa::RunBlender>};
}

}  // namespace
}  // namespace hitmask
