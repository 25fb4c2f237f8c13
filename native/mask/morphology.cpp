#include "mask/morphology.hpp"

#include "base/interrupt.hpp"

namespace hitmask {
namespace {

// Adds the dilation of `source`, whose top-left is at `at`. The disc is decomposed into its chords,
// which widen towards its middle: one copy of the source is dilated sideways, ever wider, and
// painted at the height of each chord.
void paint_grown(Bitmap& target, const View& source, Point at, Coord radius) {
    assert(radius >= 0);
    Bitmap widened = crop(source, {-radius, 0, source.width + radius, source.height});
    Coord reach = 0;
    InterruptCheck interrupt;
    for (Coord dy = radius; dy >= 0; --dy) {
        for (const Coord wanted = whole_root(radius * radius - dy * dy); reach < wanted;) {
            const Coord by = std::min(wanted - reach, 2 * reach + 1);  // more would leave gaps
            const Bitmap before = widened;
            widened.paint(before.view(), {by, 0});
            widened.paint(before.view(), {-by, 0});
            reach += by;
        }
        target.paint(widened.view(), at + Point{-radius, dy});
        target.paint(widened.view(), at + Point{-radius, -dy});
        interrupt.poll(widened.box().area() / 16);
    }
}

}  // namespace

Bitmap grown(const View& pixels, Coord radius) {
    const Box frame = pixels.box().grown(radius);
    check_size("the grown mask", frame);
    Bitmap bitmap(frame.width(), frame.height());
    paint_grown(bitmap, pixels, {radius, radius}, radius);
    return bitmap;
}

// Erosion is the complement of the dilated complement.
Bitmap shrunk(const View& pixels, Coord radius) {
    Bitmap bitmap(pixels.width, pixels.height);
    const Box inner = pixels.box().grown(-radius);  // the rest is too near the clear outside
    if (inner.empty()) return bitmap;
    Bitmap clear = crop(pixels, pixels.box());
    clear.invert();
    Bitmap eroded(inner.width(), inner.height());
    paint_grown(eroded, clear.view(), {-radius, -radius}, radius);
    eroded.invert();
    bitmap.paint(eroded.view(), inner.corner());
    return bitmap;
}

}  // namespace hitmask
