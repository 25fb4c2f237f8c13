#include "shape/turntable.hpp"

#include <cstring>

namespace hitmask {
namespace {

constexpr double kOne = kRampPixel;
constexpr double kTouchPixels = 0x1p-21;

std::int64_t to_fixed(double value) { return static_cast<std::int64_t>(value); }

// The fraction bits of a mask coordinate: those of a screen coordinate, plus log2 of the scale.
std::uint8_t fraction_bits(double stretch) {
    std::uint64_t bits;
    std::memcpy(&bits, &stretch, sizeof bits);
    constexpr int kPastTheLimits = 20;  // no mask with a pixel can be scaled so far
    const int exponent = std::min(static_cast<int>(bits >> 52 & 0x7FF) - 1023, kPastTheLimits);
    return static_cast<std::uint8_t>(kRampBits + 1 + exponent);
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
        made.base = ramp_at(made, reach.corner());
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

}  // namespace hitmask
