// The border between free and blocked offsets near a blocked step, and the normal that it gives.
//
// Crack following traces the border a short way to either side. Its direction is a least-squares
// fit to as much of that as is straight, so the stairs of a slanted wall average out:
//
//     . . . . . . . . . .         . free     # blocked     o the sprite
//     . . . . o ._._._._.
//     . ._._._v_|# # # #
//     ._|# # # # # # # #
//
// Unlike a hit's own normal, which sees a tread of four pixels as level, this one is good to about
// two degrees, as sliding needs.
#pragma once

#include "movers/surroundings.hpp"

namespace hitmask {

class Contour {
  public:
    static constexpr int kReach = 10;  // cracks to a side

    // The step from `at` by `into`, along one axis, is blocked.
    Contour(Surroundings& around, Point at, Point into);

    // True only if that contour would be no face. It mostly knows after a few cracks.
    static bool is_plainly_slanted(Surroundings& around, Point at, Point into);

    Point at() const { return at_; }
    Point into() const { return into_; }
    // A unit vector against the step.
    Vec normal() const { return normal_; }
    // Whether the step meets a level or upright face, such as a box has.
    bool is_face() const { return is_face_; }
    // Whether going `along` the border gains half a pixel in the direction of `pull`, within reach,
    // and no less than the other way does. If not, the sprite is at the bottom of a corner.
    bool leads_on(Vec along, Vec pull) const;
    // Whether it gains more than stairs could account for, much further on with no real loss on
    // the way, while the other way does not lead on. Only that shows the slant of a wall that is
    // met nearly head-on.
    bool leads_on_later(Surroundings& around, Vec along, Vec pull) const;

  private:
    // The border to one side. It ends early where it would turn back.
    struct Branch {
        void trace(Surroundings& around, Point at, Point into, Point along);
        // How many cracks go straight on from the first.
        int run() const;
        // The turn at the end of that run, if it is a true corner and no stair of a slope.
        std::optional<Point> corner() const;

        Point along;
        int size = 0;
        Point cracks[kReach];  // the direction of each
        Point beside[kReach];  // the free offset beside each, from the start
    };

    bool is_ahead(Vec along) const { return along.dot({normal_.y, -normal_.x}) > 0; }
    bool find_face() const;
    bool is_straight(int reach) const;
    Vec fit(int reach) const;

    Point at_, into_;
    Branch ahead_, behind_;
    bool is_face_;
    Vec normal_;
};

}  // namespace hitmask
