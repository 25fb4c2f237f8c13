// Estimates of the direction in which a surface faces. Each is a unit vector, from the other
// region towards the subject, which is a sprite or a solid box.
#pragma once

#include "shape/shape.hpp"

namespace hitmask {

// How far from the subject these look at the other region.
constexpr Coord kNormalRadius = 4;

// For two that overlap within the box `shared`: minus the gradient of the shared area.
// A buried subject takes the shortest way out of `solids`, which may reach further than `other`.
Vec overlap_normal(const Shape& subject, const Region& other, const Box& shared,
                   const Region& solids);

// For a subject that has just been blocked, and was free at the offset `back`, one step away. It
// opposes both that step and the `heading` of the whole motion.
Vec impact_normal(const Shape& subject, const Region& other, Point back, Vec heading);

}  // namespace hitmask
