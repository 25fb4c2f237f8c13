// A ball under gravity. It follows its parabola in straight legs, and takes its speed at an impact
// from the height that it has fallen, and not from the time. So no error adds energy, and how it
// bounces does not depend on the length of a frame.
#pragma once

#include "movers/ball.hpp"

namespace hitmask {

class FallingBall final : public Ball {
  public:
    FallingBall(Sprite& sprite, const Motion& motion, Material material, const Scene& scene)
        : Ball(sprite, motion, material, scene) {}

  private:
    // How it means to spend the rest of a leg.
    struct Plan {
        Vec way;
        Vec start_velocity, end_velocity;
        Vec hop;  // a velocity off a surface that is too small to show, and is kept aside
    };

    void fly() override;
    void take_leg(double time, double fraction_before, double fraction_of_leg);
    Plan plan_in_air(double time) const;
    Plan plan_after(const Collision& collision, Vec way, double time, double fraction);
    Plan plan_on(Vec normal, double time, double late) const;
    bool is_resting_on(Vec normal) const;
};

}  // namespace hitmask
