// A piece is borrowed pixels in world coordinates. Every shape is made of pieces, so
// the test of two pieces is the one pair test behind sprites, terrain, worlds and batches.
#pragma once

#include <optional>

#include "mask/mask.hpp"
#include "shape/sampler.hpp"

namespace hitmask {

constexpr Coord kTileSide = kWordBits;  // a tile of terrain is one word wide, and square

// At most one of the pointers is set. With none, the box is solid throughout.
struct Piece {
    Box box;       // no solid pixel lies outside it
    Point origin;  // of the mask, tile or sampler
    const Mask* mask = nullptr;
    const Word* tile = nullptr;
    const Sampler* sampler = nullptr;

    static Piece solid(const Box& box) { return {box, {}}; }
    static Piece of(const Mask& mask, Point at) { return {mask.bounds() + at, at, &mask}; }
    static Piece of(const Sampler& sampler, const Box& reach) {
        return {reach, reach.corner(), nullptr, nullptr, &sampler};
    }

    Piece operator+(Point by) const { return {box + by, origin + by, mask, tile, sampler}; }

    bool is_solid() const { return !mask && !tile && !sampler; }
    bool contains(Point pixel) const;
    // False only if the window is clear. Exact, except for a sampler.
    bool may_touch(const Box& window) const;
    // A box around the solid pixels of a window. Tight, except for a sampler in more than a pixel.
    Box bounds_in(const Box& window) const;
    // Solid boxes around a solid pixel: its run in the row, or in the column, or more if known.
    Box row_around(Point pixel) const;
    Box column_around(Point pixel) const;
    // Adds the pixels to a bitmap whose top-left is at `corner` in the world.
    void paint(Bitmap& target, Point corner) const;

    View view() const { return mask ? mask->view() : View{tile, kTileSide, kTileSide, kTileSide}; }
};

// Reads the 64 columns of a piece that start at x, in rows within its box.
class RowReader {
  public:
    RowReader(const Piece& piece, Coord x)
        : sampler_(piece.sampler), x_(x - piece.origin.x), top_(piece.origin.y) {
        if (piece.mask || piece.tile) shifted_ = piece.view().shifted(x_);
    }

    // Those of the pixels `wanted` that are solid.
    Word operator()(Coord y, Word wanted) const {
        if (shifted_.left) return shifted_[y - top_] & wanted;
        return sampler_ && wanted ? sampler_->row({x_, y - top_}, wanted) : wanted;
    }

  private:
    ShiftedStrip shifted_{};
    const Sampler* sampler_;
    Coord x_, top_;
};

// For Ctrl-C: about the most that one test of it takes.
inline std::int64_t work_of_test(const Piece& piece) {
    return 32 + piece.box.area() / (piece.sampler ? 2 : kWordBits);
}

// What the kernels need to sample a window within the boxes.
inline SampledAt sampled_at(const Piece& piece, Point corner) {
    const Point from = corner - piece.origin;
    return {&piece.sampler->sampling(), static_cast<int>(from.x), static_cast<int>(from.y)};
}
inline SampledPair sampled_pair(const Piece& a, const Piece& b, const Box& window) {
    return {sampled_at(a, window.corner()), sampled_at(b, window.corner()),
            static_cast<int>(window.width()), static_cast<int>(window.height())};
}
// Whether it is quickest to sample all of it.
inline bool has_few_boards(const Box& window) {
    return (window.width() <= kWordBits) & (window.height() <= kWordBits) &&
           boards_in(window.width()) * boards_in(window.height()) <= kernel->few_boards;
}

// Some pixel that is solid in both.
std::optional<Point> shared_pixel(const Piece& a, const Piece& b);

// Calls visit(pixel) for each pixel of a window that is solid in both. Stops if that returns true.
template <class Visit>
bool each_shared_pixel(const Piece& a, const Piece& b, Box window, Visit visit) {
    window = window & a.box & b.box;
    for (Coord x = window.left; x < window.right; x += kWordBits) {
        const Word columns = pixel_range(0, window.right - x);
        const RowReader first(a, x), second(b, x);
        for (Coord y = window.top; y < window.bottom; ++y) {
            for (Word rest = second(y, first(y, columns)); rest; rest = without_first_pixel(rest)) {
                if (visit(Point{x + first_pixel(rest), y})) return true;
            }
        }
    }
    return false;
}

// Whether they share a pixel once `a` is moved by an offset.
inline bool overlaps(const Piece& a, const Piece& b, Point by = {}) {
    const Point origin = a.origin + by;
    if (a.mask && b.mask) return a.mask->overlaps(*b.mask, b.origin - origin);
    const Box window = (a.box + by) & b.box;
    if (window.empty()) return false;
    if (!a.mask || !b.tile) return shared_pixel(a + by, b).has_value();
    const ShiftedStrip shifted = a.mask->view().shifted(b.origin.x - origin.x);
    const Coord row = window.top - origin.y;
    return kernel->strips_overlap({b.tile + (window.top - b.origin.y), shifted.left + row,
                                   shifted.right + row, shifted.shift,
                                   static_cast<int>(window.height())});
}

}  // namespace hitmask
