// A sprite that moves in straight lines between real positions: what `glide` and `bounce` share.
//
// In configuration space it is a point among square cells, one for each offset. It collides where
// it would enter a blocked cell, and so keeps its fractions of a pixel along any surface. At a
// level or upright face it collides sooner, at its whole position, so that it comes to rest on a
// whole number.
#pragma once

#include "movers/contour.hpp"
#include "movers/outcome.hpp"

namespace hitmask {

struct Collision {
    const Contour& contour;  // valid until the flight goes on
    double fraction;         // of the way that was flown
    Vec rest;                // of the way, still heading into the surface

    Step step() const { return {contour.at(), contour.at() + contour.into()}; }
};

class Flight {
  public:
    struct Place {
        Point at;  // the offset whose cell it is in
        Vec position;
    };

    // `delta` says only where to look ahead.
    Flight(const Sprite& sprite, Vec delta, const ObstacleSource& source);

    // Pushes it out of whatever it starts in. False if it is stuck.
    bool start();

    Surroundings& around() { return around_; }
    const Place& place() const { return place_; }
    void return_to(const Place& earlier) { place_ = earlier; }
    Progress progress(double fraction) const;

    // Goes as far along a way as it can.
    std::optional<Collision> advance(Vec way);
    // The contour at a step from where it is, if that is blocked.
    const Contour* contour_at(Point into);
    // Moves it out along a contour's normal, just enough to clear the stair that it is up against.
    // False, and no move, if there is no room.
    bool clear_stair(const Contour& contour);

    // Each ends the flight: with just its position, or with all that it touches. Throws LimitError.
    Vec land();
    Move finish(Vec velocity, std::vector<Hit> hits);

  private:
    struct Crossing {
        Point into;
        double fraction;
    };

    Vec whole_position() const { return to_vec(around_.sprite().anchor() + place_.at); }
    // From the centre of its cell.
    Vec within() const { return place_.position - whole_position() + whole_within_; }

    std::optional<Crossing> fly(Vec way);
    const Contour* face_reached(Vec way);
    Collision collide(const Contour& contour, Vec from, Vec way, double fraction);
    void snap_axis(double Vec::* axis, Point unit);

    Surroundings around_;
    const Vec delta_;
    const Vec whole_within_;  // where a whole position lies, from the centre of its cell
    Place place_;
    std::optional<Contour> contour_;  // the last one traced
    InterruptCheck interrupt_;
};

}  // namespace hitmask
