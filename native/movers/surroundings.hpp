// What lies around a moving sprite, for many tests of single steps. Offsets count from where the
// sprite starts, and it does not move until the whole move is worked out.
#pragma once

#include "base/interrupt.hpp"
#include "movers/neighborhood.hpp"
#include "shape/sprite.hpp"
#include "sweep/hit.hpp"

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
        if (!covered_.contains(from)) fetch(from);
        if (!neighborhood_.is_drawn()) return blocked_by_candidates(from, by);
        return neighborhood_.meets(*subject_.mask, subject_.origin + from + by);
    }
    // Where a move to a neighbouring offset is blocked under the corner rule, if it is.
    std::optional<Step> blocked_step(Point from, Point move) {
        return hitmask::blocked_step(
            from, move, [&](const Step& step) { return blocked(step.from, step.to - step.from); });
    }

    // These take a step that is blocked.
    Blockers blockers(const Step& step) {
        return candidates_at(step.from).blockers(subject_, step);
    }
    Impact impact(const Blockers& blockers, const Step& step, std::optional<Vec> normal) {
        return {{sprite_, step.to},
                surface_at(step, blockers),
                nullptr,
                step,
                to_vec(step.to - step.from),
                normal};
    }
    // With its point on just one of the blockers.
    Impact impact_on(const Obstacle& blocker, const Blockers& blockers, const Step& step,
                     Vec heading, std::optional<Vec> normal = {}) {
        ShapePtr touched = blockers.size() > 1 ? blocker.shape->snapshot() : nullptr;
        return {{sprite_, step.to},
                surface_at(step, blockers),
                std::move(touched),
                step,
                heading,
                normal};
    }

    // The solid pixels that are known at a glance.
    const NeighborhoodMask& neighborhood() const { return neighborhood_; }
    // A box around the pixels that the subject shares with anything after a step.
    Box contact_box(const Step& step) {
        if (!covered_.contains(step.from)) fetch(step.from);
        const Piece moved = subject_ + step.to;
        return neighborhood_.is_drawn() ? neighborhood_.rows_met(moved) : moved.box;
    }

  private:
    void fetch(Point at);
    bool blocked_by_candidates(Point from, Point by);
    Surface surface_at(const Step& step, const Blockers& blockers);

    const Sprite& sprite_;
    const Piece subject_;
    const Box lookahead_;
    Box covered_;  // the offsets from which every step stays in the cache's window
    CandidateCache candidates_;
    NeighborhoodMask neighborhood_;
    Surface surface_;
    InterruptCheck interrupt_;
};

}  // namespace hitmask
