#include "sweep/sweep.hpp"

#include "sweep/traversal.hpp"
#include "sweep/turn.hpp"

namespace hitmask {
namespace {

// The hit of a sprite that has come so far along its path, and is blocked at a step.
Hit hit_on_path(const Progress& progress, const Sprite& sprite, Vec delta, const Step& step,
                CandidateCache& candidates) {
    const Piece subject = sprite.piece();
    if (!candidates.window().contains(subject.box + step.to))
        candidates.fetch(subject.box + step.to);
    return hit_on_step(progress, {sprite, step.to}, subject, step, delta, candidates);
}

// Takes a step of the turn, then that share of the way, and so on.
class TurningSweep {
  public:
    TurningSweep(const Sprite& sprite, Vec delta, double degrees, CandidateCache& candidates)
        : delta_(delta),
          turn_(sprite, degrees),
          whole_(path_of(sprite, delta)),
          free_(sprite),
          turned_(sprite),
          candidates_(candidates) {}

    std::optional<Hit> run() {
        if (!candidates_.source().may_touch(turn_.reach() | (turn_.reach() + whole_.delta())))
            return std::nullopt;
        InterruptCheck interrupt;
        for (; done_ < turn_.steps(); ++done_, interrupt.poll(64 + free_.box().width())) {
            const int parts = may_hop() ? kParts : 1;
            for (int part = 1; part <= parts; ++part) {
                if (auto hit = turn_to(turn_.pose_after(done_, 1.0 * part / parts))) return hit;
            }
            if (auto hit = go_on()) return hit;
        }
        return std::nullopt;
    }

  private:
    // Under Cover::kCenter, a part that is thinner than a step can pass a pixel's centre between
    // two poses. Such a step is cut into this many.
    static constexpr int kParts = 64;

    // No point is more than half a pixel from where it is halfway through the step. So it passes
    // only the centres of pixels that the pose enters there.
    bool may_hop() {
        if (free_.pose().cover == Cover::kAny) return false;
        Pose halfway = turn_.pose_after(done_, 0.5);
        halfway.cover = Cover::kAny;
        turned_.set_pose(halfway);
        return candidates_.solids().overlaps(turned_.piece() + at_);
    }

    std::optional<Hit> turn_to(const Pose& pose) {
        const Piece before = free_.piece();
        const Step in_place{at_, at_, delta_.y > 0 ? &before : nullptr};
        turned_.set_pose(pose);
        if (blocked_in_place(turned_.piece(), in_place, candidates_)) {
            const Progress progress = progress_of(free_, at_, whole_, turn_.fraction_after(done_));
            return hit_on_path(progress, turned_, delta_, in_place, candidates_);
        }
        free_.set_pose(pose);
        return std::nullopt;
    }

    std::optional<Hit> go_on() {
        const double from = turn_.fraction_after(done_), to = turn_.fraction_after(done_ + 1);
        const Point end = snap_point(free_.position() + delta_ * to, free_.snap()) - free_.anchor();
        if (end == at_) return std::nullopt;
        Path path = Path::between_centers(end - at_);
        const Piece subject = free_.piece() + at_;
        const std::optional<Step> step = traverse(subject, path, path.length(), candidates_);
        if (!step) {
            at_ = end;
            return std::nullopt;
        }
        const double fraction =
            free_fraction({subject, free_.position(), free_.snap(), delta_, from}, path,
                          from + (to - from) * path.fraction(), candidates_);
        return hit_on_path(progress_of(free_, at_ + path.offset(), whole_, fraction), free_, delta_,
                           {at_ + step->from, at_ + step->to}, candidates_);
    }

    const Vec delta_;
    const Turn turn_;
    const Path whole_;
    Point at_;              // the offset reached
    Coord done_ = 0;        // steps of the turn
    Sprite free_, turned_;  // in its last free pose, and in the one that is being tried
    CandidateCache& candidates_;
};

}  // namespace

std::optional<Hit> sweep(const Sprite& sprite, Vec delta, double turn,
                         const ObstacleSource& source) {
    Path path = path_of(sprite, delta);
    CandidateCache candidates(source, OneWay::kTopEdges);
    const Piece subject = sprite.piece();
    if (blocked_in_place(subject, {}, candidates)) {
        const Progress inside{sprite.position(), sprite.pose().angle, 0, 0, true};
        return hit_on_path(inside, sprite, delta, {}, candidates);
    }
    if (sprite.mask()->count() == 0) return std::nullopt;
    if (turn != 0) return TurningSweep(sprite, delta, turn, candidates).run();
    const std::optional<Step> step = traverse(subject, path, path.length(), candidates);
    if (!step) return std::nullopt;
    const double fraction = free_fraction({sprite.piece(), sprite.position(), sprite.snap(), delta},
                                          path, path.fraction(), candidates);
    return hit_on_path(progress_of(sprite, path.offset(), path, fraction), sprite, delta, *step,
                       candidates);
}

}  // namespace hitmask
