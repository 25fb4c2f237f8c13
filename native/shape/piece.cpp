#include "shape/piece.hpp"

#include "base/interrupt.hpp"

namespace hitmask {
namespace {

// Reads a window within both boxes, from its middle row, where blobs are likeliest to meet.
// `costly` is read only under the solid pixels of `cheap`.
std::optional<Point> scan(const Piece& cheap, const Piece& costly, const Box& window) {
    for (Coord x = window.left; x < window.right; x += kWordBits) {
        const Word columns = pixel_range(0, window.right - x);
        const RowReader first(cheap, x), second(costly, x);
        Coord y = window.middle().y;
        for (Coord rows = window.height(); rows; --rows) {
            if (const Word shared = second(y, first(y, columns))) {
                return Point{x + first_pixel(shared), y};
            }
            if (++y == window.bottom) y = window.top;
        }
    }
    return std::nullopt;
}

// Sampling costs by the pixel, so the window is halved until it is small or one side is clear.
std::optional<Point> search(const Piece& other, const Piece& sampled, Box window,
                            InterruptCheck& interrupt) {
    constexpr Coord kSmallArea = 128;
    const Point middle = window.middle();
    if (other.contains(middle) && sampled.contains(middle)) return middle;
    if (window.area() <= kSmallArea) return scan(other, sampled, window);
    window = other.bounds_in(window);
    if (window.empty() || !sampled.may_touch(window)) return std::nullopt;
    if (window.area() <= kSmallArea) return scan(other, sampled, window);
    interrupt.poll(kSmallArea);
    const auto [first, second] = window.halves();
    if (const auto found = search(other, sampled, first, interrupt)) return found;
    return search(other, sampled, second, interrupt);
}

}  // namespace

bool Piece::contains(Point pixel) const {
    if (!box.contains(pixel)) return false;
    if (sampler) return sampler->contains(pixel - origin);
    return is_solid() || view().contains(pixel - origin);
}

bool Piece::may_touch(const Box& window) const {
    const Box inside = window & box;
    if (inside.empty()) return false;
    if (sampler) return sampler->may_touch(inside - origin);
    return is_solid() || view().any_in(inside - origin);
}

Box Piece::bounds_in(const Box& window) const {
    if (mask || tile) return view().bounds_in((window & box) - origin) + origin;
    const Box inside = window & box;
    const bool one_pixel = inside == Box::of(inside.corner());
    return (one_pixel ? contains(inside.corner()) : may_touch(inside)) ? inside : Box{};
}

Box Piece::row_around(Point pixel) const {
    assert(contains(pixel));
    if (sampler) return Box::of(pixel);
    if (is_solid()) return box;
    const View pixels = view();
    const Point local = pixel - origin;
    return Box{pixels.previous(local, false) + 1, local.y, pixels.next(local, false), local.y + 1} +
           origin;
}

Box Piece::column_around(Point pixel) const {
    assert(contains(pixel));
    if (sampler) return Box::of(pixel);
    if (is_solid()) return box;
    const Point local = pixel - origin;
    const Word* const rows = view().strip(strip_of(local.x));
    const Word column = Word{1} << place_of(local.x);
    Coord top = local.y, bottom = local.y + 1;
    while (top > box.top - origin.y && (rows[top - 1] & column)) --top;
    while (bottom < box.bottom - origin.y && (rows[bottom] & column)) ++bottom;
    return Box{local.x, top, local.x + 1, bottom} + origin;
}

void Piece::paint(Bitmap& target, Point corner) const {
    if (sampler) return sampler->paint(target, origin - corner);
    if (is_solid()) return target.fill(box - corner);
    target.paint(view(), origin - corner);
}

std::optional<Point> shared_pixel(const Piece& a, const Piece& b) {
    const Box window = a.box & b.box;
    if (window.empty()) return std::nullopt;
    if (!a.sampler && !b.sampler) return scan(a, b, window);
    InterruptCheck interrupt;
    return a.sampler ? search(b, a, window, interrupt) : search(a, b, window, interrupt);
}

}  // namespace hitmask
