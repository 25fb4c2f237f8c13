// Separation for a crowd: a shove for each sprite, away from those that it overlaps.
//
// Each colliding pair parts along the line between its middles, by half the depth of its overlap
// along that line. A sprite's shoves are added up, and divided by the square root of their number,
// which keeps a packed crowd from shaking. The sums are in fixed point, so no order of adding, and
// no number of threads, changes a bit.
#pragma once

#include <vector>

#include "batch/batch.hpp"

namespace hitmask {

// The box around a posed mask's bounds, in real numbers.
struct Outline {
    Outline() = default;
    Outline(const Mask& mask, const Pose& pose, Vec position);

    Vec middle, half;
};

// Each proxy has pixels, and an outline. These write a shove for each, and throw LimitError.
void find_shoves(const Proxies& proxies, const std::vector<Outline>& outlines, Vec* shoves);
void find_shoves(const Batch& batch, Vec* shoves);

}  // namespace hitmask
