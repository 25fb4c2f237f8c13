// What a mover is asked to do: go at a velocity, for a time, under gravity.
#pragma once

#include "base/limits.hpp"

namespace hitmask {

// How far a steady acceleration takes a point in some time.
inline Vec way_of(Vec velocity, Vec acceleration, double time) {
    return (velocity + acceleration * (time / 2)) * time;
}

struct Motion {
    Vec velocity;
    double dt = 1;
    Vec gravity;

    Vec way() const { return way_of(velocity, gravity, dt); }
    // Whether gravity has an effect that sums of doubles can show.
    bool falls() const { return (std::abs(gravity.x) + std::abs(gravity.y)) * (dt * dt) > 1e-60; }

    // The parabola is followed in so many straight legs, of equal time. Gravity bends each by at
    // most half a pixel, so that a long frame takes the same path as several short ones.
    int legs() const {
        constexpr double kMost = 4096;
        if (!falls()) return 1;
        const double needed = std::min(dt * std::sqrt(gravity.length()), kMost);
        return std::max(static_cast<int>(ceil_coord(needed)), 1);
    }

    // Whether it ends within the limits, and no sum on the way can overflow.
    bool is_within_limits(Vec start) const {
        constexpr double kLargest = 1e30;
        return in_limits(start + way()) &&
               std::max({std::abs(velocity.x), std::abs(velocity.y), dt, std::abs(gravity.x),
                         std::abs(gravity.y)}) <= kLargest;
    }
    // Throws LimitError if not.
    void check(const char* end_name, Vec start) const {
        if (is_within_limits(start)) return;
        check_coordinates(end_name, start + way());
        throw LimitError("a velocity, dt or gravity must be at most 1e30");
    }
};

}  // namespace hitmask
