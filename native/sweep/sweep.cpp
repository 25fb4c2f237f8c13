#include "sweep/sweep.hpp"

#include "sweep/traversal.hpp"
#include "sweep/turn.hpp"

namespace hitmask {
namespace {

Hit hit_on_path(const Progress& progress, const Sprite& sprite, const Path& path, const Step& step,
                const CandidateCache& candidates) {
    return hit_on_step(progress, {sprite, step.to}, sprite.piece(), step, to_vec(path.delta()),
                       candidates);
}

// Takes a share of the path, then a step of the turn, and so on.
std::optional<Hit> turning_sweep(const Sprite& sprite, Path path, const Turn& turn,
                                 CandidateCache& candidates) {
    const Box reach = turn.reach() | (turn.reach() + path.delta());
    if (!candidates.source().may_touch(reach)) return std::nullopt;
    Sprite turning = sprite;
    InterruptCheck interrupt;
    for (Coord done = 0; done < turn.steps(); ++done, interrupt.poll(64 + turning.box().width())) {
        const Coord last = path.length() * (done + 1) / turn.steps();
        const std::optional<Step> step = traverse(turning.piece(), path, last, candidates);
        const double fraction =
            std::clamp(path.fraction(), turn.fraction_after(done), turn.fraction_after(done + 1));
        const Progress progress = progress_of(turning, path.offset(), path, fraction);
        if (step) return hit_on_path(progress, turning, path, *step, candidates);

        const auto before = path.delta().y > 0 ? std::make_unique<Sprite>(turning) : nullptr;
        const Piece free = before ? before->piece() : Piece{};
        const Step in_place{path.offset(), path.offset(), before ? &free : nullptr};
        turning.set_pose(turn.pose_after(done + 1));
        if (blocked_in_place(turning.piece(), in_place, candidates)) {
            return hit_on_path(progress, turning, path, in_place, candidates);
        }
    }
    return std::nullopt;
}

}  // namespace

std::optional<Hit> sweep(const Sprite& sprite, Vec delta, double turn,
                         const ObstacleSource& source) {
    Path path = path_of(sprite, delta);
    CandidateCache candidates(source, OneWay::kFromAbove);
    const Piece subject = sprite.piece();
    if (blocked_in_place(subject, {}, candidates)) {
        const Progress inside{sprite.position(), sprite.pose().angle, 0, 0, true};
        return hit_on_path(inside, sprite, path, {}, candidates);
    }
    if (sprite.mask()->count() == 0) return std::nullopt;
    if (turn != 0) return turning_sweep(sprite, path, Turn(sprite, turn), candidates);
    const std::optional<Step> step = traverse(subject, path, path.length(), candidates);
    if (!step) return std::nullopt;
    const Progress progress = progress_of(sprite, path.offset(), path, path.fraction());
    return hit_on_path(progress, sprite, path, *step, candidates);
}

}  // namespace hitmask
