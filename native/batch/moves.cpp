#include "batch/moves.hpp"

#include "batch/rows.hpp"
#include "movers/glide.hpp"

namespace hitmask {
namespace {

// `fly(sprite, motion, source)` is called only for those that are near something.
template <class Fly>
void fly_batch(const FrozenScene& scene, const Batch& batch, PairArray velocities,
               const Motion& motion, FlightEnds out, Fly fly) {
    const auto end_of = [&](std::size_t row, StandIns& sprites) -> FlightEnd {
        const Vec position = batch.positions()[row];
        const Motion own{velocities.delta(row, position, motion.dt), motion.dt, motion.gravity};
        const FrozenScene::View source = scene.seen_by(batch, row);
        try {
            if (const auto end = end_in_the_open(batch.box(row), position, own, source))
                return *end;
            return fly(sprites.load(batch, row), own, source);
        } catch (const LimitError& error) {
            throw LimitError("at " + velocities.row_name(row) + ", " + error.what());
        }
    };
    for_rows<StandIns>(batch.size(), kSpritesPerThread, [&](std::size_t row, StandIns& sprites) {
        const FlightEnd end = end_of(row, sprites);
        out.positions[row] = without_negative_zero(end.position);
        out.velocities[row] = without_negative_zero(end.velocity);
    });
}

}  // namespace

void bounce_batch(const FrozenScene& scene, const Batch& batch, PairArray velocities,
                  const Motion& motion, Material material, FlightEnds out) {
    fly_batch(scene, batch, velocities, motion, out,
              [&](Sprite& sprite, const Motion& own, const ObstacleSource& source) {
                  return end_of_bounce(sprite, own, material, source);
              });
}

void glide_batch(const FrozenScene& scene, const Batch& batch, PairArray deltas, FlightEnds out) {
    fly_batch(scene, batch, deltas, {}, out, end_of_glide);
}

}  // namespace hitmask
