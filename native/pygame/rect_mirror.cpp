#include "pygame/rect_mirror.hpp"

#include <cstring>

#include "base/limits.hpp"
#include "movers/trip.hpp"

namespace hitmask {
namespace {

// A float has fewer digits than a position. Rounded up, it could be drawn on the next pixel.
float in_same_pixel(double value, Coord pixel) {
    const auto rounded = static_cast<float>(value);
    const bool has_left = rounded != value && std::abs(rounded - static_cast<double>(pixel)) >= 1;
    return has_left ? std::nextafter(rounded, static_cast<float>(pixel)) : rounded;
}

template <class Number>
Vec pair_at(const void* numbers, int first) {
    Number four[4];
    std::memcpy(four, numbers, sizeof four);
    return {static_cast<double>(four[first]), static_cast<double>(four[first + 1])};
}

}  // namespace

void RectMirror::start(Sprite& sprite, void* numbers, bool fractional) {
    sprite_ = &sprite;
    numbers_ = numbers;
    fractional_ = fractional;
    if (fractional) sprite.report_fractions();
    observe(sprite);
    changed();
}

bool RectMirror::move_sprite() {
    if (!shape()) return true;
    const Numbers wanted = read(), was = written_;
    if (wanted.corner == was.corner && wanted.size == was.size) return true;
    changed();
    if (!(wanted.size == was.size)) return false;
    // An axis that has not changed keeps all its digits, of which a rect holds fewer.
    const Vec moved = wanted.corner - offset(), kept = sprite_->position();
    Vec position{wanted.corner.x == was.corner.x ? kept.x : moved.x,
                 wanted.corner.y == was.corner.y ? kept.y : moved.y};
    check_coordinates("an Actor's rect", position);
    // A rect of whole pixels says nothing about fractions, so they stay.
    if (!fractional_) position = position_on(floor_point(moved), kept, sprite_->snap());
    sprite_->place(position, sprite_->snap());
    return true;
}

RectMirror::Numbers RectMirror::read() const {
    if (fractional_) return {pair_at<float>(numbers_, 0), pair_at<float>(numbers_, 2)};
    return {pair_at<std::int32_t>(numbers_, 0), pair_at<std::int32_t>(numbers_, 2)};
}

Vec RectMirror::offset() const {
    // pygame drops a rect's fraction when it draws, and with a half more that is rounding.
    const double half = fractional_ && sprite_->snap() == Snap::kRound ? 0.5 : 0;
    return to_vec(sprite_->frame().corner() - sprite_->anchor()) + Vec{half, half};
}

void RectMirror::changed() {
    const SmallBox frame = SmallBox::exactly(sprite_->frame());
    const std::int32_t width = frame.right - frame.left, height = frame.bottom - frame.top;
    if (fractional_) {
        const Vec corner = sprite_->position() + offset();
        const float numbers[] = {in_same_pixel(corner.x, frame.left),
                                 in_same_pixel(corner.y, frame.top), static_cast<float>(width),
                                 static_cast<float>(height)};
        std::memcpy(numbers_, numbers, sizeof numbers);
    } else {
        const std::int32_t numbers[] = {frame.left, frame.top, width, height};
        std::memcpy(numbers_, numbers, sizeof numbers);
    }
    written_ = read();
}

}  // namespace hitmask
