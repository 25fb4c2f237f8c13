// Finds the colliding pairs among many shapes, testing only those whose boxes overlap.
//
// The plane is cut into level bands, a few times as tall as the average box, and each box goes into
// every band that it crosses. Within a band the boxes are sorted by their left edges, so each need
// only look at those that start before it ends:
//
//     ---------------------------------------------------
//         [ a ]      [    c    ]              [ e ]
//            [ b ]       [ d ]                              a-b and c-d are tested
//     ---------------------------------------------------
//
// Nothing depends on the size of the world, or on the boxes being alike in size or evenly spread.
#pragma once

#include <vector>

#include "base/radix_sort.hpp"
#include "base/span.hpp"
#include "base/visitor.hpp"
#include "mask/mask.hpp"

namespace hitmask {

// A shape as the broad phase sees it.
struct Proxy {
    static Proxy of(const Box& box) { return {SmallBox::of(box), nullptr}; }
    static Proxy of(const Mask& mask, Point at) {
        return {SmallBox::of(mask.bounds() + at), &mask};
    }

    SmallBox box;
    const Mask* mask;  // if set, the shape is just this mask, and `box` is its bounds
};
using Proxies = Span<const Proxy>;

// Two indices in one number, which sorts by the first and then by the second.
inline std::uint64_t pack_pair(std::uint32_t first, std::uint32_t second) {
    return std::uint64_t{first} << 32 | second;
}
inline std::uint32_t first_of(std::uint64_t pair) { return static_cast<std::uint32_t>(pair >> 32); }
inline std::uint32_t second_of(std::uint64_t pair) { return static_cast<std::uint32_t>(pair); }

using Indices = std::pair<std::uint32_t, std::uint32_t>;
// Whether two shapes collide. It is asked only if their boxes overlap and one is not mask.
using PairTest = Visitor<Indices>;

// The sorted pairs within `proxies`, the lower index first; or, given `others`, across the two.
// `thread_safe` says that several threads may call `collide` at once. Throws LimitError.
Keys find_pairs(const Proxies& proxies, const Proxies* others, PairTest collide, bool thread_safe);

}  // namespace hitmask
