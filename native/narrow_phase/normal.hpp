// An estimate of the direction in which two overlapping shapes part. It is a unit vector, from the
// other region towards the subject, which is a sprite or a solid box.
#pragma once

#include "shape/shape.hpp"

namespace hitmask {

// For two that overlap within the box `shared`: minus the gradient of the shared area.
// A buried subject takes the shortest way out of `solids`, which may reach further than `other`.
Vec overlap_normal(const Shape& subject, const Region& other, const Box& shared,
                   const Region& solids);

}  // namespace hitmask
