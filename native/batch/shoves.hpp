// Separation for a crowd: a shove for each sprite, away from those that it overlaps.
//
// Each colliding pair parts along the line between its middles, by half the depth of its overlap
// along that line. A sprite takes the mean of its shoves, in which the deeper weigh more, times the
// fourth root of their number: with more a packed crowd shakes, and with less it is crushed. The
// sums are in fixed point, so no order of adding, and no number of threads, changes a bit.
//
// It needs no exact separation: bisection with the pair test finds each depth.
#pragma once

#include <vector>

#include "batch/batch.hpp"

namespace hitmask {

// The box around a posed mask's bounds, in real numbers.
struct Outline {
    Outline() = default;
    Outline(const Mask& mask, const Pose& pose, Vec position);

    Vec middle, half;
    bool stands = false;  // two that do can part only sideways
};

// Each proxy has pixels, and an outline. These write a shove for each, and throw LimitError.
void find_shoves(const Proxies& proxies, const std::vector<Outline>& outlines, Vec* shoves);
void find_shoves(const Batch& batch, Vec* shoves);

}  // namespace hitmask
