// A ball that is given no gravity, and so flies straight between impacts.
//
// The game may still add gravity of its own to the velocity, once a frame. The ball sees that from
// the velocity that its last bounce left, and then comes to rest all the same.
#pragma once

#include "movers/ball.hpp"

namespace hitmask {

class StraightBall final : public Ball {
  public:
    StraightBall(Sprite& sprite, const Motion& motion, Material material, const Scene& scene);

  private:
    void fly() override;
    void respond(const Collision& collision);
    void rebound_in_frame(const Step& step, Vec normal, bool is_face, bool sticks);
    double resting_speed(Vec normal) const;

    const LastMove* last_bounce_;  // null if its last move was none
    Vec remaining_;                // of this frame's way
    double time_left_ = 1;         // as a share of the frame
    Vec start_, leg_start_;        // its position as the frame began, and after the last collision
};

}  // namespace hitmask
