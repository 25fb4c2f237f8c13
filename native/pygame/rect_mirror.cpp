#include "pygame/rect_mirror.hpp"

#include <cstring>

namespace hitmask {
namespace {

// A float has fewer digits than a position. Rounded up, it could be drawn on the next pixel.
float in_same_pixel(double value, Coord pixel) {
    const auto rounded = static_cast<float>(value);
    const bool has_left = rounded != value && std::abs(rounded - static_cast<double>(pixel)) >= 1;
    return has_left ? std::nextafter(rounded, static_cast<float>(pixel)) : rounded;
}

}  // namespace

void RectMirror::start(Sprite& sprite, void* numbers, bool fractional) {
    numbers_ = numbers;
    fractional_ = fractional;
    if (fractional) sprite.report_fractions();
    observe(sprite);
    changed();
}

Vec RectMirror::offset() const {
    // pygame drops a rect's fraction when it draws, and with a half more that is rounding.
    const double half = fractional_ && sprite().snap() == Snap::kRound ? 0.5 : 0;
    return to_vec(sprite().frame().corner() - sprite().anchor()) + Vec{half, half};
}

void RectMirror::changed() {
    const SmallBox frame = SmallBox::exactly(sprite().frame());
    const std::int32_t width = frame.right - frame.left, height = frame.bottom - frame.top;
    if (fractional_) {
        const Vec corner = sprite().position() + offset();
        const float numbers[] = {in_same_pixel(corner.x, frame.left),
                                 in_same_pixel(corner.y, frame.top), static_cast<float>(width),
                                 static_cast<float>(height)};
        std::memcpy(numbers_, numbers, sizeof numbers);
    } else {
        const std::int32_t numbers[] = {frame.left, frame.top, width, height};
        std::memcpy(numbers_, numbers, sizeof numbers);
    }
}

}  // namespace hitmask
