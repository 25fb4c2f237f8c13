// `Hits` whose rows are the sweeps of a batch's sprites.
#include "sweep/sweep.hpp"
#include "sweep/traversal.hpp"
#include "world/hits.hpp"

namespace hitmask {
namespace {

class SweepHits final : public Hits {
  public:
    SweepHits(ScenePtr scene, std::shared_ptr<const Batch> batch, PairArray deltas)
        : Hits(std::move(scene), batch->size()), batch_(std::move(batch)), sweeps_(batch_->size()) {
        for_rows<StandIns>(
            sweeps_.size(), kSpritesPerThread, [&](std::size_t row, StandIns& sprites) {
                const Vec start = batch_->positions()[row], delta = deltas.delta(row, start);
                sweeps_[row] = {delta, start + delta};
                // Snapping rounds the way up or down.
                const Box box = batch_->box(row), way = (box | (box + floor_point(delta))).grown(2);
                if (source().may_touch(way)) trace(sprites.load(*batch_, row), sweeps_[row]);
            });
    }

  private:
    struct Sweep {
        Vec delta, position;
        Travel travel{};
        Outcome outcome = Outcome::kMiss;
    };

    // As `sweep` does, but with no snapshots.
    void trace(const Sprite& sprite, Sweep& own) const {
        CandidateCache candidates(source(), OneWay::kTopEdges);
        const Piece subject = sprite.piece();
        if (blocked_in_place(subject, {}, candidates)) {
            own = {own.delta, sprite.position(), {0, 0}, Outcome::kInside};
            return;
        }
        Path path = path_of(sprite, own.delta);
        if (!sprite.mask()->count() || !traverse(subject, path, path.length(), candidates)) return;
        const Progress stop = progress_at_stop(sprite, own.delta, path, candidates);
        own = {own.delta, stop.position, {stop.fraction, stop.distance}, Outcome::kBlocked};
    }

    Outcome outcome(std::size_t row) const override { return sweeps_[row].outcome; }
    Vec position(std::size_t row) const override { return sweeps_[row].position; }
    Travel travel(std::size_t row) const override { return sweeps_[row].travel; }
    Hit hit(std::size_t row, StandIns& sprites) const override {
        return sweep(sprites.load(*batch_, row), sweeps_[row].delta, 0, source()).value();
    }

    std::shared_ptr<const Batch> batch_;
    std::vector<Sweep> sweeps_;
};

}  // namespace

HitsPtr sweep_batch(ScenePtr scene, std::shared_ptr<const Batch> batch, PairArray deltas) {
    return std::make_shared<SweepHits>(std::move(scene), std::move(batch), deltas);
}

}  // namespace hitmask
