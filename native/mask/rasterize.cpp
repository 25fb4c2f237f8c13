#include "mask/rasterize.hpp"

#include "base/interrupt.hpp"

namespace hitmask {
namespace {

// The first pixel whose centre is at or after a real coordinate.
Coord first_center_from(double coordinate) { return ceil_coord(coordinate - 0.5); }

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

// The edge-flag fill, with each scanline filled by a prefix XOR, a word at a time.
Bitmap polygon(const std::vector<Vec>& vertices) {
    Point size;
    for (const Vec& vertex : vertices) {
        assert(vertex.x >= 0 && vertex.y >= 0);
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
    // A pixel is inside if the marks up to it are odd in number. Six shifts XOR a whole word.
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
        assert(at.x >= 0 && at.y >= 0);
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

}  // namespace hitmask
