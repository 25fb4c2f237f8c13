#include "mask/bitmap.hpp"

namespace hitmask {

bool View::any_in(Box window) const {
    window = window & box();
    return !window.empty() && each_strip(window, [&](Coord index, Word columns) {
        const Word* rows = words + index * stride;
        Word seen = 0;
        for (Coord y = window.top; y < window.bottom; ++y) seen |= rows[y];
        return (seen & columns) != 0;
    });
}

Box View::bounds_in(Box window) const {
    window = window & box();
    Box bounds;
    if (window.empty()) return bounds;
    each_strip(window, [&](Coord index, Word columns) {
        const Word* rows = words + index * stride;
        Word seen = 0;
        for (Coord y = window.top; y < window.bottom; ++y) seen |= rows[y];
        if (!(seen &= columns)) return false;
        Coord top = window.top, bottom = window.bottom;
        while (!(rows[top] & columns)) ++top;
        while (!(rows[bottom - 1] & columns)) --bottom;
        const Coord x = index * kWordBits;
        bounds = bounds | Box{x + first_pixel(seen), top, x + last_pixel(seen) + 1, bottom};
        return false;
    });
    return bounds;
}

Coord View::next(Point from, bool solid) const {
    assert(from.x >= 0 && 0 <= from.y && from.y < height);
    const Word flip = solid ? 0 : kSolidWord;
    Word ahead = kSolidWord << place_of(from.x);
    for (Coord index = strip_of(from.x); index < strips(); ++index, ahead = kSolidWord) {
        const Word found = (words[index * stride + from.y] ^ flip) & ahead;
        if (found) return index * kWordBits + first_pixel(found);
    }
    return width;
}

Coord View::previous(Point from, bool solid) const {
    assert(box().contains(from));
    const Word flip = solid ? 0 : kSolidWord;
    Word behind = kSolidWord >> (63 - place_of(from.x));
    for (Coord index = strip_of(from.x); index >= 0; --index, behind = kSolidWord) {
        const Word found = (words[index * stride + from.y] ^ flip) & behind;
        if (found) return index * kWordBits + last_pixel(found);
    }
    return -1;
}

std::optional<Point> View::nearest(Point to, const Box& bounds) const {
    if (contains(to)) return to;
    const Point inside{std::clamp(to.x, bounds.left, bounds.right - 1),
                       std::clamp(to.y, bounds.top, bounds.bottom - 1)};
    const Point gap{inside.x - to.x, std::abs(inside.y - to.y)};
    std::optional<Point> best;
    std::uint64_t least = UINT64_MAX;
    // Row by row outwards, until the rows alone are further away than the best.
    for (Coord rows = 0; rows < bounds.height() && (gap + Point{0, rows}).length_squared() < least;
         ++rows) {
        for (const Coord y : {inside.y - rows, inside.y + rows}) {
            if (y < bounds.top || y >= bounds.bottom) continue;
            const Point from{inside.x, y};
            for (const Coord x : {previous(from, true), next(from, true)}) {
                const std::uint64_t distance = (Point{x, y} - to).length_squared();
                if (x < 0 || x == width || distance >= least) continue;
                least = distance;
                best = {x, y};
            }
        }
    }
    return best;
}

Bitmap::Bitmap(Coord width, Coord height) : width_(width), height_(height) {
    assert(width >= 0 && height >= 0);
    words_.resize(static_cast<std::size_t>(view().strips() * stride()));
}

void Bitmap::fill(Box window) {
    window = window & box();
    if (window.empty()) return;
    each_strip(window, [&](Coord index, Word columns) {
        Word* rows = strip(index);
        for (Coord y = window.top; y < window.bottom; ++y) rows[y] |= columns;
        return false;
    });
}

void Bitmap::invert() {
    if (box().empty()) return;
    each_strip(box(), [&](Coord index, Word columns) {
        Word* rows = strip(index);
        for (Coord y = 0, end = height_; y < end; ++y) rows[y] ^= columns;
        return false;
    });
}

void Bitmap::paint(const View& source, Point at) {
    const Box window = (source.box() + at) & box();
    if (window.empty()) return;
    each_strip(window, [&](Coord index, Word columns) {
        const ShiftedStrip shifted = source.shifted(index * kWordBits - at.x);
        Word* rows = strip(index) + window.top;
        const Coord first = window.top - at.y, count = window.height();
        for (Coord y = 0; y < count; ++y) rows[y] |= shifted[first + y] & columns;
        return false;
    });
}

std::uint64_t hash_words(const Word* words, std::size_t count) {
    std::uint64_t hash = 0;
    for (std::size_t i = 0; i < count; ++i) {
        hash = ((hash >> 29) ^ hash ^ words[i]) * 0x9E3779B97F4A7C15;
    }
    return hash;
}

Bitmap crop(const View& source, const Box& window) {
    Bitmap cropped(window.width(), window.height());
    cropped.paint(source, Point{} - window.corner());
    return cropped;
}

Bitmap intersect(const View& a, const Box& window, const View& b, Point in_b) {
    assert(a.box().contains(window) && b.box().contains(window + (in_b - window.corner())));
    Bitmap both(window.width(), window.height());
    for (Coord x = 0; x < window.width(); x += kWordBits) {
        const ShiftedStrip own = a.shifted(window.left + x), other = b.shifted(in_b.x + x);
        Word* const rows = both.strip(strip_of(x));
        for (Coord y = 0, end = window.height(), top = window.top; y < end; ++y) {
            rows[y] = own[top + y] & other[in_b.y + y];
        }
    }
    return both;
}

}  // namespace hitmask
