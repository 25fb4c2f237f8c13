// The sorting half of sweep and prune: boxes put into horizontal bands, and sorted along each.
#pragma once

#include <memory>

#include "base/radix_sort.hpp"
#include "broad_phase/proxy.hpp"

namespace hitmask {

// Only terrain and rectangles are this tall. They would make the bands tall too, so go in none.
inline bool is_tall(const SmallBox& box) { return Coord{box.bottom} - box.top > kMaxSide; }

// How the plane is cut. The bands are hashed to a modest number of buckets, so that
// clusters any distance apart take no more memory than one.
struct Bands {
    Bands(const Proxies& proxies, const Proxies* others);

    std::uint32_t band_of(Coord y) const {
        assert(y >= corner.y);
        return static_cast<std::uint32_t>((y - corner.y) >> shift);
    }
    Coord top_of(std::uint32_t band) const { return corner.y + (Coord{band} << shift); }
    std::uint32_t buckets() const { return 1u << bucket_bits; }

    Point corner;
    int shift = 0;  // a band is 2^shift tall
    int x_bits = 0, band_bits = 0, bucket_bits = 0;
    bool any_tall = false;
};

// Some of a set's proxies, as (band, index) pairs grouped by bucket.
struct BucketedPart {
    BucketedPart() = default;
    BucketedPart(const Proxies& all, std::size_t begin, std::size_t end, const Bands& bands);

    Span<const std::uint64_t> bucket(std::uint32_t number) const {
        return {&entries[starts[number]], starts[number + 1] - starts[number] - 1};
    }

    std::vector<std::size_t> starts;  // of each bucket, which ends with one spare entry
    std::unique_ptr<std::uint64_t[]> entries;
};

// A whole set, in a part for each thread.
struct Buckets {
    Buckets(const Proxies& all, const Bands& bands);

    Proxies proxies;
    std::vector<BucketedPart> parts;
};

// The proxies of one bucket, sorted by band and then by left edge.
class SortedBucket {
  public:
    static constexpr std::size_t kStride = 4;             // entries that a scan reads at a time
    static constexpr std::size_t kPadding = kStride + 1;  // sentinels that end every scan

    struct Entry {
        // The band and an edge in one number, so one comparison ends a scan at either.
        std::uint64_t start, end;
        std::int32_t top, bottom;
        std::uint32_t index;
        // Two boxes can share several bands. They are paired in the one where the later begins.
        std::uint32_t begins_here;
        Pixels pixels;

        // With x counted from the bands' corner.
        Box box() const { return {second_of(start), top, second_of(end), bottom}; }
    };

    void load(const Buckets& source, std::uint32_t bucket, const Bands& bands);
    const Entry* begin() const { return entries_.data(); }
    const Entry* end() const { return entries_.data() + order_.size(); }

  private:
    std::vector<Entry> entries_;
    Keys found_, order_, spare_;
};

}  // namespace hitmask
