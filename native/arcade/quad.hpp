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

    // As a sprite has after falling for a quarter of an hour. A NaN never makes it true.
    bool has_left_world() const {
        return std::abs(center.x) > kMaxCoordinate || std::abs(center.y) > kMaxCoordinate;
    }

    // At least half its diagonal.
    double reach() const { return (std::abs(size.x) + std::abs(size.y)) / 2; }
    // A quick test that two quads miss at every angle. A NaN never makes it true.
    bool is_far_from(const Quad& other) const {
        const double apart = reach() + other.reach();
        return std::abs(center.x - other.center.x) > apart ||
               std::abs(center.y - other.center.y) > apart;
    }

    // Likewise for the whole line through two points.
    bool is_far_from_line(Vec start, Vec end) const {
        const Vec way = end - start, arm = center - start;
        return std::abs(way.x * arm.y - way.y * arm.x) > (reach() + 1) * way.length();
    }

    // A box around all its pixels, clipped to the world. Along an axis with a NaN it spans the
    // world, so that a search finds the quad and can refuse it.
    Box box() const;
    bool may_meet(const Box& window) const { return box().meets(window); }

    // These two take a valid quad, and masks that are already mirrored as its size says.

    // The smaller quad that shows just the bounds of the solid texels.
    Quad trimmed(const TextureMasks& masks) const;
    // Puts a sprite on the pixels whose centres show a solid texel. Throws LimitError.
    void pose(Sprite& sprite, const TextureMasks& masks) const;
};

}  // namespace hitmask
