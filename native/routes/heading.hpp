// The flow field: which way to glide from a cell, read off the wavefront's times.
//
// The next cell alone would give only four directions, so it traces the way back towards the goal
// for some steps, and aims along that. Where the wave came with no detour, the trace keeps to the
// straight line to the goal.
#pragma once

#include "routes/wavefront.hpp"

namespace hitmask {

// A unit vector, or zero at the goal and where the wave has not been. It reads no time later than
// the cell's own, so it is the same however far the wave has spread.
Vec heading_at(const View& free, const Wavefront& wave, Point cell);

}  // namespace hitmask
