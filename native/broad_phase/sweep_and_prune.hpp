// Sweep and prune: finds the colliding pairs among many shapes, testing only those whose boxes
// overlap. Ours sweeps each of many bands on its own, and sorts afresh on every call.
//
// The plane is cut into horizontal bands, a few times as tall as the average box, and each box goes
// into every band that it crosses. Within a band the boxes are sorted by their left edges, so each
// need only look at those that start before it ends:
//
//     ---------------------------------------------------
//         [ a ]      [    c    ]              [ e ]
//            [ b ]       [ d ]                              a-b and c-d are tested
//     ---------------------------------------------------
//
// Nothing depends on the size of the world, or on the boxes being alike in size or evenly spread.
#pragma once

#include "base/radix_sort.hpp"
#include "base/visitor.hpp"
#include "broad_phase/proxy.hpp"

namespace hitmask {

using Indices = std::pair<std::uint32_t, std::uint32_t>;
// Whether two shapes collide. It is asked only if their boxes overlap and a proxy has no pixels.
using PairTest = Visitor<Indices>;

// The sorted pairs within `proxies`, the lower index first; or, given `others`, across the two.
// `thread_safe` says that several threads may call `collide` at once. Throws LimitError.
Keys find_pairs(const Proxies& proxies, const Proxies* others, PairTest collide, bool thread_safe);
// The same if every proxy has its pixels.
inline Keys find_pairs(const Proxies& proxies, const Proxies* others) {
    return find_pairs(proxies, others, [](Indices) { return false; }, true);
}

}  // namespace hitmask
