// The first cells of a way from a cell to the wave's goal, by steps along the axes. Where the wave
// came with no detour, it keeps to the straight line. It never turns back on an axis.
//
// It takes no cell with a later time than its own, so it is the same however far the wave has
// spread.
#pragma once

#include "routes/wavefront.hpp"

namespace hitmask {

class Trace {
  public:
    static constexpr int kMostSteps = 12;

    // The wave has reached `start`, which is not its goal.
    Trace(const Wavefront& wave, Point start);

    int steps() const { return steps_; }
    // From the start.
    Point offset(int step) const { return offsets_[step]; }

  private:
    bool go_direct();
    bool go_back_in_time();
    bool take(Point step, Wavefront::Time time);
    Point end() const { return start_ + offsets_[steps_]; }

    const Wavefront& wave_;
    const Point start_;
    Wavefront::Time time_;  // at the end
    Point offsets_[kMostSteps + 1], last_step_;
    int steps_ = 0;
};

}  // namespace hitmask
