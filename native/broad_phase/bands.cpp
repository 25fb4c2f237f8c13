#include "broad_phase/bands.hpp"

#include <limits>

#include "base/parallel.hpp"

namespace hitmask {
namespace {

bool is_banded(const SmallBox& box) { return box.left != box.right && !is_tall(box); }

}  // namespace

Bands::Bands(const Proxies& proxies, const Proxies* others) {
    Box all{kWorldEdge, kWorldEdge, -kWorldEdge, -kWorldEdge};
    Coord count = 0, heights = 0;
    for (const Proxies* set : {&proxies, others}) {
        if (!set) continue;
        for (const auto& [box, pixels] : *set) {
            if (!is_banded(box)) {
                any_tall |= is_tall(box);
                continue;
            }
            all = {std::min<Coord>(all.left, box.left), std::min<Coord>(all.top, box.top),
                   std::max<Coord>(all.right, box.left), std::max<Coord>(all.bottom, box.bottom)};
            heights += box.bottom - box.top;
            ++count;
        }
    }
    if (!count) return;
    corner = all.corner();
    x_bits = bit_length(static_cast<std::uint64_t>(all.width()));
    shift = bit_length(static_cast<std::uint64_t>(2 * heights / count));
    band_bits = bit_length(band_of(all.bottom - 1));
    bucket_bits = std::min(band_bits, bit_length(static_cast<std::uint64_t>(count / 64)));
}

// Most boxes cross one band or two, at random. So every box is handled as if it crossed two, with
// no branch, and one that does not makes an entry that the next overwrites.
BucketedPart::BucketedPart(const Proxies& all, std::size_t begin, std::size_t end, const Bands& cut)
    : starts(cut.buckets() + 1) {
    const Proxies proxies{all.data() + begin, end - begin};
    const Bands bands = cut;  // a copy, which the compiler can see that no store changes
    const std::uint32_t last_bucket = bands.buckets() - 1;
    const auto each_band = [&](auto visit) {
        auto index = static_cast<std::uint32_t>(begin);
        for (const auto& [box, pixels] : proxies) {
            if (is_banded(box)) {
                const std::uint32_t first = bands.band_of(box.top);
                const std::uint32_t last = bands.band_of(box.bottom - 1);
                visit(first, index, true);
                visit(first + 1, index, first < last);
                for (std::uint32_t band = first + 2; band <= last; ++band) visit(band, index, true);
            }
            ++index;
        }
    };
    std::vector<std::uint32_t> sizes(bands.buckets());
    each_band(
        [&](std::uint32_t band, std::uint32_t, bool real) { sizes[band & last_bucket] += real; });
    for (std::uint32_t bucket = 0; bucket <= last_bucket; ++bucket) {
        starts[bucket + 1] = starts[bucket] + sizes[bucket] + 1;  // one spare to overwrite
    }
    entries.reset(new std::uint64_t[starts.back()]);
    std::vector<std::uint64_t*> ends(bands.buckets());
    for (std::uint32_t bucket = 0; bucket <= last_bucket; ++bucket) {
        ends[bucket] = &entries[starts[bucket]];
    }
    each_band([&](std::uint32_t band, std::uint32_t index, bool real) {
        std::uint64_t*& next = ends[band & last_bucket];
        *next = pack_pair(band, index);
        next += real;
    });
}

Buckets::Buckets(const Proxies& all, const Bands& bands) : proxies(all) {
    constexpr std::size_t kProxiesPerPart = 16'384;
    parts.resize(threads_for(all.size(), kProxiesPerPart));
    const auto start_of = [&](std::size_t part) { return all.size() / parts.size() * part; };
    for_chunks(parts.size(), 1, parts.size(), [&](const Chunk& chunk) {
        const std::size_t end = chunk.end == parts.size() ? all.size() : start_of(chunk.end);
        parts[chunk.begin] = {all, start_of(chunk.begin), end, bands};
        return false;
    });
}

void SortedBucket::load(const Buckets& source, std::uint32_t bucket, const Bands& cut) {
    const Bands bands = cut;
    const Proxy* const proxies = source.proxies.data();
    found_.clear();
    for (const BucketedPart& part : source.parts)
        found_.insert(found_.end(), part.bucket(bucket).begin(), part.bucket(bucket).end());
    const std::uint64_t* const found = found_.data();
    const std::size_t size = found_.size();
    const auto x_of = [&](Coord edge) { return static_cast<std::uint32_t>(edge - bands.corner.x); };
    order_.resize(size);
    for (std::uint32_t i = 0; i < size; ++i) {
        const Proxy& proxy = proxies[second_of(found[i])];
        prefetch(&proxy, sizeof proxy - 1);
        order_[i] = pack_pair(x_of(proxy.box.left), i);
    }
    radix_sort(order_, 32, bands.x_bits, spare_);
    if (bands.band_bits > bands.bucket_bits) {
        for (std::uint64_t& key : order_) {
            key = pack_pair(first_of(found[second_of(key)]), second_of(key));
        }
        radix_sort(order_, 32 + bands.bucket_bits, bands.band_bits - bands.bucket_bits, spare_);
    }
    if (entries_.size() < size + kPadding) entries_.resize(size + kPadding);
    Entry* entry = entries_.data();
    for (const std::uint64_t key : order_) {
        const std::uint64_t pair = found[second_of(key)];
        const std::uint32_t band = first_of(pair), index = second_of(pair);
        const auto [box, pixels] = proxies[index];
        const bool begins_here = box.top >= bands.top_of(band);
        const std::uint64_t start = pack_pair(band, x_of(box.left));
        const std::uint64_t end = pack_pair(band, x_of(box.right));
        *entry++ = {start, end, box.top, box.bottom, index, begins_here, pixels};
    }
    for (std::size_t i = 0; i < kPadding; ++i) {
        entry[i].start = std::numeric_limits<std::uint64_t>::max();
    }
}

}  // namespace hitmask
