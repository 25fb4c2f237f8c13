#include "mask/mask.hpp"

#include <functional>

namespace hitmask {
namespace {

constexpr Octagon kNoExtent{{kFar, kFar, kFar, kFar}, {-kFar, -kFar, -kFar, -kFar}};

void include_row(Octagon& extent, std::int32_t first, std::int32_t last, std::int32_t y) {
    const std::int32_t low[4] = {first, y, first + y, first - y};
    const std::int32_t high[4] = {last, y, last + y, last - y};
    for (int axis = 0; axis < 4; ++axis) {
        extent.low[axis] = std::min(extent.low[axis], low[axis]);
        extent.high[axis] = std::max(extent.high[axis], high[axis]);
    }
}

}  // namespace

Mask::Mask(Bitmap bitmap) : bitmap_(std::move(bitmap)) {
    const View pixels = view();
    assert(pixels.width <= kMaxSide && pixels.height <= kMaxSide);
    const auto strips = static_cast<std::int32_t>(pixels.strips());
    spans_.assign(static_cast<std::size_t>(strips) + 2, kNoRows);
    RowSpan* const spans = spans_.data() + 1;
    Octagon extent = kNoExtent;
    for (std::int32_t index = 0; index < strips; ++index) {
        const Word* rows = pixels.strip(index);
        const std::int32_t x = index * kWordBits;
        RowSpan span = kNoRows;
        for (std::int32_t y = 0; y < pixels.height; ++y) {
            if (!rows[y]) continue;
            span = {std::min(span.top, y), y + 1};
            include_row(extent, x + first_pixel(rows[y]), x + last_pixel(rows[y]), y);
        }
        spans[index] = span;
    }
    data_ = {extent, pixels.words, spans, static_cast<std::int32_t>(pixels.stride), strips};
    count_ = kernel->count(pixels.words, bitmap_.words().size());
    if (count_) bounds_ = {extent.low[0], extent.low[1], extent.high[0] + 1, extent.high[1] + 1};
}

bool Mask::has_pixels(const Bitmap& pixels) const {
    return bitmap_.box() == pixels.box() && bitmap_.words() == pixels.words();
}

std::uint64_t Mask::hash() const {
    return hash_words(bitmap_.words().data(), bitmap_.words().size()) +
           static_cast<std::uint64_t>(width() << 32 | height());
}

std::size_t Mask::bytes_used() const {
    return sizeof(Mask) + bitmap_.words().capacity() * sizeof(Word) +
           spans_.capacity() * sizeof(RowSpan);
}

std::optional<Point> Mask::first_overlap(const Mask& other, Point offset) const {
    if (!overlaps(other, offset)) return std::nullopt;
    const Box window = bounds_ & (other.bounds_ + offset);
    Point first{0, window.bottom};
    each_strip(window, [&](Coord index, Word) {
        const Word* own = view().strip(index);
        const ShiftedStrip shifted = other.view().shifted(index * kWordBits - offset.x);
        for (Coord y = window.top; y < first.y; ++y) {
            const Word shared = own[y] & shifted[y - offset.y];
            if (shared) first = {index * kWordBits + first_pixel(shared), y};
        }
        return false;
    });
    return first;
}

Bitmap Mask::overlap_bitmap(const Mask& other, Point offset) const {
    Bitmap shared = crop(other.view(), bitmap_.box() - offset);
    shared.combine(bitmap_, std::bit_and<>());
    return shared;
}

const MaskPtr& empty_mask() {
    static const MaskPtr empty = make_mask({});
    return empty;
}

Bitmap combine(const Mask& a, const Mask& b, Logic logic) {
    Bitmap result = a.bitmap();
    switch (logic) {
        case Logic::kAnd:
            result.combine(b.bitmap(), std::bit_and<>());
            break;
        case Logic::kOr:
            result.combine(b.bitmap(), std::bit_or<>());
            break;
        case Logic::kXor:
            result.combine(b.bitmap(), std::bit_xor<>());
            break;
        case Logic::kAndNot:
            result.combine(b.bitmap(), [](Word own, Word other) { return own & ~other; });
    }
    return result;
}

Bitmap invert(const Mask& mask) {
    Bitmap result = mask.bitmap();
    result.invert();
    return result;
}

}  // namespace hitmask
