#include "world/batch_bounce.hpp"

namespace hitmask {

void bounce_batch(const FrozenScene& scene, const Batch& batch, PairArray velocities,
                  const Motion& motion, Material material, Vec* positions_out,
                  Vec* velocities_out) {
    const ObstacleSource& source = scene.source();
    const auto bounce = [&](std::size_t row, StandIns& sprites) -> BallState {
        const Vec position = batch.positions()[row];
        const Motion own{velocities.delta(row, position, motion.dt), motion.dt, motion.gravity};
        try {
            if (const auto state = state_in_the_open(batch.box(row), position, own, source))
                return *state;
            return state_after_bounce(sprites.load(batch, row), own, material, source);
        } catch (const LimitError& error) {
            throw LimitError("at " + velocities.row_name(row) + ", " + error.what());
        }
    };
    for_rows<StandIns>(batch.size(), kSpritesPerThread, [&](std::size_t row, StandIns& sprites) {
        const BallState after = bounce(row, sprites);
        positions_out[row] = without_negative_zero(after.position);
        velocities_out[row] = without_negative_zero(after.velocity);
    });
}

}  // namespace hitmask
