#include "pygame/surface.hpp"

#include <cstring>

#include "mask/convert.hpp"

namespace hitmask {

bool read_format(const std::uint32_t fields[4], PixelFormat& format) {
    format = {};
    format.has_alpha = fields[3] != 0;
    const std::uint32_t color = fields[0] | fields[1] | fields[2];
    if (format.has_alpha && fields[3] != ~color) return false;
    for (int i = 0; i < 4; ++i) {
        const std::uint32_t field = i < 3 ? fields[i] : ~color;
        if (!field) return false;
        format.bytes[i] = static_cast<std::uint8_t>(first_pixel(field) / 8);
        if (field != 0xFFu << 8 * format.bytes[i]) return false;
    }
    return true;
}

void set_color_key(PixelFormat& format, std::uint8_t red, std::uint8_t green, std::uint8_t blue) {
    const auto in_byte = [&](std::uint32_t value, int i) { return value << 8 * format.bytes[i]; };
    format.key = in_byte(red, 0) | in_byte(green, 1) | in_byte(blue, 2);
    format.key_bits = ~in_byte(0xFF, 3);
}

Bitmap solid_pixels(const ColorImage& surface, std::uint8_t threshold) {
    const PixelFormat format = surface.format;
    const Coord width = surface.width, height = surface.height;
    if (!width || !height) return Bitmap(width, height);
    if (format.has_alpha && !format.key_bits) {
        const std::uint8_t* const alpha = surface.rows.data + format.bytes[3];
        return from_bytes({alpha, width, height, kPixelBytes, surface.rows.pitch}, threshold);
    }
    Bitmap bitmap(width, height);
    const std::uint32_t opaque = format.has_alpha ? 0 : 0xFF;
    for (Coord y = 0; y < height; ++y) {
        for (Coord x = 0; x < width; x += kWordBits) {
            const Coord count = std::min<Coord>(kWordBits, width - x);
            const std::uint8_t* const from = surface.from({x, y}).data;
            // A byte for each pixel first, since compilers can vectorise this loop.
            std::uint8_t alpha[kWordBits] = {};
            for (Coord i = 0; i < count; ++i) {
                std::uint32_t pixel;
                std::memcpy(&pixel, from + i * kPixelBytes, sizeof pixel);
                const auto own = static_cast<std::uint8_t>(pixel >> 8 * format.bytes[3] | opaque);
                alpha[i] = (pixel & format.key_bits) == format.key ? 0 : own;
            }
            kernel->pack(alpha, 1, threshold, bitmap.strip(strip_of(x)) + y, 0, 1);
        }
    }
    return bitmap;
}

}  // namespace hitmask
