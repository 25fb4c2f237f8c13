// A sprite that moves in straight lines between real positions: what `glide` and `bounce` share.
//
// In configuration space it is a point among square cells, one for each offset. It collides where
// it would enter a blocked cell, and so keeps its fractions of a pixel along any surface. At a
// level or upright face it collides sooner, at its whole position, so that it comes to rest on a
// whole number.
#pragma once

#include "movers/trip.hpp"
#include "sweep/contour.hpp"

namespace hitmask {

struct Collision {
    const Contour& contour;  // valid until the flight goes on
    double fraction;         // of the way that was flown
    Vec remaining;           // of the way, still heading into the surface

    Step step() const { return {contour.at(), contour.at() + contour.into()}; }
};

struct FlightEnd {
    Vec position, velocity;
};

// The end of a flight of pixels that lie in a box, if it certainly meets nothing, however it snaps.
std::optional<FlightEnd> end_in_the_open(const Box& box, Vec position, const Motion& motion,
                                         const ObstacleSource& source);

class Flight : protected Trip {
  protected:
    Flight(Mover mover, Sprite& sprite, const Motion& motion, const Scene& scene);

    Unit unit() const { return around_.unit(); }
    // Its position, from the centre of its cell.
    Vec within() const { return place_.position - whole_position() + cell_origin_; }

    // Goes as far along a way as it can.
    std::optional<Collision> advance(Vec way);
    // The contour at a step from where it is, if that is blocked by what it cannot push.
    const Contour* contour_at(Point into);
    // Moves it out along a contour's normal, just enough to clear the stair that it is up against.
    // False, and no move, if there is no room.
    bool clear_stair(const Contour& contour);

    // Moves it straight through free cells to an offset. Its position changes as little as it can.
    void slip_to(Point at);
    // Ends the flight: makes its position and its cell agree. Throws LimitError.
    void land();
    // As `crawl`, but the sprite remembers nothing.
    FlightEnd end_of_crawl();

    bool keeps_hits_ = false;  // a move that is run for just its end has no use for them

  private:
    struct Crossing {
        Point into;
        double fraction;
    };

    Flight(Mover mover, Sprite& sprite, const Motion& motion, const Scene& scene, Unit unit);

    Vec whole_position() const { return to_vec(anchor() + place_.at); }

    std::optional<Step> blocked_crossing(Point at, Point move);
    std::optional<Crossing> fly(Vec way);
    const Contour* face_reached(Vec way);
    Collision collide(const Contour& contour, Vec from, Vec way, double fraction);
    void snap_axis(double Vec::* axis, Point forwards);

    const Vec cell_origin_;           // where a whole position lies, from the centre of its cell
    std::optional<Contour> contour_;  // the last one traced
    InterruptCheck interrupt_;
};

}  // namespace hitmask
