// A walker's step sideways: up slopes and stairs, down them, or against a wall.
#pragma once

#include "movers/footing.hpp"

namespace hitmask {

// The unit in which a walker judges the ground.
Unit walking_unit(const Sprite& body, const Gait& gait);

class Stride {
  public:
    Stride(Surroundings& around, const Gait& gait);

    Ground& ground() { return ground_; }
    // The most that one step goes up or down.
    Coord most_rise() const { return most_rise_; }
    // For when an obstacle has moved.
    void refresh();

    // Valid until the next call.
    const Footing& footing_at(Point at) {
        if (!footing_ || footing_->at() != at) footing_.emplace(around_, ground_, at);
        return *footing_;
    }

    // Where a step to the left or right ends, or none at a wall. One that is `rising` has jumped,
    // and does not keep to the floor.
    std::optional<Point> step(Point at, Point across, bool rising);
    // What is a wall on one side, or null. A slope blocks the step too, but not once it has risen.
    const Obstacle* wall_on(Point at, Point side);

  private:
    Stride(Surroundings& around, const Gait& gait, Unit unit);

    Coord rise_to_pass(Point at, Point across);
    std::optional<Point> find_floor(Point at, Point way);
    bool feet_in_one_way(Point at);

    Surroundings& around_;
    const Coord step_;
    Ground ground_;
    const Coord most_rise_;
    std::optional<Footing> footing_;
};

}  // namespace hitmask
