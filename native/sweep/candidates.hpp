// The broad phase of a moving thing: which of the pieces near it block a step.
#pragma once

#include "sweep/one_way.hpp"

namespace hitmask {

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
        return each_one_way_stop(*candidate.obstacle->shape, candidate.piece, subject, step,
                                 [](Point) { return true; });
    }

    const ObstacleSource& source_;
    const OneWay rule_;
    Box window_;
    SmallList<Candidate, 12> candidates_;
};

}  // namespace hitmask
