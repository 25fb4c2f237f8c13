// Tells floor from wall for a walker, from the ground's own pixels. So a round sprite on the corner
// of a ledge stands on floor, though the two touch at a steep angle.
//
// From a pixel that holds the walker up, the surface is followed column by column to either side. A
// digital line of slope s rises by floor(k s) or ceil(k s) over k columns, so a few columns mostly
// prove that a side is steeper than the limit, or shallower. One shallow side makes it floor:
//
//     a ledge          a slope           a cliff
//                           ###               ##
//     ####P             P######               ##
//     #####         ###########              P##
//     #####         ###########              ###
//
// The columns are one unit apart, and so is each tolerance. So art that is scaled up with the body
// has the same slopes.
#pragma once

#include "base/interrupt.hpp"
#include "movers/surroundings.hpp"

namespace hitmask {

// A top edge that a walker rests on.
struct Support {
    Point pixel;
    const Obstacle* obstacle;

    bool operator==(const Support& other) const {
        return pixel == other.pixel && obstacle == other.obstacle;
    }
};

class Ground {
  public:
    static constexpr Coord kColumns = 16;       // to a side, which settle a slope to 2 degrees
    static constexpr Coord kFittedColumns = 6;  // to a side, for a normal

    Ground(const Surroundings& around, double max_slope, Unit unit);

    // In pixels, to a side.
    Coord reach() const { return kColumns * spacing_; }
    // For when an obstacle has moved.
    void refresh();

    // The most that floor can rise from one column to the next.
    Coord steepest_rise() const { return most_rise(1); }

    // Zero for floor. Otherwise the way down, as -1 for left and 1 for right.
    Coord downhill(const Support& support);
    // Whether a support would be no floor if its obstacle were the only one.
    bool is_steep_alone(const Support& support) const;
    // Whether the surface comes up to a support, from one side, by a stair of at most `step` or as
    // part of a slope.
    bool is_low_rise(const Support& support, Coord side, Coord step);
    // Out of the surface, from a least-squares line through the nearest columns.
    Vec normal(const Support& support);

  private:
    Ground(const NeighborhoodMask& drawn, const ObstacleSource& source, double slope, Coord spacing)
        : near_(drawn), slope_(slope), spacing_(spacing), candidates_(source, OneWay::kTopEdges) {}

    Coord most_rise(Coord columns) const;
    Coord trend(const Support& support, Coord side);
    Coord find_trend(const Support& support, Coord side);
    Coord rise_beside(const Support& top, Coord side, Coord limit);
    // The ground is every solid shape, and the one-way shape that the support belongs to.
    bool is_solid(Point pixel, const Obstacle* own) {
        return near_.window().contains(pixel) ? near_.contains(pixel) : look_up(pixel, own);
    }
    bool look_up(Point pixel, const Obstacle* own);

    const NeighborhoodMask& near_;
    double slope_;               // the limit, as a tangent
    Coord spacing_;              // of the columns: the unit, rounded up
    CandidateCache candidates_;  // for the pixels that the neighbourhood does not hold
    InterruptCheck interrupt_;
    // The last trend found to the left, and to the right. One support is asked about several times.
    struct Known {
        Support support{};
        Coord trend = 0;
    } known_[2];
};

}  // namespace hitmask
