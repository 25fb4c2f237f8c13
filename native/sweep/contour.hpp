// The border between free and blocked offsets near a blocked step, and the normal that it gives.
//
// Crack following traces the border a short way to either side. Its direction is a least-squares
// fit to as much of that as is straight, so the stairs of a slanted wall average out, to about two
// degrees:
//
//     . . . . . . . . . .         . free     # blocked     o the sprite
//     . . . . o ._._._._.
//     . ._._._v_|# # # #
//     ._|# # # # # # # #
//
// Where the unit is two pixels or more, a crack is that many whole pixels long. So scaled art has
// the contour that it had at its own size, and for the same work.
//
// The calls take a `space`, whose blocked(from, by, pixels) says whether a leap of so many steps
// ends in something solid, or passes a one-way edge.
#pragma once

#include <optional>
#include <utility>

#include "sweep/unit.hpp"

namespace hitmask {

class Contour {
  public:
    // In pixels, how far it is traced to a side.
    static Coord reach(Unit unit) {
        const Lengths lengths(unit);
        return lengths.reach * lengths.crack;
    }

    // The step from `at` by `into`, along one axis, is blocked.
    template <class Space>
    Contour(Space& space, Point at, Point into, Unit unit) : at_(at), into_(into), lengths_(unit) {
        assert(std::abs(into.x) + std::abs(into.y) == 1 && space.blocked(at, into, 1));
        const Point along{-into.y, into.x};
        ahead_.trace(space, {at, into, along, lengths_.crack}, lengths_.reach);
        behind_.trace(space, {at, into, -along, lengths_.crack}, lengths_.reach);
        find_normal();
    }

    // True only if that contour would be no face. It mostly knows after a few cracks.
    template <class Space>
    static bool is_plainly_slanted(Space& space, Point at, Point into, Unit unit);

    Point at() const { return at_; }
    Point into() const { return into_; }
    // A unit vector against the step.
    Vec normal() const { return normal_; }
    // Whether the step meets a level or upright face, such as a box has.
    bool is_face() const { return is_face_; }
    // Whether going `along` the border gains half a unit in the direction of `pull`, within reach,
    // and no less than the other way does. If not, the sprite is at the bottom of a corner.
    bool slopes_downhill(Vec along, Vec pull) const;
    // Whether it gains more than stairs could account for, much further on and with no real loss on
    // the way. Only that shows the slant of a wall that is met nearly head-on.
    template <class Space>
    bool slopes_downhill_further_on(Space& space, Vec along, Vec pull) const;
    static constexpr int kFurthestLook = 64;  // of that, in units

  private:
    struct Lengths {
        explicit Lengths(Unit in_pixels)
            : crack(static_cast<Coord>(in_pixels.pixels())),
              unit(crack == 1 ? in_pixels : in_pixels.in_cells_of(crack)),
              reach(unit.times(10)),
              corner(unit.stair() + 1) {}

        Coord crack;   // in pixels. The rest are in cracks.
        Unit unit;     // under 2
        Coord reach;   // to a side
        Coord corner;  // a turn that goes on this far is a corner, and not a stair
    };

    // A side of a free offset that has a blocked one beyond it, and a direction along that side.
    struct Crack {
        Point at, into, heading;
        Coord length;

        template <class Space>
        void follow(Space& space) {
            if (space.blocked(at, heading, length)) {  // concave: turn away from the solid
                into = std::exchange(heading, -into);
            } else if (at = at + heading * length; !space.blocked(at, into, length)) {  // convex
                at = at + into * length;
                into = -std::exchange(heading, into);
            }
        }
    };

    // The border to one side. It ends early where it would turn back.
    struct Branch {
        static constexpr int kMostCracks = 20;

        Branch() {}
        template <class Space>
        void trace(Space& space, Crack crack, Coord most);
        // How many cracks go straight on from the first.
        Coord run() const;
        // The turn at the end of that run, if it goes on for `length` cracks.
        std::optional<Point> corner(Coord length) const;

        Point along;
        Coord size = 0;
        // Only the first `size` of each are set.
        union {
            Point headings[kMostCracks];
        };
        union {
            Point beside[kMostCracks];  // the free offset beside each crack, from the start
        };
    };

    bool is_ahead(Vec along) const { return along.dot({normal_.y, -normal_.x}) > 0; }
    double unit_in_pixels() const {
        return lengths_.unit.pixels() * static_cast<double>(lengths_.crack);
    }
    void find_normal();
    bool find_face() const;
    bool is_straight(Coord cracks) const;
    Vec fit(Coord cracks) const;

    Point at_, into_;
    Lengths lengths_;
    Branch ahead_, behind_;
    bool is_face_;
    Vec normal_;
};

template <class Space>
void Contour::Branch::trace(Space& space, Crack crack, Coord most) {
    assert(most <= kMostCracks);
    const Point start = crack.at;
    along = crack.heading;
    for (Point sideways; size < most; ++size) {
        crack.follow(space);
        if (crack.heading == -along || crack.heading == -sideways) return;
        if (crack.heading != along) sideways = crack.heading;
        headings[size] = crack.heading;
        beside[size] = crack.at - start;
    }
}

// It looks for a stair: a turn that is undone before it counts as a corner.
template <class Space>
bool Contour::is_plainly_slanted(Space& space, Point at, Point into, Unit unit) {
    const Point along{-into.y, into.x};
    const Lengths lengths(unit);
    Crack crack{at, into, along, lengths.crack};
    for (Coord run = 0; crack.heading == along; ++run) {
        if (run + lengths.corner > lengths.reach) return false;
        crack.follow(space);
    }
    const Point turn = crack.heading;
    for (Coord i = 1; i < lengths.corner && crack.heading == turn; ++i) crack.follow(space);
    return crack.heading == along;
}

template <class Space>
bool Contour::slopes_downhill_further_on(Space& space, Vec along, Vec pull) const {
    // A digital line's stairs are under 1.5 deep.
    const double stair = 1.5 * unit_in_pixels() * pull.length();
    if (slopes_downhill(along * -1, pull)) return false;
    Crack crack{at_, into_, (is_ahead(along) ? ahead_ : behind_).along, lengths_.crack};
    for (Coord left = lengths_.unit.times(kFurthestLook); left; --left) {
        crack.follow(space);
        const double gain = to_vec(crack.at - at_).dot(pull);
        if (std::abs(gain) > stair) return gain > 0;
    }
    return false;
}

}  // namespace hitmask
