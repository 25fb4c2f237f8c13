#include "shape/sampler.hpp"

#include "base/interrupt.hpp"

namespace hitmask {
namespace {

// Half of how much it varies over one pixel.
std::int64_t spread(const Ramp& ramp) { return (std::abs(ramp.per_x) + std::abs(ramp.per_y)) / 2; }

}  // namespace

Box Sampler::source_window(const Box& window) const {
    const auto range = [&](const Ramp& ramp, int shift) {
        const std::int64_t across = ramp.per_x * (window.width() - 1);
        const std::int64_t down = ramp.per_y * (window.height() - 1);
        const std::int64_t margin = map_.conservative ? spread(ramp) - kTouch : 0;
        const std::int64_t low = ramp_at(ramp, window.corner()) +
                                 std::min<std::int64_t>(across, 0) +
                                 std::min<std::int64_t>(down, 0);
        const std::int64_t high = low + std::abs(across) + std::abs(down);
        return std::pair{(low - margin) >> shift, ((high + margin) >> shift) + 1};
    };
    const auto [left, right] = range(map_.u, map_.u_shift);
    const auto [top, bottom] = range(map_.v, map_.v_shift);
    const Octagon& extent = map_.mask->extent;
    return Box{left, top, right, bottom} &
           Box{extent.low[0], extent.low[1], extent.high[0] + 1, extent.high[1] + 1};
}

bool Sampler::may_touch(const Box& window) const {
    assert(window.left >= 0 && window.top >= 0);
    return view().any_in(source_window(window));
}

// The separating axis test, between a screen pixel and each solid mask pixel near it. The source
// window covers the mask's two axes, and the ramps x_ and y_ the screen's.
bool PoseSampler::entered(Point pixel) const {
    const Box source = source_window(Box::of(pixel));
    const View pixels = view();
    const auto near = [](const Ramp& ramp, Point from, Coord to) {
        return std::abs(ramp_at(ramp, from) - kRampPixel * to) <
               spread(ramp) + kRampPixel / 2 - kTouch;
    };
    return !source.empty() && each_strip(source, [&](Coord index, Word columns) {
        for (Coord y = source.top; y < source.bottom; ++y) {
            for (Word rest = pixels.strip(index)[y] & columns; rest;
                 rest = without_first_pixel(rest)) {
                const Point solid{index * kWordBits + first_pixel(rest), y};
                if (near(x_, solid, pixel.x) && near(y_, solid, pixel.y)) return true;
            }
        }
        return false;
    });
}

Word Sampler::row(Point from, Word wanted) const {
    const View pixels = view();
    const std::int64_t u = ramp_at(map_.u, from), v = ramp_at(map_.v, from);
    Word solid = 0;
    for (; wanted; wanted = without_first_pixel(wanted)) {
        const int x = first_pixel(wanted);
        const bool found = map_.conservative
                               ? static_cast<const PoseSampler*>(this)->entered(from + Point{x, 0})
                               : pixels.contains({(u + map_.u.per_x * x) >> map_.u_shift,
                                                  (v + map_.v.per_x * x) >> map_.v_shift});
        solid |= Word{found} << x;
    }
    return solid;
}

void Sampler::paint_block(Word* rows, Point from, Coord height, Word columns) const {
    assert(height <= kPaintedRows);
    if (map_.conservative) {
        for (Coord y = 0; y < height; ++y) rows[y] |= row(from + Point{0, y}, columns);
        return;
    }
    const int first = first_pixel(columns), width = last_pixel(columns) + 1 - first;
    const int across = boards_in(width), down = boards_in(height);
    Board boards[kWordBits * kPaintedRows / (kBoardSide * kBoardSide)];
    for (int i = 0; i < across; ++i) {
        for (int j = 0; j < down; ++j)
            boards[j * across + i] =
                board_corner(width - i * kBoardSide, static_cast<int>(height) - j * kBoardSide);
    }
    kernel->sample({&map_, static_cast<int>(from.x) + first, static_cast<int>(from.y)}, across,
                   down, boards);
    for (int y = 0; y < height; ++y) {
        const Board* const band = boards + y / kBoardSide * across;
        Word word = 0;
        for (int i = 0; i < across; ++i)
            word |= (band[i] >> y % kBoardSide * kBoardSide & 0xFF) << i * kBoardSide;
        rows[y] |= word << first;
    }
}

void Sampler::paint(Bitmap& target, const Box& reach) const {
    const Box window = reach & target.box();
    if (window.empty()) return;
    InterruptCheck interrupt;
    each_strip(window, [&](Coord index, Word columns) {
        const Coord x = index * kWordBits;
        for (Coord top = window.top; top < window.bottom; top += kPaintedRows) {
            const Box block = Box::at({x, top}, kWordBits, kPaintedRows) & window;
            interrupt.poll(block.area());
            if (!(block == reach) && !may_touch(block - reach.corner())) continue;
            paint_block(target.strip(index) + top, Point{x, top} - reach.corner(), block.height(),
                        columns);
        }
        return false;
    });
}

}  // namespace hitmask
