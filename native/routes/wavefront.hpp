// How far each free cell is from a goal: a breadth-first wavefront (Lee's algorithm) that spreads
// over a board of 64 cells at a time, and only as far as it is asked to.
//
// Its steps go in turn along both axes, along x alone, and along y alone. So in the open its front
// is an octagon, which is within 6% of a circle, and yet it never cuts a corner. A cell's time is
// the step that reached it.
#pragma once

#include <optional>
#include <vector>

#include "base/interrupt.hpp"
#include "mask/bitmap.hpp"

namespace hitmask {

class Wavefront {
  public:
    using Time = std::uint32_t;
    static constexpr Time kNever = ~Time{0};

    explicit Wavefront(const View& free);

    // Reads a box of whole tiles again. The wave must then be started again.
    void load(const View& free, const Box& box);
    // The goal is free. If the wave is already spreading from there, nothing changes.
    void start(Point goal);
    // Spreads until it has reached a cell, or can go no further. May throw Interrupted.
    void spread_to(Point cell);

    Point goal() const { return *goal_; }
    // kNever for a cell that is blocked or not reached yet. It may lie just outside the window.
    Time time_at(Point cell) const {
        const Patch& patch = patches_[index_of(cell)];
        const int bit = bit_of(cell);
        if (!(patch.reached >> bit & 1)) return kNever;
        Time low = 0;
        for (int plane = 0; plane < kPlanes; ++plane)
            low |= static_cast<Time>(patch.planes[plane] >> bit & 1) << plane;
        return patch.first + ((low - patch.first) & kPeriod);
    }
    // What that would be with nothing in the way.
    Time time_in_the_open(Point cell) const {
        const Coord x = std::abs(cell.x - goal_->x), y = std::abs(cell.y - goal_->y);
        return static_cast<Time>(std::max({x + (x - 1) / 2, y + y / 2, x + y}));
    }
    bool came_straight_to(Point cell) const { return time_at(cell) == time_in_the_open(cell); }
    // For two cells that are a few steps apart, of which the second is reached.
    static bool is_earlier(Time time, Time other) {
        return time != kNever && ((other - time - 1) & kPeriod) < kPeriod / 2;
    }
    // The same for a cell to which a body has gone from the other. If it is far off, false.
    bool is_nearer(Point cell, Point other) const {
        const Coord steps = std::abs(cell.x - other.x) + std::abs(cell.y - other.y);
        return 2 * steps <= kPeriod / 2 && frame_.contains(cell) &&
               is_earlier(time_at(cell), time_at(other));
    }

  private:
    // Only the low bits of a time are kept for each cell. That is enough to compare neighbours,
    // and gives the whole time unless the wave came back to the board by a long way round.
    static constexpr int kPlanes = 5;
    static constexpr Time kPeriod = (1 << kPlanes) - 1;

    struct alignas(64) Patch {
        Board free, reached;
        Board planes[kPlanes];  // a bit of each cell's time
        Time first;             // at which any cell was reached
        Time due;               // the last step for which it was queued
    };
    struct Gain {
        std::uint32_t patch;
        Board cells;
    };

    std::size_t index_of(Point cell) const {
        return static_cast<std::size_t>(((cell.y >> 3) + 1) * across_ + (cell.x >> 3) + 1);
    }
    static int bit_of(Point cell) { return static_cast<int>((cell.y & 7) * 8 + (cell.x & 7)); }
    void step();
    void settle(std::size_t count);

    const Box frame_;
    const Coord across_;
    std::vector<Patch> patches_;  // row by row, inside a blocked border
    std::optional<Point> goal_;
    Time now_ = 0;
    std::vector<std::uint32_t> front_;  // patches that may gain cells in the next step
    std::size_t front_size_ = 0;
    std::vector<Gain> gains_;
    std::vector<std::uint32_t> touched_;  // all that have a reached cell
    InterruptCheck interrupt_;
};

// Whether there is a way between two free cells. May throw Interrupted.
bool are_connected(const View& free, Point a, Point b);

}  // namespace hitmask
