// What lies around a moving sprite, for many tests of single steps. Offsets count from where the
// sprite starts, and it does not move until the whole move is worked out.
#pragma once

#include "base/interrupt.hpp"
#include "motion/hit.hpp"
#include "motion/neighborhood.hpp"
#include "shape/sprite.hpp"

namespace hitmask {

class Surroundings {
  public:
    // `lookahead` holds the offsets, from wherever the sprite is, that it is likely to test next.
    Surroundings(const Sprite& sprite, const Piece& subject, const ObstacleSource& source,
                 OneWay rule, const Box& lookahead)
        : sprite_(sprite), subject_(subject), lookahead_(lookahead), candidates_(source, rule) {
        assert(lookahead.contains(Point{}));
    }

    const Sprite& sprite() const { return sprite_; }
    const Piece& subject() const { return subject_; }
    const ObstacleSource& source() const { return candidates_.source(); }
    SolidObstacles solids() const { return candidates_.solids(); }

    // The candidates for any step from an offset. Valid until the next call.
    const CandidateCache& candidates_at(Point at) {
        if (!covered_.contains(at)) fetch(at);
        return candidates_;
    }

    // Whether one step is blocked. A diagonal one is not held to the corner rule.
    bool blocked(Point from, Point by) {
        const CandidateCache& candidates = candidates_at(from);
        interrupt_.poll(work_per_test_);
        if (!neighborhood_.is_drawn()) return candidates.blocks(subject_, {from, from + by});
        return neighborhood_.meets(*subject_.mask, subject_.origin + from + by);
    }
    // Where a move to a neighbouring offset is blocked under the corner rule, if it is.
    std::optional<Step> blocked_step(Point from, Point move) {
        return hitmask::blocked_step(
            from, move, [&](const Step& step) { return blocked(step.from, step.to - step.from); });
    }

    // These two take a step that is blocked.
    Blockers blockers(const Step& step) {
        return candidates_at(step.from).blockers(subject_, step);
    }
    Impact impact(const Step& step, Vec heading, const Blockers& blockers,
                  std::optional<Vec> normal = {}) const {
        return {sprite_.snapshot_moved(step.to), step, heading, blockers, candidates_, normal};
    }

  private:
    void fetch(Point at) {
        covered_ = lookahead_ + at;
        const Box last = subject_.box + Point{covered_.right, covered_.bottom};
        candidates_.fetch((subject_.box + (covered_.corner() - Point{1, 1})) | last);
        neighborhood_.draw(candidates_, subject_);
    }

    const Sprite& sprite_;
    const Piece subject_;
    const Box lookahead_;
    Box covered_;  // the offsets from which every step stays in the cache's window
    CandidateCache candidates_;
    NeighborhoodMask neighborhood_;
    const Coord work_per_test_ = 32 + subject_.box.area() / kWordBits;
    InterruptCheck interrupt_;
};

}  // namespace hitmask
