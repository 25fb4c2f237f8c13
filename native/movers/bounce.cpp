#include "movers/bounce.hpp"

#include "movers/falling_ball.hpp"
#include "movers/straight_ball.hpp"

namespace hitmask {
namespace {

// Calls run(ball) with the kind of ball that the motion needs.
template <class Run>
auto with_ball(Sprite& sprite, const Motion& motion, Material material, const Scene& scene,
               Run run) {
    motion.check("position + velocity", sprite.position());
    if (!motion.falls()) return run(StraightBall(sprite, motion, material, scene));
    return run(FallingBall(sprite, motion, material, scene));
}

}  // namespace

Move bounce(Sprite& sprite, const Motion& motion, Material material, const Scene& scene) {
    return with_ball(sprite, motion, material, scene, [](Ball&& ball) { return ball.move(); });
}

FlightEnd end_of_bounce(Sprite& sprite, const Motion& motion, Material material,
                        const ObstacleSource& source) {
    assert(!sprite.last_move());
    return with_ball(sprite, motion, material, {&source}, [](Ball&& ball) { return ball.end(); });
}

}  // namespace hitmask
