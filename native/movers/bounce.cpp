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

BallState state_after_bounce(Sprite& sprite, const Motion& motion, Material material,
                             const ObstacleSource& source) {
    assert(!sprite.last_move());
    return with_ball(sprite, motion, material, {&source}, [](Ball&& ball) { return ball.state(); });
}

std::optional<BallState> state_in_the_open(const Box& box, Vec position, const Motion& motion,
                                           const ObstacleSource& source) {
    motion.check("position + velocity", position);
    BallState ball{position, motion.velocity};
    Box passed = box;
    const int legs = motion.legs();
    const double time = motion.dt / legs;
    for (int leg = 0; leg < legs; ++leg) {
        const Vec end = ball.position + way_of(ball.velocity, motion.gravity, time);
        // Across zero, Snap::kTrunc can make the position give way.
        if (!in_limits(end) || (position.x < 0) != (end.x < 0) || (position.y < 0) != (end.y < 0))
            return std::nullopt;
        ball.position = end;
        if (motion.falls()) ball.velocity = ball.velocity + motion.gravity * time;
        passed = passed | (box + floor_point(end - position));
    }
    // The last cell is within two of the way's floor, and a face is met from the cell before.
    constexpr Coord kMargin = 3;
    return source.may_touch(passed.grown(kMargin)) ? std::nullopt : std::optional(ball);
}

}  // namespace hitmask
