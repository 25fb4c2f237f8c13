// The sweeps of a batch's sprites: as `Hits`, or as fractions alone.
#include <limits>

#include "batch/hits.hpp"
#include "sweep/sweep.hpp"
#include "sweep/traversal.hpp"

namespace hitmask {
namespace {

// Where a sweep has stopped. Offsets count from the sprite's anchor.
struct SweepStop {
    Point free;
    Step step;
    Travel travel;

    bool started_inside() const { return step.from == step.to; }
};

// Snapping rounds the way up or down.
Box box_around_way(const Box& box, Vec delta) {
    return (box | (box + floor_point(delta))).grown(2);
}

// As `sweep` does, but with no snapshots.
std::optional<SweepStop> trace_sweep(const Batch& batch, std::size_t row, Vec delta,
                                     const ObstacleSource& source, StandIns& sprites) {
    const Box box = batch.box(row), way = box_around_way(box, delta);
    if (box.empty()) return std::nullopt;
    const Piece in_place = batch.piece(row);
    SmallList<const Shape*, 16> near;
    InterruptCheck interrupt;
    const bool inside = source.obstacles(way, [&](const Obstacle& obstacle) {
        interrupt.poll(work_of_test(in_place));
        near.push_back(obstacle.shape);
        return !obstacle.one_way && obstacle.shape->overlaps(in_place);
    });
    if (inside) return SweepStop{};
    const auto is_on_the_way = [&](const Shape* shape) { return shape->may_touch(way); };
    if (std::none_of(near.begin(), near.end(), is_on_the_way)) return std::nullopt;

    const Vec start = batch.positions()[row];
    const Piece subject = sprites.piece(batch, row);
    CandidateCache candidates(source, OneWay::kTopEdges);
    Path path = path_of(start, batch.snap(), delta);
    const std::optional<Step> step = traverse(subject, path, path.length(), candidates);
    if (!step) return std::nullopt;
    const double fraction =
        free_fraction({subject, start, batch.snap(), delta}, path, path.fraction(), candidates);
    return SweepStop{path.offset(), *step, {fraction, fraction * to_vec(path.delta()).length()}};
}

class SweepHits final : public Hits {
  public:
    SweepHits(ScenePtr frozen, BatchPtr batch, PairArray deltas)
        : Hits(std::move(frozen), batch->size()),
          batch_(std::move(batch)),
          sweeps_(new Sweep[batch_->size()]) {
        for_rows<StandIns>(
            batch_->size(), kSpritesPerThread, [&](std::size_t row, StandIns& sprites) {
                const Vec delta = deltas.delta(row, batch_->positions()[row]);
                sweeps_[row] =
                    Sweep::of(delta, trace_sweep(*batch_, row, delta, source(row), sprites));
            });
    }

  private:
    // A sweep and its stop, packed. It has no initialisers, so that an array is written only once.
    struct Sweep {
        static Sweep of(Vec delta, const std::optional<SweepStop>& stop) {
            if (!stop) return {delta.x, delta.y, 0, 0, 0, 0, {}, Outcome::kMiss};
            return {delta.x,
                    delta.y,
                    stop->travel.fraction,
                    stop->travel.distance,
                    stop->free.x,
                    stop->free.y,
                    PackedStep::of(stop->step, stop->free),
                    stop->started_inside() ? Outcome::kInside : Outcome::kBlocked};
        }
        Vec delta() const { return {delta_x, delta_y}; }
        Point free() const { return {free_x, free_y}; }

        double delta_x, delta_y, fraction, distance;
        Coord free_x, free_y;
        PackedStep step;
        Outcome outcome;
    };

    FrozenScene::View source(std::size_t row) const { return scene().seen_by(*batch_, row); }

    Outcome outcome(std::size_t row) const override { return sweeps_[row].outcome; }
    Vec position(std::size_t row) const override {
        const Sweep& own = sweeps_[row];
        if (own.outcome == Outcome::kBlocked) return to_vec(batch_->anchor(row) + own.free());
        return batch_->positions()[row] + (own.outcome == Outcome::kMiss ? own.delta() : Vec{});
    }
    Travel travel(std::size_t row) const override {
        return {sweeps_[row].fraction, sweeps_[row].distance};
    }
    Hit hit(std::size_t row, StandIns& sprites) const override {
        return sweep(sprites.load(*batch_, row), sweeps_[row].delta(), 0, source(row)).value();
    }
    Point point(std::size_t row, StandIns& sprites) const override {
        const SolidHit solid = solid_hit(row, sprites);
        return solid.is_known() ? solid.point() : hit(row, sprites).impact.point();
    }
    void* other(std::size_t row, StandIns& sprites) const override {
        const SolidHit solid = solid_hit(row, sprites);
        return solid.is_known() ? solid.obstacle().owner : hit(row, sprites).other;
    }
    SolidHit solid_hit(std::size_t row, StandIns& sprites) const {
        const Point to = sweeps_[row].step.from(sweeps_[row].free()).to;
        return {sprites.piece(*batch_, row) + to, source(row)};
    }

    BatchPtr batch_;
    std::unique_ptr<Sweep[]> sweeps_;
};

}  // namespace

HitsPtr sweep_batch(ScenePtr scene, BatchPtr batch, PairArray deltas) {
    return std::make_shared<SweepHits>(std::move(scene), std::move(batch), deltas);
}

void sweep_fractions(const FrozenScene& scene, const Batch& batch, PairArray deltas,
                     double* fractions) {
    // Mostly few come near, and those few decide how many threads are worth starting.
    std::vector<std::uint32_t> near;
    for (std::uint32_t row = 0; row < batch.size(); ++row) {
        const Vec delta = deltas.delta(row, batch.positions()[row]);
        if (box_around_way(batch.box(row), delta).meets(scene.box())) near.push_back(row);
        fractions[row] = std::numeric_limits<double>::infinity();
    }
    for_rows<StandIns>(near.size(), kSpritesPerThread, [&](std::size_t i, StandIns& sprites) {
        const std::size_t row = near[i];
        const Vec delta = deltas.delta(row, batch.positions()[row]);
        if (const auto stop = trace_sweep(batch, row, delta, scene.seen_by(batch, row), sprites))
            fractions[row] = stop->travel.fraction;
    });
}

}  // namespace hitmask
