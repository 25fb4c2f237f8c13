#include "shape/sampler.hpp"

#include <cstring>

#include "base/interrupt.hpp"

namespace hitmask {
namespace {

// One unit of every ramp is about 2^-40 of a screen pixel, whatever the scale. Across the widest
// footprint, rounding then adds up to 2^-24 of a pixel at most.
constexpr int kRampBits = 40;
constexpr std::int64_t kRampPixel = std::int64_t{1} << kRampBits;
constexpr double kOne = kRampPixel;

// More than that rounding, so that a centre exactly on a border falls in the later mask pixel.
constexpr std::int64_t kBorderBias = 1 << 19;
// More again: to enter a pixel by less than this is only to touch its edge.
constexpr std::int64_t kTouch = 1 << 21;
constexpr double kTouchPixels = 0x1p-21;

static_assert(kBorderBias > 2 * kMaxSide && kTouch > kBorderBias);

std::int64_t to_fixed(double value) { return static_cast<std::int64_t>(value); }

std::int64_t at(const Ramp& ramp, Point pixel) {
    return ramp.base + ramp.per_x * pixel.x + ramp.per_y * pixel.y;
}

// Half of how much it varies over one pixel.
std::int64_t spread(const Ramp& ramp) { return (std::abs(ramp.per_x) + std::abs(ramp.per_y)) / 2; }

// The fraction bits of a mask coordinate: those of a screen coordinate, plus log2 of the scale.
std::uint8_t fraction_bits(double stretch) {
    std::uint64_t bits;
    std::memcpy(&bits, &stretch, sizeof bits);
    return static_cast<std::uint8_t>(kRampBits + 1 + static_cast<int>(bits >> 52 & 0x7FF) - 1023);
}

// The range of slope . point over the solid area, as far as the 8-DOP can tell. Any direction is a
// sum of an axis and a diagonal.
inline Range range_along(const Range (&slabs)[4], Vec slope) {
    const double both = std::min(std::abs(slope.x), std::abs(slope.y));
    const Vec diagonal{std::copysign(both, slope.x), std::copysign(both, slope.y)};
    const Vec axis = slope - diagonal;
    return (slabs[0] * axis.x + slabs[1] * axis.y) +
           (slabs[2] * (diagonal.x + diagonal.y) + slabs[3] * (diagonal.x - diagonal.y));
}

// The screen pixels that a real box enters.
Box entered_pixels(Vec low, Vec high) {
    return {floor_coord(low.x + kTouchPixels), floor_coord(low.y + kTouchPixels),
            ceil_coord(high.x - kTouchPixels), ceil_coord(high.y - kTouchPixels)};
}

[[noreturn]] void refuse_frame(Vec radius) {
    check_size("the footprint", 2 * radius.x, 2 * radius.y);
    throw LimitError("the pivot would put the footprint more than " + limit_text(kMaxReach) +
                     " from the position");
}

// `half` is half the mask's size.
inline Box frame_of(Vec half, const Affine& affine) {
    const Vec middle = affine.to_screen(half), radius = affine.radius_of(half);
    if (!(std::abs(middle.x) + radius.x <= kMaxReach && std::abs(middle.y) + radius.y <= kMaxReach))
        refuse_frame(radius);
    const Vec low = middle - radius;
    if (affine.rearranges()) {
        // Centres on a border go to the later mask pixel, whichever way that lies on screen.
        const Vec dx = affine.x_slope(), dy = affine.y_slope();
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

Vec half_size(const Mask& mask) { return to_vec({mask.width(), mask.height()}) * 0.5; }

}  // namespace

Box posed_frame(const Mask& mask, const Affine& affine) {
    return frame_of(half_size(mask), affine);
}

Turntable::Turntable(const Mask& mask, const Affine& affine)
    : mask_(&mask),
      affine_(affine),
      half_(half_size(mask)),
      u_shift_(fraction_bits(affine.stretch.x)),
      v_shift_(fraction_bits(affine.stretch.y)),
      units_{static_cast<double>(Coord{1} << u_shift_) / affine.stretch.x,
             static_cast<double>(Coord{1} << v_shift_) / affine.stretch.y} {
    const std::int32_t *low = mask.extent().low, *high = mask.extent().high;
    slabs_[0] = Range::between(low[0], high[0] + 1);
    slabs_[1] = Range::between(low[1], high[1] + 1);
    slabs_[2] = Range::between(low[2], high[2] + 2) * 0.5;
    slabs_[3] = Range::between(low[3] - 1, high[3] + 1) * 0.5;
}

inline Box Turntable::sample(const Affine& affine, const Box& frame, bool conservative,
                             Sampler& out) const {
    Sampling& map = out.map_;
    if (!mask_->count() || frame.empty()) {
        map = {&mask_->data(), {}, {}, 0, 0, conservative};
        return {};
    }
    // The ramps are rounded from the frame's top-left, and then moved to the reach's, which is
    // exact.
    const Vec origin = affine.to_screen({}) - to_vec(frame.corner());
    const Range xs = range_along(slabs_, affine.x_slope()),
                ys = range_along(slabs_, affine.y_slope());
    // Under Cover::kCenter a pixel must have its centre in that range. Nothing here is far under
    // zero, so truncating rounds down.
    const double inset = conservative ? -0x1p-10 : 0.5 - 0x1p-10;
    const Vec middle = origin + Vec{xs.middle, ys.middle}, half{xs.half - inset, ys.half - inset};
    const auto whole = [](double value) { return static_cast<Coord>(value); };
    const Box reach = Box{whole(middle.x - half.x), whole(middle.y - half.y),
                          whole(middle.x + half.x + 1), whole(middle.y + half.y + 1)} &
                      (frame - frame.corner());

    const auto ramp = [&](Vec slope) {
        const std::int64_t bias = conservative ? 0 : kBorderBias;
        Ramp made{to_fixed(slope.dot(Vec{0.5, 0.5} - origin)) + bias, to_fixed(slope.x),
                  to_fixed(slope.y)};
        made.base = at(made, reach.corner());
        return made;
    };
    map.mask = &mask_->data();
    map.u = ramp(Vec{affine.turn.x, -affine.turn.y} * units_.x);
    map.v = ramp(Vec{affine.turn.y, affine.turn.x} * units_.y);
    map.u_shift = u_shift_;
    map.v_shift = v_shift_;
    map.conservative = conservative;
    return reach + frame.corner();
}

HITMASK_FLATTEN void Turntable::turn(Vec cos_and_sin, Point anchor, Sampler& out,
                                     SmallBox& reach) const {
    Affine affine = affine_;
    affine.turn = cos_and_sin;
    reach = SmallBox::of(sample(affine, frame_of(half_, affine), false, out) + anchor);
}

HITMASK_FLATTEN PoseSampler::PoseSampler(const Mask& mask, const Affine& affine, const Box& frame,
                                         Cover cover) {
    const bool conservative = cover == Cover::kAny && !affine.rearranges();
    reach_ = Turntable(mask, affine).sample(affine, frame, conservative, *this);
    if (!conservative || reach_.empty()) return;
    const Vec corner = to_vec(frame.corner()), dx = affine.x_slope(), dy = affine.y_slope();
    const Vec first = (affine.to_screen({0.5, 0.5}) - corner - Vec{0.5, 0.5}) * kOne;
    const Point inset = reach_.corner() - frame.corner();
    x_ = {to_fixed(first.x) - inset.x * kRampPixel, to_fixed(dx.x * kOne), to_fixed(dx.y * kOne)};
    y_ = {to_fixed(first.y) - inset.y * kRampPixel, to_fixed(dy.x * kOne), to_fixed(dy.y * kOne)};
}

Box Sampler::source_window(const Box& window) const {
    const auto range = [&](const Ramp& ramp, int shift) {
        const std::int64_t across = ramp.per_x * (window.width() - 1);
        const std::int64_t down = ramp.per_y * (window.height() - 1);
        const std::int64_t margin = map_.conservative ? spread(ramp) - kTouch : 0;
        const std::int64_t low = at(ramp, window.corner()) + std::min<std::int64_t>(across, 0) +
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
        return std::abs(at(ramp, from) - kRampPixel * to) < spread(ramp) + kRampPixel / 2 - kTouch;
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
    const std::int64_t u = at(map_.u, from), v = at(map_.v, from);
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
