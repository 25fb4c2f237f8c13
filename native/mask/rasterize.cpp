#include "mask/rasterize.hpp"

#include "base/interrupt.hpp"

namespace hitmask {
namespace {

// Exact for the values here, which are far below 2^52.
Coord whole_root(Coord value) { return static_cast<Coord>(std::sqrt(static_cast<double>(value))); }

// The first pixel whose centre is at or after a real coordinate.
Coord first_center_from(double coordinate) { return ceil_coord(coordinate - 0.5); }

// Adds everything within `radius` of `source`, whose top-left is at `at`. A disc is a stack of
// rows that widen towards its middle, so one copy of the source is smeared ever wider and painted
// at the height of each row.
void paint_grown(Bitmap& target, const View& source, Point at, Coord radius) {
    Bitmap smeared = crop(source, {-radius, 0, source.width + radius, source.height});
    Coord reach = 0;
    InterruptCheck interrupt;
    for (Coord dy = radius; dy >= 0; --dy) {
        for (const Coord wanted = whole_root(radius * radius - dy * dy); reach < wanted;) {
            const Coord by = std::min(wanted - reach, 2 * reach + 1);  // more would leave gaps
            const Bitmap before = smeared;
            smeared.paint(before.view(), {by, 0});
            smeared.paint(before.view(), {-by, 0});
            reach += by;
        }
        target.paint(smeared.view(), at + Point{-radius, dy});
        target.paint(smeared.view(), at + Point{-radius, -dy});
        interrupt.poll(smeared.box().area() / 16);
    }
}

}  // namespace

Bitmap rectangle(Coord width, Coord height) {
    Bitmap bitmap(width, height);
    bitmap.fill(bitmap.box());
    return bitmap;
}

Bitmap circle(Coord diameter) {
    Bitmap bitmap(diameter, diameter);
    for (Coord y = 0; y < diameter; ++y) {
        // In half pixels, the centres are whole.
        const Coord dy = 2 * y + 1 - diameter;
        const Coord margin = (diameter - whole_root(diameter * diameter - dy * dy)) / 2;
        bitmap.fill({margin, y, diameter - margin, y + 1});
    }
    return bitmap;
}

Bitmap polygon(const std::vector<Vec>& vertices) {
    Point size;
    for (const Vec& vertex : vertices) {
        size = {std::max(size.x, ceil_coord(vertex.x)), std::max(size.y, ceil_coord(vertex.y))};
    }
    check_size("the polygon", Box::at({}, size.x, size.y));
    Bitmap bitmap(size.x, size.y);

    // Mark where each edge crosses each row of centres: there, inside and outside swap.
    InterruptCheck interrupt;
    for (std::size_t i = 0; i < vertices.size(); ++i) {
        Vec from = vertices[i], to = vertices[(i + 1) % vertices.size()];
        if (from.y > to.y) std::swap(from, to);
        for (Coord y = first_center_from(from.y); y < first_center_from(to.y); ++y) {
            const double down = static_cast<double>(y) + 0.5 - from.y;
            const Coord x = std::max<Coord>(
                first_center_from(from.x + down * (to.x - from.x) / (to.y - from.y)), 0);
            if (x < size.x) bitmap.strip(strip_of(x))[y] ^= Word{1} << place_of(x);
            interrupt.poll(4);
        }
    }
    // A pixel is inside if the marks up to it are odd in number. Six doublings add up a word.
    for (Coord y = 0; y < size.y; ++y) {
        bool inside = false;
        for (Coord x = 0; x < size.x; x += kWordBits) {
            Word& word = bitmap.strip(strip_of(x))[y];
            for (int reach = 1; reach < kWordBits; reach *= 2) word ^= word << reach;
            if (inside) word = ~word;
            inside = word >> 63;
            word &= pixel_range(0, size.x - x);
        }
    }
    return bitmap;
}

Bitmap unite(const std::vector<MaskAt>& parts) {
    Point size;
    for (const auto& [mask, at] : parts) {
        size = {std::max(size.x, at.x + mask->width()), std::max(size.y, at.y + mask->height())};
    }
    check_size("the union", Box::at({}, size.x, size.y));
    Bitmap bitmap(size.x, size.y);
    InterruptCheck interrupt;
    for (const auto& [mask, at] : parts) {
        bitmap.paint(mask->view(), at);
        interrupt.poll(mask->view().box().area() / kWordBits);
    }
    return bitmap;
}

Bitmap grown(const View& pixels, Coord radius) {
    const Box frame = pixels.box().grown(radius);
    check_size("the grown mask", frame);
    Bitmap bitmap(frame.width(), frame.height());
    paint_grown(bitmap, pixels, {radius, radius}, radius);
    return bitmap;
}

Bitmap shrunk(const View& pixels, Coord radius) {
    Bitmap bitmap(pixels.width, pixels.height);
    const Box inner = pixels.box().grown(-radius);  // the rest is too near the clear outside
    if (inner.empty()) return bitmap;
    Bitmap clear = crop(pixels, pixels.box());
    clear.invert();
    Bitmap eaten(inner.width(), inner.height());
    paint_grown(eaten, clear.view(), {-radius, -radius}, radius);
    eaten.invert();
    bitmap.paint(eaten.view(), inner.corner());
    return bitmap;
}

}  // namespace hitmask
