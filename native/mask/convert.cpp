#include "mask/convert.hpp"

namespace hitmask {
namespace {

// Reverses the bits of each byte, by swapping single bits, then pairs, then fours.
Word mirror_bytes(Word word) {
    word = (word >> 1 & 0x5555555555555555) | (word & 0x5555555555555555) << 1;
    word = (word >> 2 & 0x3333333333333333) | (word & 0x3333333333333333) << 2;
    return (word >> 4 & 0x0F0F0F0F0F0F0F0F) | (word & 0x0F0F0F0F0F0F0F0F) << 4;
}

// A small sprite's rows are shorter than a word. With no gaps between them they are packed as one
// run of pixels, which is then cut up.
constexpr Coord kMostRunWords = 64;

void pack_short_rows(const ByteImage& image, std::uint8_t threshold, Word* rows) {
    const Coord pixels = image.width * image.height, whole = strip_of(pixels);
    Word run[kMostRunWords + 2];
    kernel->pack(image.data, image.step, threshold, run, 1, static_cast<std::size_t>(whole));
    run[whole] = run[whole + 1] = 0;
    for (Coord at = whole * kWordBits; at < pixels; ++at)
        run[whole] |= Word{image.data[at * image.step] > threshold} << place_of(at);
    const Word columns = pixel_range(0, image.width);
    for (Coord y = 0, at = 0; y < image.height; ++y, at += image.width) {
        const Word* const first = run + strip_of(at);
        rows[y] = (first[0] >> place_of(at) | first[1] << 1 << (63 - place_of(at))) & columns;
    }
}

}  // namespace

Bitmap from_bytes(const ByteImage& image, std::uint8_t threshold) {
    Bitmap bitmap(image.width, image.height);
    if (bitmap.box().empty()) return bitmap;
    if (image.width < kWordBits && image.pitch == image.width * image.step &&
        bitmap.box().area() <= kMostRunWords * kWordBits) {
        pack_short_rows(image, threshold, bitmap.strip(0));
        return bitmap;
    }
    const Coord whole = strip_of(image.width), rest = place_of(image.width);
    for (Coord y = 0; y < image.height; ++y) {
        const std::uint8_t* row = image.data + y * image.pitch;
        kernel->pack(row, image.step, threshold, bitmap.strip(0) + y, bitmap.stride(),
                     static_cast<std::size_t>(whole));
        if (!rest) continue;
        row += whole * kWordBits * image.step;
        Word word = 0;
        // The kernel reads a whole word's pixels, so it may run on into the rows below.
        const Coord below = (image.height - 1 - y) * image.pitch;
        if (image.step > 0 && (kWordBits - rest) * image.step <= below) {
            kernel->pack(row, image.step, threshold, &word, 0, 1);
        } else {
            for (Coord x = 0; x < rest; ++x) word |= Word{row[x * image.step] > threshold} << x;
        }
        bitmap.strip(whole)[y] = word & pixel_range(0, rest);
    }
    return bitmap;
}

void to_bytes(const View& pixels, std::uint8_t* out) {
    for (Coord y = 0; y < pixels.height; ++y) {
        for (Coord x = 0; x < pixels.width; x += kWordBits) {
            const Word word = pixels.strip(strip_of(x))[y];
            const Coord count = std::min<Coord>(kWordBits, pixels.width - x);
            for (Coord place = 0; place < count; ++place) *out++ = word >> place & 1;
        }
    }
}

Bitmap from_bits(const std::uint8_t* bits, Coord width, Coord height) {
    Bitmap bitmap(width, height);
    for (Coord y = 0; y < height; ++y) {
        for (Coord x = 0; x < width; x += kWordBits) {
            const Coord count = std::min<Coord>(kWordBits, width - x);
            Word word = 0;
            for (Coord place = 0; place < count; place += 8) word |= Word{*bits++} << place;
            bitmap.strip(strip_of(x))[y] = mirror_bytes(word) & pixel_range(0, count);
        }
    }
    return bitmap;
}

void to_bits(const View& pixels, std::uint8_t* out) {
    for (Coord y = 0; y < pixels.height; ++y) {
        for (Coord x = 0; x < pixels.width; x += kWordBits) {
            const Word word = mirror_bytes(pixels.strip(strip_of(x))[y]);
            const Coord count = std::min<Coord>(kWordBits, pixels.width - x);
            for (Coord place = 0; place < count; place += 8) {
                *out++ = static_cast<std::uint8_t>(word >> place);
            }
        }
    }
}

}  // namespace hitmask
