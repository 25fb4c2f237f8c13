// An immutable bitmap, with the summaries that let most tests skip most of its words.
#pragma once

#include <memory>
#include <optional>
#include <vector>

#include "base/limits.hpp"
#include "mask/bitmap.hpp"

namespace hitmask {

class Mask;
using MaskPtr = std::shared_ptr<const Mask>;

class Mask {
  public:
    explicit Mask(Bitmap bitmap);
    Mask(const Mask&) = delete;  // data_ points into the other members
    Mask& operator=(const Mask&) = delete;

    const Bitmap& bitmap() const { return bitmap_; }
    View view() const { return bitmap_.view(); }
    Coord width() const { return bitmap_.width(); }
    Coord height() const { return bitmap_.height(); }
    std::int64_t count() const { return count_; }
    const Box& bounds() const { return bounds_; }
    const MaskData& data() const { return data_; }
    const Octagon& extent() const { return data_.extent; }

    bool has_pixels(const Bitmap& pixels) const;
    bool operator==(const Mask& other) const { return has_pixels(other.bitmap_); }
    std::uint64_t hash() const;
    std::size_t bytes_used() const;

    // Each of these has `other`'s top-left at `offset`.
    bool overlaps(const Mask& other, Point offset) const {
        return in_reach(offset) && kernel->overlaps(data_, other.data_, static_cast<int>(offset.x),
                                                    static_cast<int>(offset.y));
    }
    std::int64_t overlap_area(const Mask& other, Point offset) const {
        if (!in_reach(offset)) return 0;
        return kernel->overlap_area(data_, other.data_, static_cast<int>(offset.x),
                                    static_cast<int>(offset.y));
    }
    std::optional<Point> first_overlap(const Mask& other, Point offset) const;
    Bitmap overlap_bitmap(const Mask& other, Point offset) const;

  private:
    static bool in_reach(Point offset) {
        return static_cast<std::uint64_t>((offset.x + kMaxSide) | (offset.y + kMaxSide)) <
               2 * kMaxSide;
    }

    MaskData data_;
    Box bounds_;
    std::int64_t count_;
    Bitmap bitmap_;
    std::vector<RowSpan> spans_;
};

inline MaskPtr make_mask(Bitmap bitmap) { return std::make_shared<const Mask>(std::move(bitmap)); }

// The mask of no size.
const MaskPtr& empty_mask();

// A mask with its top-left somewhere.
struct MaskAt {
    MaskPtr mask;
    Point position;
};

enum class Logic { kAnd, kOr, kXor, kAndNot };

Bitmap combine(const Mask& a, const Mask& b, Logic logic);
Bitmap invert(const Mask& mask);

}  // namespace hitmask
