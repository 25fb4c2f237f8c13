// A surface of 32-bit pixels with a byte for each channel, read in place.
#pragma once

#include <memory>

#include "mask/bitmap.hpp"

namespace hitmask {

struct ColorImage {
    ColorRows rows;
    Coord width, height;
    PixelFormat format;

    // The rows that start at a pixel.
    ColorRows from(Point pixel) const {
        assert(Box::at({}, width, height).contains(pixel));
        return {rows.data + pixel.y * rows.pitch + pixel.x * kPixelBytes, rows.pitch};
    }
};

// An image in kRgba that owns its pixels, which start clear. Each row is padded to whole runs.
class OwnImage {
  public:
    OwnImage() = default;
    OwnImage(Coord width, Coord height)
        : pixels_(new std::uint8_t[bytes_for(width, height)]()), width_(width), height_(height) {}

    static std::size_t bytes_for(Coord width, Coord height) {
        const Coord bytes = padded(width) * height * kPixelBytes;
        if (bytes > PTRDIFF_MAX) throw std::bad_alloc();
        return static_cast<std::size_t>(bytes);
    }

    ColorImage image() const { return {padded_image().rows, width_, height_, kRgba}; }
    ColorImage padded_image() const {
        const auto pitch = static_cast<std::ptrdiff_t>(padded(width_) * kPixelBytes);
        return {{pixels_.get(), pitch}, padded(width_), height_, kRgba};
    }

  private:
    static Coord padded(Coord width) { return (width + kRunPixels - 1) & -kRunPixels; }

    std::unique_ptr<std::uint8_t[]> pixels_;
    Coord width_ = 0, height_ = 0;
};

// Reads the bit fields of red, green, blue and alpha, of which the last may be zero. False unless
// each is a byte of its own.
bool read_format(const std::uint32_t fields[4], PixelFormat& format);

void set_color_key(PixelFormat& format, std::uint8_t red, std::uint8_t green, std::uint8_t blue);

// Solid where alpha is over the threshold, and the colour is not the key.
Bitmap solid_pixels(const ColorImage& surface, std::uint8_t threshold);

}  // namespace hitmask
