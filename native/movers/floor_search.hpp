// Finds the floor that a sprite stood on, after the game has changed the sprite or the floor.
//
// If the floor has moved, it follows that one shape up or down. If the floor is where it was, then
// the body has changed, and it may settle on any ground that it could have walked onto. A sprite
// that did not walk only rises with its own one-way shape.
#pragma once

#include "movers/surroundings.hpp"

namespace hitmask {

class FloorSearch {
  public:
    FloorSearch(Surroundings& around, const LastMove& last) : around_(around), last_(last) {}

    // Whether the pixel that held a walker up is still a top edge.
    bool floor_has_stayed();

    // Each gives the nearest offset straight up or down, if one is in reach: where it is free and
    // held up, and where a one-way edge holds it up, free or not.
    std::optional<Point> stance(Point at) { return search(at, true); }
    std::optional<Point> one_way_stance(Point at) { return search(at, false); }

  private:
    std::optional<Point> search(Point at, bool must_be_free);
    // On any, or on the one that has this `order`.
    bool is_on_one_way(Point at, std::optional<std::uint64_t> order = {});
    bool may_stand(Point at, Coord rise, bool on_solids_too);
    bool is_low_ground(Point at);
    Point on_top_of_slope(Point at);

    Coord step() const;
    // How much higher ground of a slope can be under one foot than under the other.
    Coord rise_between_feet(double slope) const;

    Surroundings& around_;
    const LastMove& last_;
    std::optional<bool> has_stayed_;
};

}  // namespace hitmask
