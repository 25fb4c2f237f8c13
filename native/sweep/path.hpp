// The pixels that a line passes, in the order in which it crosses their borders: Amanatides-Woo
// grid traversal, in integers so that ties are exact. It can also jump to any step in constant
// time.
#pragma once

#include <optional>

#include "base/geometry.hpp"
#include "base/interrupt.hpp"

namespace hitmask {

// A place on such a path. Offsets count from its first pixel. A step is one pixel along one axis;
// through an exact corner the path takes two at once.
class Path {
  public:
    // Between the centres of two pixels.
    static Path between_centers(Point delta);
    // Between two real points, each rounded down to 2^-28 of a pixel.
    static Path between_points(Vec start, Vec end);
    // From a point `within` half a pixel of a pixel's centre. Mirrored lines give mirrored paths.
    static Path from_within(Vec within, Vec delta);

    Coord length() const { return total_.x + total_.y; }
    Coord taken() const { return done_.x + done_.y; }
    bool finished() const { return done_ == total_; }
    Point offset() const { return directed(done_); }
    Point delta() const { return directed(total_); }
    // How far along the line this pixel is, from 0 to 1.
    double fraction() const;

    // The next move: along x, along y, or both.
    Point next() const {
        assert(!finished());
        return directed(next_steps());
    }
    void advance() {
        const Point steps = next_steps();
        done_ = done_ + steps;
        lead_ += steps.x * run_.y - steps.y * run_.x;
    }

    // The place after so many steps in all, or the end; but never halfway through a corner.
    Path at(Coord steps) const;

    // The rest is for finding pixels without stepping. They are counted in steps along each axis.
    Point steps() const { return done_; }
    Point total_steps() const { return total_; }
    Point sign() const { return sign_; }

    // The line leaves the n-th row or column at `first + n * per_line` along it, less one.
    struct Crossings {
        double first, per_line;
    };
    // Each needs the path to cross such a line.
    Crossings row_crossings() const { return crossings(-first_lead_, run_.x, run_.y); }
    Crossings column_crossings() const { return crossings(first_lead_, run_.y, run_.x); }

    // The step by which the path enters a pixel. None if it does not, or if a corner is involved.
    std::optional<Point> step_into(Point steps) const;

  private:
    static Crossings crossings(Coord lead, Coord along, Coord across) {
        assert(across > 0);
        const double per_unit = 1 / static_cast<double>(across);
        return {static_cast<double>(lead) * per_unit, static_cast<double>(along) * per_unit};
    }

    Path(Point start, Point end);

    Point directed(Point steps) const { return {steps.x * sign_.x, steps.y * sign_.y}; }
    Point next_steps() const {
        const bool x_left = done_.x < total_.x, y_left = done_.y < total_.y;
        return {x_left && (lead_ <= 0 || !y_left),
                y_left && (lead_ > 0 || !x_left || (lead_ == 0 && has_corners_))};
    }
    Coord lead_at(Point steps) const;

    Point sign_, total_, done_;
    Point run_;  // the line's extent along each axis, in fixed point
    // How much later the next x border is crossed than the next y border, scaled and rounded up.
    Coord lead_, first_lead_;
    bool has_corners_;  // whether that rounding was exact, so that a lead of zero is a tie
};

// After skipping, this many steps are worth taking one by one.
constexpr Coord kNearSteps = 16;

// Moves a path on, but not past `last` steps, to each place ahead that is `allowed`. This is a
// galloping search: strides double and halve, so a long way costs very little.
template <class Allowed>
void skip_while(Path& path, Coord last, Allowed allowed) {
    InterruptCheck interrupt;
    constexpr Coord kFirstStride = 4096;  // what lies further on may never matter
    bool was_taken = true;
    for (Coord stride = std::min(last - path.taken(), kFirstStride); stride > kNearSteps;
         interrupt.poll(256)) {
        const Path ahead = path.at(path.taken() + stride);
        const bool taken = allowed(ahead);
        if (taken) path = ahead;
        stride = std::min(taken && was_taken ? 2 * stride : (stride + 1) / 2, last - path.taken());
        was_taken = taken;
    }
}

}  // namespace hitmask
