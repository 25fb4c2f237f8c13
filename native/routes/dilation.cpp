#include "routes/dilation.hpp"

namespace hitmask {
namespace {

// Afterwards a pixel is solid if it was, or if the one `by` to its right was.
void widen(Bitmap& pixels, Coord by) {
    const View view = pixels.view();
    for (Coord strip = 0; strip < view.strips(); ++strip) {
        Word* const rows = pixels.strip(strip);
        const ShiftedStrip later = view.shifted(strip * kWordBits + by);
        if (by < kWordBits) {  // Then `later.left` is `rows`, and the compiler must see that.
            for (Coord y = 0; y < view.height; ++y)
                rows[y] |= straddle(rows[y], later.right[y], later.shift);
        } else {
            for (Coord y = 0; y < view.height; ++y) rows[y] |= later[y];
        }
    }
}

// The same for the one `by` below it.
void heighten(Bitmap& pixels, Coord by) {
    for (Coord strip = 0, end = pixels.height() - by; strip < pixels.view().strips(); ++strip) {
        Word* const rows = pixels.strip(strip);
        for (Coord y = 0; y < end; ++y) rows[y] |= rows[y + by];
    }
}

// From a dilation by a run of one length to that by a longer. More than doubling would leave gaps.
void lengthen(Bitmap& pixels, Coord from, Coord to, void (*dilate)(Bitmap&, Coord)) {
    for (; from < to; from = std::min(2 * from, to)) dilate(pixels, std::min(from, to - from));
}

}  // namespace

std::vector<SmallBox> rectangles_of(const View& pixels) {
    std::vector<SmallBox> found;
    std::vector<std::size_t> above, here;  // those that reach down to a row, from the left
    for (Coord y = 0; y < pixels.height; ++y, above.swap(here), here.clear()) {
        auto next = above.begin();
        pixels.runs(y, [&](Coord begin, Coord end) {
            while (next != above.end() && found[*next].left < begin) ++next;
            if (next != above.end() && found[*next].left == begin && found[*next].right == end) {
                ++found[*next].bottom;
                here.push_back(*next);
            } else {
                here.push_back(found.size());
                found.push_back(SmallBox::exactly({begin, y, end, y + 1}));
            }
        });
    }
    return found;
}

Dilation::Dilation(const MaskAt& body)
    : box_(body.mask->bounds() + body.position),
      parts_(rectangles_of(crop(body.mask->view(), body.mask->bounds()).view())) {
    assert(!box_.empty());
    std::sort(parts_.begin(), parts_.end(), [](const SmallBox& a, const SmallBox& b) {
        return a.right - a.left < b.right - b.left;
    });
}

Box Dilation::pixels_under(const Box& positions) const {
    return {positions.left + box_.left, positions.top + box_.top, positions.right - 1 + box_.right,
            positions.bottom - 1 + box_.bottom};
}

Box Dilation::positions_over(const Box& pixels) const {
    return {pixels.left + 1 - box_.right, pixels.top + 1 - box_.bottom, pixels.right - box_.left,
            pixels.bottom - box_.top};
}

Bitmap Dilation::blocked(const Region& ground, const Box& positions,
                         InterruptCheck& interrupt) const {
    Bitmap result(positions.width(), positions.height()), tall;
    const Box pixels = pixels_under(positions);
    if (!ground.may_touch(pixels)) return result;
    Bitmap wide = ground.render(pixels);
    Coord width = 1;
    for (const SmallBox& small : parts_) {
        const Box part = small.wide();
        lengthen(wide, std::exchange(width, part.width()), part.width(), widen);
        if (part.height() > 1) lengthen(tall = wide, 1, part.height(), heighten);
        result.paint((part.height() > 1 ? tall : wide).view(), -part.corner());
        interrupt.poll(pixels.area() / 32);
    }
    return result;
}

}  // namespace hitmask
