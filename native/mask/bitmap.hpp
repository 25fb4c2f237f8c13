// Pixels that are solid or clear, stored in strips of words. kernels/kernel.hpp draws the layout.
#pragma once

#include <optional>
#include <vector>

#include "base/limits.hpp"

namespace hitmask {

inline Coord strip_of(Coord x) { return x >> 6; }
inline int place_of(Coord x) { return static_cast<int>(x & 63); }
inline int boards_in(Coord pixels) {
    return static_cast<int>((pixels + kBoardSide - 1) / kBoardSide);
}

// The 64 columns that start at any x, read a row at a time.
struct ShiftedStrip {
    const Word *left, *right;
    int shift;

    Word operator[](Coord y) const { return straddle(left[y], right[y], shift); }
};

// Borrowed pixels. Everything outside them counts as clear.
struct View {
    const Word* words = nullptr;
    Coord width = 0, height = 0, stride = 0;

    Box box() const { return {0, 0, width, height}; }
    Coord strips() const { return strip_of(width + kWordBits - 1); }
    const Word* strip(Coord index) const {
        const bool inside =
            static_cast<std::uint64_t>(index) < static_cast<std::uint64_t>(strips());
        return inside ? words + index * stride : clear_strip;
    }
    ShiftedStrip shifted(Coord x) const {
        return {strip(strip_of(x)), strip(strip_of(x) + 1), place_of(x)};
    }

    bool contains(Point pixel) const {
        const bool inside =
            (static_cast<std::uint64_t>(pixel.x) < static_cast<std::uint64_t>(width)) &
            (static_cast<std::uint64_t>(pixel.y) < static_cast<std::uint64_t>(height));
        return inside && (words[strip_of(pixel.x) * stride + pixel.y] >> place_of(pixel.x) & 1);
    }

    bool any_in(Box window) const;
    // The tight box around the solid pixels of a window.
    Box bounds_in(Box window) const;

    // The first x at or after `from`, within its row, whose pixel is `solid` or not; else `width`.
    Coord next(Point from, bool solid) const;
    // The last such x at or before `from`; else -1.
    Coord previous(Point from, bool solid) const;
    // The solid pixel that is nearest to any point. `bounds` holds them all, and is not empty.
    std::optional<Point> nearest(Point to, const Box& bounds) const;

    // Calls visit(begin, end) for each unbroken run of solid pixels in a row, from the left.
    template <class Visit>
    void runs(Coord y, Visit visit) const {
        for (Coord begin = next({0, y}, true); begin < width;) {
            const Coord end = next({begin, y}, false);
            visit(begin, end);
            begin = next({end, y}, true);
        }
    }
};

// Calls visit(strip, columns) for each strip under a box, with a word that is
// solid in the columns of the box. Stops if that returns true.
template <class Visit>
bool each_strip(const Box& box, Visit visit) {
    assert(!box.empty());
    for (Coord strip = strip_of(box.left); strip <= strip_of(box.right - 1); ++strip) {
        const Coord x = strip * kWordBits;
        if (visit(strip, pixel_range(box.left - x, box.right - x))) return true;
    }
    return false;
}

// Pixels that can be drawn on. Its padding, and the bits past its width, stay clear.
class Bitmap {
  public:
    Bitmap() = default;
    // All clear. The caller has checked the size.
    Bitmap(Coord width, Coord height);

    Coord width() const { return width_; }
    Coord height() const { return height_; }
    Coord stride() const { return height_ + kBlockRows; }
    Box box() const { return {0, 0, width_, height_}; }
    View view() const { return {words_.data(), width_, height_, stride()}; }
    const std::vector<Word>& words() const { return words_; }
    Word* strip(Coord index) { return words_.data() + index * stride(); }

    void set(Point pixel) {
        assert(box().contains(pixel));
        strip(strip_of(pixel.x))[pixel.y] |= Word{1} << place_of(pixel.x);
    }
    void fill(Box window);
    void invert();
    // Adds the solid pixels of `source`, with its top-left at `at`. Clips at the edges.
    void paint(const View& source, Point at);

    // Replaces each word by operation(own, other's). Two clear pixels must give a clear one.
    template <class Operation>
    void combine(const Bitmap& other, Operation operation) {
        assert(box() == other.box());
        std::transform(words_.begin(), words_.end(), other.words_.begin(), words_.begin(),
                       operation);
    }

  private:
    Coord width_ = 0, height_ = 0;
    std::vector<Word> words_;
};

std::uint64_t hash_words(const Word* words, std::size_t count);

// A copy of a window, which may stick out.
Bitmap crop(const View& source, const Box& window);
// What is solid both in a window of `a` and in the same window of `b`, which starts at `in_b`. One
// of the two must be clear to the right of the window.
Bitmap intersect(const View& a, const Box& window, const View& b, Point in_b);

}  // namespace hitmask
