// What the broad phase knows of a shape.
#pragma once

#include "base/span.hpp"
#include "shape/piece.hpp"

namespace hitmask {

// A mask, a sampler or neither, as a tagged pointer. Any thread may read either.
class Pixels {
  public:
    Pixels() = default;
    explicit Pixels(const Mask& mask) : tagged_(reinterpret_cast<std::uintptr_t>(&mask)) {}
    explicit Pixels(const Sampler& sampler)
        : tagged_(reinterpret_cast<std::uintptr_t>(&sampler) | kSampler) {}

    explicit operator bool() const { return tagged_ != 0; }
    bool is_sampler() const { return tagged_ & kSampler; }
    const Mask& mask() const {
        assert(tagged_ && !is_sampler());
        return *reinterpret_cast<const Mask*>(tagged_);
    }
    // `box` is the mask's bounds, or the sampler's reach.
    Piece piece(const Box& box) const {
        if (is_sampler()) return Piece::of(sampler(), box);
        return {box, box.corner() - mask().bounds().corner(), &mask()};
    }

    void prefetch() const { hitmask::prefetch(reinterpret_cast<const void*>(tagged_), 0); }

  private:
    const Sampler& sampler() const {
        return *reinterpret_cast<const Sampler*>(tagged_ & ~kSampler);
    }

    static constexpr std::uintptr_t kSampler = 1;
    std::uintptr_t tagged_ = 0;
};

struct Proxy {
    static Proxy of(const Box& box) { return {SmallBox::of(box), {}}; }
    static Proxy of(const Mask& mask, Point at) {
        return {SmallBox::of(mask.bounds() + at), Pixels(mask)};
    }
    static Proxy of(const Sampler& sampler, const Box& reach) {
        return {SmallBox::of(reach), Pixels(sampler)};
    }

    SmallBox box;
    Pixels pixels;  // if set, they are the whole shape
};
using Proxies = Span<const Proxy>;

// Whether they share a pixel once `a` is moved by an offset. Both have their pixels.
inline bool overlaps(const Proxy& a, const Proxy& b, Point by) {
    if (a.pixels.is_sampler() | b.pixels.is_sampler())
        return overlaps(a.pixels.piece(a.box.wide()), b.pixels.piece(b.box.wide()), by);
    const Mask &own = a.pixels.mask(), &other = b.pixels.mask();
    const Point apart = b.box.wide().corner() - a.box.wide().corner() - by;
    return own.overlaps(other, apart + own.bounds().corner() - other.bounds().corner());
}

}  // namespace hitmask
