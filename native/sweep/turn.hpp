// A sprite's turn, cut into equal steps in which no point moves by more than a pixel.
#pragma once

#include "shape/sprite.hpp"

namespace hitmask {

class Turn {
  public:
    // Throws LimitError.
    Turn(const Sprite& sprite, double degrees);

    Coord steps() const { return steps_; }
    // Around every pixel that the sprite can cover at any angle, where it stands.
    const Box& reach() const { return reach_; }

    // Each is after so many steps, and a part of the next.
    double fraction_after(Coord done, double part = 0) const {
        return (static_cast<double>(done) + part) / static_cast<double>(steps_);
    }
    Pose pose_after(Coord done, double part = 0) const {
        Pose pose = start_;
        pose.angle += degrees_ * fraction_after(done, part);
        return pose;
    }

  private:
    Pose start_;
    double degrees_;
    Coord steps_;
    Box reach_;
};

}  // namespace hitmask
