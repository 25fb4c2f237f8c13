#include "shape/sampler.hpp"

#include <cstring>

#include "base/interrupt.hpp"

namespace hitmask {
namespace {

// One unit of every ramp is about 2^-40 of a screen pixel, whatever the scale. Across the widest
// footprint, rounding then adds up to 2^-24 of a pixel at most.
constexpr int kFractionBits = 40;
constexpr double kOne = 0x1p40;

// More than that rounding, so that a centre exactly on a border falls in the later mask pixel.
constexpr std::int64_t kBorderBias = 1 << 19;
// More again: to enter a pixel by less than this is only to touch its edge.
constexpr std::int64_t kTouch = 1 << 21;
constexpr double kTouchPixels = 0x1p-21;

static_assert(kOne == static_cast<double>(std::int64_t{1} << kFractionBits));
static_assert(kBorderBias > 2 * kMaxSide && kTouch > kBorderBias);

std::int64_t to_fixed(double value) { return static_cast<std::int64_t>(value); }

// The fraction bits of a mask coordinate: those of a screen coordinate, plus log2 of the scale.
int fraction_bits(double stretch) {
    std::uint64_t bits;
    std::memcpy(&bits, &stretch, sizeof bits);
    return kFractionBits + 1 + static_cast<int>(bits >> 52 & 0x7FF) - 1023;
}

struct Range {
    double low, high;
};

// The range of slope . point over the solid area, as far as the 8-DOP can tell. Any direction is
// a sum of an axis and a diagonal.
inline Range range_along(const Octagon& extent, Vec slope) {
    const std::int32_t *low = extent.low, *high = extent.high;
    const double both = std::min(std::abs(slope.x), std::abs(slope.y));
    const Vec diagonal{std::copysign(both, slope.x), std::copysign(both, slope.y)};
    const Vec axis = slope - diagonal;
    const double falling = (diagonal.x + diagonal.y) / 2, rising = (diagonal.x - diagonal.y) / 2;
    Range range{0, 0};
    const auto add = [&range](double factor, double least, double most) {
        range.low += std::min(factor * least, factor * most);
        range.high += std::max(factor * least, factor * most);
    };
    add(axis.x, low[0], high[0] + 1);
    add(axis.y, low[1], high[1] + 1);
    add(falling, low[2], high[2] + 2);
    add(rising, low[3] - 1, high[3] + 1);
    return range;
}

// The screen pixels that a real box enters.
Box entered_pixels(Vec low, Vec high) {
    return {floor_coord(low.x + kTouchPixels), floor_coord(low.y + kTouchPixels),
            ceil_coord(high.x - kTouchPixels), ceil_coord(high.y - kTouchPixels)};
}

}  // namespace

Box posed_frame(const Mask& mask, const Affine& affine) {
    const Vec half = to_vec({mask.width(), mask.height()}) * 0.5;
    const Vec middle = affine.to_screen(half), dx = affine.x_slope(), dy = affine.y_slope();
    const Vec radius{std::abs(dx.x) * half.x + std::abs(dx.y) * half.y,
                     std::abs(dy.x) * half.x + std::abs(dy.y) * half.y};
    if (!(std::abs(middle.x) + radius.x <= kMaxReach &&
          std::abs(middle.y) + radius.y <= kMaxReach)) {
        check_size("the footprint", 2 * radius.x, 2 * radius.y);
        throw LimitError("the pivot would put the footprint more than " + limit_text(kMaxReach) +
                         " from the position");
    }
    const Vec low = middle - radius;
    if (affine.rearranges()) {
        // Centres on a border go to the later mask pixel, whichever way that lies on screen.
        const Vec bias = Vec{dx.x + dx.y, dy.x + dy.y} * (kBorderBias / (2 * kOne));
        const Point corner{ceil_coord(low.x - bias.x - 0.5), ceil_coord(low.y - bias.y - 0.5)};
        return Box::at(corner, floor_coord(2 * radius.x), floor_coord(2 * radius.y));
    }
    Box frame = entered_pixels(low, middle + radius);
    frame.right = std::max(frame.right, frame.left);
    frame.bottom = std::max(frame.bottom, frame.top);
    if (std::max(frame.width(), frame.height()) > 1 << 15) check_size("the footprint", frame);
    return frame;
}

Sampler::Sampler(const Mask& mask, const Affine& affine, const Box& frame, Cover cover)
    : mask_(&mask), any_(cover == Cover::kAny && !affine.rearranges()) {
    if (!mask.count() || frame.empty()) return;
    const Vec corner = to_vec(frame.corner()), dx = affine.x_slope(), dy = affine.y_slope();
    const Vec origin = affine.to_screen({}) - corner;
    const Range xs = range_along(mask.extent(), dx), ys = range_along(mask.extent(), dy);
    reach_ = entered_pixels(origin + Vec{xs.low, ys.low}, origin + Vec{xs.high, ys.high}) &
             (frame - frame.corner());

    u_shift_ = fraction_bits(affine.stretch.x);
    v_shift_ = fraction_bits(affine.stretch.y);
    const auto ramp = [&](int shift, double stretch, Vec direction) {
        const Vec slope = direction * (static_cast<double>(Coord{1} << shift) / stretch);
        const std::int64_t bias = any_ ? 0 : kBorderBias;
        return Ramp{to_fixed(slope.dot(Vec{0.5, 0.5} - origin)) + bias, to_fixed(slope.x),
                    to_fixed(slope.y)};
    };
    u_ = ramp(u_shift_, affine.stretch.x, {affine.turn.x, -affine.turn.y});
    v_ = ramp(v_shift_, affine.stretch.y, {affine.turn.y, affine.turn.x});
    if (!any_) return;
    const Vec first = (affine.to_screen({0.5, 0.5}) - corner - Vec{0.5, 0.5}) * kOne;
    x_ = {to_fixed(first.x), to_fixed(dx.x * kOne), to_fixed(dx.y * kOne)};
    y_ = {to_fixed(first.y), to_fixed(dy.x * kOne), to_fixed(dy.y * kOne)};
}

// The box of mask pixels that decide about a window of screen pixels.
Box Sampler::source_window(const Box& window) const {
    const auto range = [&](const Ramp& ramp, int shift) {
        const std::int64_t across = ramp.per_x * (window.width() - 1);
        const std::int64_t down = ramp.per_y * (window.height() - 1);
        const std::int64_t margin = any_ ? ramp.spread() - kTouch : 0;
        const std::int64_t low = ramp.at(window.corner()) + std::min<std::int64_t>(across, 0) +
                                 std::min<std::int64_t>(down, 0);
        const std::int64_t high = low + std::abs(across) + std::abs(down);
        return std::pair{(low - margin) >> shift, ((high + margin) >> shift) + 1};
    };
    const auto [left, right] = range(u_, u_shift_);
    const auto [top, bottom] = range(v_, v_shift_);
    return Box{left, top, right, bottom} & mask_->bounds();
}

bool Sampler::may_touch(const Box& window) const {
    assert(reach_.contains(window));
    return mask_->view().any_in(source_window(window));
}

// The separating axis test, between a screen pixel and each solid mask pixel near it. The source
// window covers the mask's two axes, and the ramps x_ and y_ the screen's.
bool Sampler::entered(Point pixel) const {
    const Box source = source_window(Box::of(pixel));
    const View pixels = mask_->view();
    const auto near = [](const Ramp& ramp, Point from, Coord to) {
        const std::int64_t half = std::int64_t{1} << (kFractionBits - 1);
        return std::abs(ramp.at(from) - 2 * half * to) < ramp.spread() + half - kTouch;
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
    const View pixels = mask_->view();
    const std::int64_t u = u_.at(from), v = v_.at(from);
    Word solid = 0;
    for (; wanted; wanted = without_first_pixel(wanted)) {
        const int x = first_pixel(wanted);
        const bool found =
            any_
                ? entered(from + Point{x, 0})
                : pixels.contains({(u + u_.per_x * x) >> u_shift_, (v + v_.per_x * x) >> v_shift_});
        solid |= Word{found} << x;
    }
    return solid;
}

void Sampler::paint(Bitmap& target, Point at) const {
    const Box window = (reach_ + at) & target.box();
    if (window.empty()) return;
    constexpr Coord kRows = 32;  // blocks this tall are skipped where the mask is clear
    InterruptCheck interrupt;
    each_strip(window, [&](Coord index, Word columns) {
        const Coord x = index * kWordBits;
        for (Coord top = window.top; top < window.bottom; top += kRows) {
            const Box block = Box::at({x, top}, kWordBits, kRows) & window;
            interrupt.poll(block.area());
            if (!may_touch(block - at)) continue;
            for (Coord y = block.top; y < block.bottom; ++y) {
                target.strip(index)[y] |= row(Point{x, y} - at, columns);
            }
        }
        return false;
    });
}

}  // namespace hitmask
