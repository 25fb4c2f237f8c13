#include "sweep/traversal.hpp"

#include "sweep/advancement.hpp"

namespace hitmask {
namespace {

// A way this short, past this few pieces, is fetched once and not stretch by stretch.
constexpr Coord kShortWay = 1024;
constexpr std::size_t kFewPieces = 4;

// How many steps the subject certainly needs, from an offset, to reach any candidate.
Coord steps_to_any(const Piece& subject, Point offset, const ClosingRate& rate,
                   const CandidateCache& candidates) {
    Coord least = 4 * kWorldEdge;
    for (const auto& candidate : candidates) {
        least = std::min(least, steps_apart(subject, candidate.piece, offset, rate));
    }
    return least;
}

// As traverse(), when the cache holds everything on the way.
std::optional<Step> traverse_cached(const Piece& subject, Path& path, Coord last,
                                    const CandidateCache& candidates) {
    constexpr Coord kWorthAJump = 3, kStepsBetweenTries = 8;
    const ClosingRate rate(path);
    const auto blocks = [&](const Step& step) { return candidates.blocks(subject, step); };
    while (path.taken() < last) {
        const Coord free = steps_to_any(subject, path.offset(), rate, candidates) - 1;
        if (std::min(free, last - path.taken()) >= kWorthAJump) {
            path = path.at(std::min(path.taken() + free, last));
        }
        const Coord until = std::min(path.taken() + kStepsBetweenTries, last);
        for (; path.taken() < until; path.advance()) {
            if (const auto step = blocked_step(path.offset(), path.next(), blocks)) return step;
        }
    }
    return std::nullopt;
}

}  // namespace

Path path_of(const Sprite& sprite, Vec delta) {
    const Vec end = sprite.position() + delta;
    check_coordinates("position + delta", end);
    return Path::between_centers(snap_point(end, sprite.snap()) - sprite.anchor());
}

bool blocked_in_place(const Piece& subject, const Step& step, CandidateCache& candidates) {
    assert(step.from == step.to);
    candidates.fetch(subject.box + step.to);
    return candidates.blocks(subject, step);
}

void skip_clear_way(Path& path, Coord last, const Box& box, const ObstacleSource& source) {
    skip_while(path, last, [&](const Path& ahead) {
        return !source.may_touch((box + path.offset()) | (box + ahead.offset()));
    });
}

std::optional<Step> traverse(const Piece& subject, Path& path, Coord last,
                             CandidateCache& candidates) {
    assert(last <= path.length());
    // One step further, in case the last is half of a corner.
    const auto way_to = [&](Coord steps) {
        return (subject.box + path.offset()) | (subject.box + path.at(steps + 1).offset());
    };
    if (last - path.taken() <= kShortWay && candidates.fetch(way_to(last), kFewPieces)) {
        return traverse_cached(subject, path, last, candidates);
    }
    for (InterruptCheck interrupt; path.taken() < last;
         interrupt.poll(256 + subject.box.area() / 4)) {
        skip_clear_way(path, last, subject.box, candidates.source());
        const Coord until = std::min(path.taken() + kNearSteps, last);
        candidates.fetch(way_to(until));
        if (const auto step = traverse_cached(subject, path, until, candidates)) return step;
    }
    return std::nullopt;
}

}  // namespace hitmask
