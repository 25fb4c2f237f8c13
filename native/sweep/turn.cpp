#include "sweep/turn.hpp"

namespace hitmask {
namespace {

// From the pivot to the furthest corner of the solid pixels' box, on screen.
double swing_radius(const Sprite& sprite) {
    const Affine affine = sprite.affine();
    const Box bounds = sprite.mask()->bounds();
    const Vec low = to_vec(bounds.corner()) - affine.pivot;
    const Vec high = to_vec({bounds.right, bounds.bottom}) - affine.pivot;
    return Vec{std::max(-low.x, high.x) * affine.stretch.x,
               std::max(-low.y, high.y) * affine.stretch.y}
        .length();
}

}  // namespace

Turn::Turn(const Sprite& sprite, double degrees) : start_(sprite.pose()), degrees_(degrees) {
    const double radius = swing_radius(sprite);
    const double needed = std::ceil(radius * (std::abs(degrees) * kRadiansPerDegree));
    if (!(needed <= kMaxResults)) {
        throw LimitError("turn would take more than " + limit_text(kMaxResults) + " steps");
    }
    steps_ = std::max<Coord>(floor_coord(needed), 1);
    reach_ = Box::of(sprite.anchor()).grown(ceil_coord(radius) + 1);
}

}  // namespace hitmask
