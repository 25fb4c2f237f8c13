#include "broad_phase/sweep_and_prune.hpp"

#include <atomic>
#include <deque>

#include "base/interrupt.hpp"
#include "base/parallel.hpp"
#include "broad_phase/bands.hpp"
#include "broad_phase/box_tree.hpp"

namespace hitmask {
namespace {

constexpr std::size_t kProxiesPerThread = 4096;  // with fewer, starting a thread costs too much

using Entry = SortedBucket::Entry;

// What the threads of one search share.
struct PairSearch {
    const Bands& bands;
    const Buckets& first;
    const Buckets* second;
    PairTest collide;
    std::atomic<std::size_t> found{0};
};

// One thread's part of a search.
class alignas(64) Worker {
  public:
    explicit Worker(PairSearch& search) : search_(search) {}

    void scan_bucket(std::uint32_t bucket) {
        Candidate* end = candidates_;
        first_.load(search_.first, bucket, search_.bands);
        if (!search_.second) {
            for (const Entry& own : first_) end = scan<true>(own, &own + 1, end);
        } else {
            second_.load(*search_.second, bucket, search_.bands);
            // Merging the two lists lets each box scan the other's that start no earlier.
            const Entry *a = first_.begin(), *b = second_.begin();
            while (a != first_.end() && b != second_.end()) {
                end = a->start <= b->start ? scan<true>(*a++, b, end) : scan<false>(*b++, a, end);
            }
        }
        test(end);
    }

    // Pairs the tall boxes of one set, which are in no band, with the other's boxes. Given
    // `swapped`, the tall ones are the second set's, and those of the first are done already.
    void scan_tall(const Proxies& tall, const Proxies& rest, bool swapped) {
        Boxes boxes;
        std::vector<std::uint32_t> indices;
        for (std::uint32_t i = 0; i < tall.size(); ++i) {
            if (!is_tall(tall[i].box)) continue;
            boxes.push_back(tall[i].box);
            indices.push_back(i);
        }
        if (boxes.empty()) return;
        const BoxTree tree(boxes);
        const bool within = !search_.second;
        for (std::uint32_t j = 0; j < rest.size(); ++j, interrupt_.poll()) {
            const bool both_tall = is_tall(rest[j].box);
            if (both_tall && swapped) continue;
            tree.search(rest[j].box.wide(), [&](std::uint32_t found) {
                const std::uint32_t i = indices[found];
                if (within && both_tall && i >= j) return false;
                const Indices pair = swapped || (within && j < i) ? Indices{j, i} : Indices{i, j};
                const std::uint64_t key = pack_pair(pair.first, pair.second);
                if (search_.collide(pair)) keep(&key, 1);
                interrupt_.poll();
                return false;
            });
        }
    }

    Keys& pairs() { return pairs_; }

  private:
    static constexpr std::size_t kQueued = 256;  // candidates that wait to be tested together
    static constexpr std::size_t kRoom = kQueued + SortedBucket::kStride;
    static_assert(kRoom <= kMostPairs);

    // Two entries whose boxes overlap.
    struct Candidate {
        const Entry *a, *b;
    };

    // The sweep for one box. It tests several boxes with no branch, as their number is
    // unpredictable.
    template <bool own_first>
    Candidate* scan(const Entry& own, const Entry* next, Candidate* end) {
        const Entry box = own;
        box.pixels.prefetch();  // samplers lie all over memory
        for (;; interrupt_.poll(SortedBucket::kStride)) {
            for (std::size_t k = 0; k < SortedBucket::kStride; ++k, ++next) {
                *end = own_first ? Candidate{&own, next} : Candidate{next, &own};
                end += (next->start < box.end) & (next->top < box.bottom) &
                       (box.top < next->bottom) & (box.begins_here | next->begins_here);
            }
            if (end >= candidates_ + kQueued) end = test(end);
            if (next->start >= box.end) return end;
        }
    }

    // The narrow phase. Keeps the candidates that collide, and returns the new end of their list.
    Candidate* test(const Candidate* end) {
        std::uint64_t kept[kRoom];
        const Candidate* sampled[kRoom];
        std::size_t count = 0, waiting = 0;
        for (const Candidate* candidate = candidates_; candidate != end; ++candidate) {
            const Entry &a = *candidate->a, &b = *candidate->b;
            if (a.pixels.is_sampler() & b.pixels.is_sampler()) {
                sampled[waiting++] = candidate;
                continue;
            }
            kept[count] = key_of(*candidate);
            count += collide(a, b);
        }
        if (waiting) count += test_sampled({sampled, waiting}, kept + count);
        keep(kept, count);
        return candidates_;
    }

    // Pairs of samplers go to the kernel all together. Gives the number that are kept.
    HITMASK_NOINLINE std::size_t test_sampled(Span<const Candidate*> candidates,
                                              std::uint64_t* kept) {
        SampledPair pairs[kRoom];
        std::uint64_t keys[kRoom];
        std::size_t count = 0;
        int together = 0;
        for (const Candidate* const candidate : candidates) {
            const Entry &a = *candidate->a, &b = *candidate->b;
            const Piece own = a.pixels.piece(a.box()), other = b.pixels.piece(b.box());
            const Box window = own.box & other.box;
            const Sampling &first = own.sampler->sampling(), &second = other.sampler->sampling();
            if (has_few_boards(window) && !first.conservative && !second.conservative) {
                prefetch(first.mask, offsetof(MaskData, words));
                prefetch(second.mask, offsetof(MaskData, words));
                keys[together] = key_of(*candidate);
                pairs[together++] = sampled_pair(own, other, window);
            } else {
                kept[count] = key_of(*candidate);
                count += collide(a, b);
            }
        }
        bool overlap[kRoom];
        kernel->pairs_overlap(pairs, together, overlap);
        for (int i = 0; i < together; ++i) {
            kept[count] = keys[i];
            count += overlap[i];
        }
        interrupt_.poll(64 * together);
        return count;
    }

    std::uint64_t key_of(const Candidate& candidate) const {
        const std::uint32_t a = candidate.a->index, b = candidate.b->index;
        return std::min(pack_pair(a, b), search_.second ? pack_pair(a, b) : pack_pair(b, a));
    }

    bool collide(const Entry& a, const Entry& b) {
        interrupt_.poll(8 + static_cast<std::int64_t>(a.end - a.start) * (a.bottom - a.top) /
                                kWordBits);
        if (!a.pixels || !b.pixels) return search_.collide({a.index, b.index});
        if (a.pixels.is_sampler() | b.pixels.is_sampler())
            return shared_pixel(a.pixels.piece(a.box()), b.pixels.piece(b.box())).has_value();
        const Mask &own = a.pixels.mask(), &other = b.pixels.mask();
        const Point apart{static_cast<Coord>(b.start - a.start), Coord{b.top} - a.top};
        return own.overlaps(other, apart + own.bounds().corner() - other.bounds().corner());
    }

    void keep(const std::uint64_t* pairs, std::size_t count) {
        check_result_count("colliding pairs", search_.found += count);
        pairs_.insert(pairs_.end(), pairs, pairs + count);
    }

    PairSearch& search_;
    SortedBucket first_, second_;
    Candidate candidates_[kRoom];
    Keys pairs_;
    InterruptCheck interrupt_;
};

void sort_pairs(Keys& pairs, std::size_t firsts, std::size_t seconds) {
    Keys spare;
    radix_sort(pairs, 0, bit_length(seconds), spare);
    radix_sort(pairs, 32, bit_length(firsts), spare);
}

}  // namespace

Keys find_pairs(const Proxies& proxies, const Proxies* others, PairTest collide, bool thread_safe) {
    const Bands bands(proxies, others);
    const Buckets first(proxies, bands);
    const auto second = others ? std::make_unique<Buckets>(*others, bands) : nullptr;
    PairSearch search{bands, first, second.get(), collide};
    const std::size_t count = proxies.size() + (others ? others->size() : 0);
    const std::size_t threads =
        thread_safe ? std::min<std::size_t>(threads_for(count, kProxiesPerThread), bands.buckets())
                    : 1;
    std::deque<Worker> workers;
    while (workers.size() < threads) workers.emplace_back(search);
    for_chunks(bands.buckets(), 1, threads, [&](const Chunk& chunk) {
        workers[chunk.thread].scan_bucket(static_cast<std::uint32_t>(chunk.begin));
        return false;
    });
    if (bands.any_tall) {
        workers[0].scan_tall(proxies, others ? *others : proxies, false);
        if (others) workers[0].scan_tall(*others, proxies, true);
    }
    Keys pairs = std::move(workers[0].pairs());
    for (std::size_t i = 1; i < threads; ++i)
        pairs.insert(pairs.end(), workers[i].pairs().begin(), workers[i].pairs().end());
    sort_pairs(pairs, proxies.size(), others ? others->size() : proxies.size());
    return pairs;
}

}  // namespace hitmask
