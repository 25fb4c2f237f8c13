// What holds a walker up at one offset.
#pragma once

#include "movers/ground.hpp"
#include "movers/surroundings.hpp"

namespace hitmask {

class Footing {
  public:
    Footing(Surroundings& around, Ground& ground, Point at);

    Point at() const { return at_; }
    bool is_held() const { return !supports_.empty(); }
    // On floor, or wedged so that it cannot slide.
    bool is_standing() const { return is_held() && !slide_; }
    // On steep ground, the columns to go sideways before it can fall again. Otherwise zero.
    Coord slide() const { return slide_; }
    // The lowest of the supports that are floor, if any is.
    const Support* floor() const { return floor_ ? &*floor_ : nullptr; }

    // The first added of the obstacles that it stands on, or else of those that it rests on.
    const Obstacle& first_obstacle(Ground& ground) const;
    // At the middle one of the supports on an obstacle, which must have some.
    Impact impact_on(const Obstacle& obstacle, Ground& ground) const;

    const Support* begin() const { return supports_.begin(); }
    const Support* end() const { return supports_.end(); }

  private:
    Point at_;
    SmallList<Support, 32> supports_;
    std::optional<Support> floor_;
    Coord slide_ = 0;
};

}  // namespace hitmask
