// The flow field: which way to glide, from a position that the wave has reached.
//
// Mostly that is as far along the trace as can be seen. But a body goes on for a whole frame, and
// in a tight place it may overshoot a turning, or be slid or nudged away from it. There each likely
// heading is tried with `glide` itself, at several speeds.
#pragma once

#include "routes/trace.hpp"
#include "sweep/obstacle.hpp"

namespace hitmask {

// A position at which the body fits.
struct Spot {
    Vec position;
    Point cell;
    Vec within;  // from the middle of the cell
};

// Both give a unit vector, and are not for the goal. This one gives none in a tight place, and
// threads may share it.
std::optional<Vec> plain_heading(const View& free, const Wavefront& wave, const Spot& spot);
// It moves `body`, which has no memory.
Vec tried_heading(const View& free, const Wavefront& wave, const Spot& spot, Sprite& body,
                  const ObstacleSource& obstacles);

}  // namespace hitmask
