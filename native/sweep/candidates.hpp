// The broad phase of a moving thing, and the rules for which of its steps are blocked.
#pragma once

#include <optional>

#include "sweep/obstacle.hpp"

namespace hitmask {

constexpr Point kDown{0, 1}, kUp{0, -1}, kLeft{-1, 0}, kRight{1, 0};

// A move of the subject from one offset to a neighbouring one, or to the same.
struct Step {
    Point from, to;
    // For a turn on the spot by a falling subject, its pose before. A one-way shape blocks that as
    // it does a step down, or the subject could turn its way in and then fall through.
    const Piece* falling_from = nullptr;
};

// The lowest row of a subject whose box is tight.
inline Box feet_of(const Piece& subject) {
    assert(!subject.sampler);
    return {subject.box.left, subject.box.bottom - 1, subject.box.right, subject.box.bottom};
}

// A solid pixel of a shape is a top edge if the one above it is clear.
inline bool is_top_edge(const Shape& shape, Point solid) { return !shape.contains(solid + kUp); }

// The pieces of the obstacles in a window, fetched once for the next several steps.
class CandidateCache {
  public:
    struct Candidate {
        Piece piece;
        const Obstacle* obstacle;
    };

    CandidateCache(const ObstacleSource& source, OneWay rule) : source_(source), rule_(rule) {}

    // False if the window holds more than `most` pieces, and then the cache is not to be read.
    bool fetch(const Box& window, std::size_t most = kMaxResults);
    const Box& window() const { return window_; }
    // Those of one obstacle are consecutive.
    const Candidate* begin() const { return candidates_.begin(); }
    const Candidate* end() const { return candidates_.end(); }

    const ObstacleSource& source() const { return source_; }
    bool is_solid(const Obstacle& obstacle) const { return hitmask::is_solid(obstacle, rule_); }
    SolidObstacles solids() const { return {source_, rule_}; }

    bool blocks(const Piece& subject, const Step& step) const {
        assert(subject.box.empty() || window_.contains(subject.box + step.to));
        for (const Candidate& candidate : candidates_) {
            if (stops(candidate, subject, step)) return true;
        }
        return false;
    }
    // What blocks a step that is known to be blocked.
    Blockers blockers(const Piece& subject, const Step& step) const;

  private:
    bool stops(const Candidate& candidate, const Piece& subject, const Step& step) const {
        if (is_solid(*candidate.obstacle)) return overlaps(subject, candidate.piece, step.to);
        return stops_one_way(candidate, subject, step);
    }
    bool stops_one_way(const Candidate& candidate, const Piece& subject, const Step& step) const;

    const ObstacleSource& source_;
    const OneWay rule_;
    Box window_;
    SmallList<Candidate, 12> candidates_;
};

// The corner rule. Gives the step at which a move to a neighbouring offset is blocked, if it is. A
// diagonal move needs its far pixel free, and one of the two ways round the corner open.
template <class Blocks>
std::optional<Step> blocked_step(Point from, Point move, Blocks blocks) {
    const Point to = from + move;
    if (blocks(Step{from, to})) return Step{from, to};
    if (!move.x || !move.y) return std::nullopt;
    const auto blocked_via = [&](Point side) -> std::optional<Step> {
        if (blocks(Step{from, side})) return Step{from, side};
        // The far pixel is free of solids, but a one-way shape can block the step down to it.
        if (to - side == kDown && blocks(Step{side, to})) return Step{side, to};
        return std::nullopt;
    };
    const std::optional<Step> x_first = blocked_via(from + Point{move.x, 0});
    return x_first && blocked_via(from + Point{0, move.y}) ? x_first : std::nullopt;
}

}  // namespace hitmask
