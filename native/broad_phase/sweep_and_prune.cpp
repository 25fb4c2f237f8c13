#include "broad_phase/sweep_and_prune.hpp"

#include <atomic>
#include <future>
#include <system_error>
#include <thread>

#include "base/interrupt.hpp"
#include "broad_phase/bands.hpp"

namespace hitmask {
namespace {

constexpr std::size_t kProxiesPerThread = 4096;  // with fewer, starting a thread costs too much
constexpr std::size_t kMaxThreads = 8;

using Entry = SortedBucket::Entry;

// What the threads of one search share.
struct PairSearch {
    const Bands& bands;
    const Buckets& first;
    const Buckets* second;
    PairTest collide;
    std::atomic<std::uint32_t> next_bucket{0};
    std::atomic<std::size_t> found{0};
    std::atomic<bool> failed{false};
};

struct Abandoned {};  // another thread failed, and will say why

// Takes buckets until there are none left.
class Worker {
  public:
    explicit Worker(PairSearch& search) : search_(search) {}

    Keys run() {
        try {
            if (!is_worker_thread && search_.bands.any_tall) scan_tall();
            for (std::uint32_t bucket;
                 (bucket = search_.next_bucket++) < search_.bands.buckets();) {
                scan_bucket(bucket);
            }
        } catch (const Abandoned&) {
            return {};
        } catch (...) {
            search_.failed = true;
            throw;
        }
        return std::move(pairs_);
    }

  private:
    static constexpr std::size_t kQueued = 256;  // candidates that wait to be tested together

    // Two entries whose boxes overlap.
    struct Candidate {
        const Entry *a, *b;
    };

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

    // The sweep for one box. It tests several boxes with no branch, as their number is
    // unpredictable.
    template <bool own_first>
    Candidate* scan(const Entry& own, const Entry* next, Candidate* end) {
        const Entry box = own;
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
        std::uint64_t kept[kQueued + SortedBucket::kStride];
        std::size_t count = 0;
        const bool within = !search_.second;
        for (const Candidate* candidate = candidates_; candidate != end; ++candidate) {
            const Entry &a = *candidate->a, &b = *candidate->b;
            const std::uint64_t pair = pack_pair(a.index, b.index);
            kept[count] = std::min(pair, within ? pack_pair(b.index, a.index) : pair);
            if (a.mask && b.mask) {
                const Point apart{static_cast<Coord>(b.start - a.start), Coord{b.top} - a.top};
                const Point inset = a.mask->bounds().corner() - b.mask->bounds().corner();
                count += a.mask->overlaps(*b.mask, apart + inset);
            } else {
                count += search_.collide({a.index, b.index});
            }
            interrupt_.poll(8 + static_cast<std::int64_t>(a.end - a.start) * (a.bottom - a.top) /
                                    kWordBits);
        }
        keep(kept, count);
        return candidates_;
    }

    void scan_tall() {
        const Proxies& first = search_.first.proxies;
        const Proxies& second = search_.second ? search_.second->proxies : first;
        const auto offer = [&](std::uint32_t i, std::uint32_t j) {
            interrupt_.poll(16);
            if (!search_.second && i >= j) return;
            const std::uint64_t pair = pack_pair(i, j);
            const bool near = first[i].box.wide().meets(second[j].box.wide());
            if (near && search_.collide({i, j})) keep(&pair, 1);
        };
        for (std::uint32_t i = 0; i < first.size(); ++i) {
            for (std::uint32_t j = 0; is_tall(first[i].box) && j < second.size(); ++j) offer(i, j);
        }
        for (std::uint32_t j = 0; j < second.size(); ++j) {
            for (std::uint32_t i = 0; is_tall(second[j].box) && i < first.size(); ++i) {
                if (!is_tall(first[i].box)) offer(i, j);
            }
        }
    }

    void keep(const std::uint64_t* pairs, std::size_t count) {
        if (search_.failed) throw Abandoned{};
        check_result_count("colliding pairs", search_.found += count);
        pairs_.insert(pairs_.end(), pairs, pairs + count);
    }

    PairSearch& search_;
    SortedBucket first_, second_;
    Candidate candidates_[kQueued + SortedBucket::kStride];
    Keys pairs_;
    InterruptCheck interrupt_;
};

std::size_t thread_count(const PairSearch& search) {
    static const std::size_t cores = std::thread::hardware_concurrency();
    const std::size_t proxies =
        search.first.proxies.size() + (search.second ? search.second->proxies.size() : 0);
    return std::min<std::size_t>(
        {cores, proxies / kProxiesPerThread, search.bands.buckets(), kMaxThreads});
}

Keys run_on_threads(PairSearch& search, std::size_t threads) {
    std::vector<std::future<Keys>> helpers;  // each waits for its thread when destroyed
    const auto help = [&search] {
        become_worker();
        return Worker(search).run();
    };
    try {
        while (helpers.size() + 1 < threads)
            helpers.push_back(std::async(std::launch::async, help));
    } catch (const std::system_error&) {
        // No more threads are to be had, so fewer do the work.
    }
    Keys pairs = Worker(search).run();
    for (std::future<Keys>& helper : helpers) {
        while (helper.wait_for(InterruptCheck::kInterval) != std::future_status::ready) {
            if (!interrupt_requested()) continue;
            search.failed = true;
            throw Interrupted{};
        }
        const Keys more = helper.get();
        pairs.insert(pairs.end(), more.begin(), more.end());
    }
    return pairs;
}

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
    Keys pairs = run_on_threads(search, thread_safe ? thread_count(search) : 1);
    sort_pairs(pairs, proxies.size(), others ? others->size() : proxies.size());
    return pairs;
}

}  // namespace hitmask
