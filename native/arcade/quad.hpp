// Where arcade draws a sprite. A quad is in arcade's terms: y runs up, and angles run clockwise.
// Every box and sprite here is in ours, whose y is the negative of arcade's.
#pragma once

#include "shape/sprite.hpp"

namespace hitmask {

// The pixels that a texture shows, and the same turned by 180 degrees.
struct TextureMasks {
    MaskPtr upright, half_turned;
};

// Any of its numbers may be infinite or NaN.
struct Quad {
    Vec center;
    Vec size;  // negative where mirrored
    double angle = 0;

    static Quad of(const Box& box) {
        const Vec middle = to_vec({box.left + box.right, -box.top - box.bottom}) * 0.5;
        return {middle, to_vec({box.width(), box.height()})};
    }

    bool is_valid() const {
        return in_limits(center) && std::isfinite(size.x) && std::isfinite(size.y) &&
               std::isfinite(angle);
    }

    // A quick test that at every angle it misses an upright quad. A NaN never makes it true.
    bool is_far_from(const Quad& upright) const {
        const double reach = std::abs(size.x) + std::abs(size.y);
        return 2 * std::abs(center.x - upright.center.x) > reach + upright.size.x ||
               2 * std::abs(center.y - upright.center.y) > reach + upright.size.y;
    }

    // None of its pixels lies outside this box. That of an invalid quad is everywhere, so that
    // the quad is not overlooked before it is refused.
    Box box() const;
    bool may_meet(const Box& window) const { return box().meets(window); }

    // These two take a valid quad, and masks that are already mirrored as its size says.

    // Its part that shows the bounds of the solid texels.
    Quad trimmed(const TextureMasks& masks) const;
    // Puts a sprite on the pixels whose centres show a solid texel. Throws LimitError.
    void pose(Sprite& sprite, const TextureMasks& masks) const;
};

}  // namespace hitmask
