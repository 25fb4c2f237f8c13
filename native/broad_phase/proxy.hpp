// What the broad phase knows of a shape.
#pragma once

#include "base/span.hpp"
#include "mask/mask.hpp"

namespace hitmask {

struct Proxy {
    static Proxy of(const Box& box) { return {SmallBox::of(box), nullptr}; }
    static Proxy of(const Mask& mask, Point at) {
        return {SmallBox::of(mask.bounds() + at), &mask};
    }

    SmallBox box;
    const Mask* mask;  // if set, the shape is just this mask, and `box` is its bounds
};
using Proxies = Span<const Proxy>;

}  // namespace hitmask
