// What lies around a moving body, for many tests of single steps. Offsets count from where the body
// starts, and it does not move until the whole move is worked out.
#pragma once

#include "base/interrupt.hpp"
#include "movers/neighborhood.hpp"
#include "sweep/hit.hpp"

namespace hitmask {

class Surroundings {
  public:
    // `lookahead` holds the offsets, from wherever the body is, that it is likely to test next.
    // `unit` is that of its contours.
    Surroundings(const Sprite& body, const ObstacleSource& source,
                 const Box& lookahead = Box::of({}), Unit unit = {})
        : body_(&body),
          subject_(body.rasterized_piece()),
          lookahead_(lookahead),
          unit_(unit),
          candidates_(source, OneWay::kTopEdges) {
        assert(lookahead.contains(Point{}));
    }

    const Sprite& body() const { return *body_; }
    const Piece& subject() const { return subject_; }
    Unit unit() const { return unit_; }
    const ObstacleSource& source() const { return candidates_.source(); }

    // For when an obstacle has moved.
    void refresh() {
        covered_ = {};
        neighborhood_.clear();
    }
    // For when the body has turned. It still has the same anchor.
    void set_body(const Sprite& body) {
        body_ = &body;
        subject_ = body.rasterized_piece();
        refresh();
    }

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
    // Whether a leap of so many steps ends in something solid, or passes a one-way edge.
    bool blocked(Point from, Point by, Coord steps) {
        if (steps == 1) return blocked(from, by);
        if (blocked(from + by * (steps - 1), by)) return true;
        const bool all_solid = neighborhood_.is_drawn() && covered_.contains(from);
        return !all_solid && passes_one_way(from, by, steps - 1);
    }
    bool is_inside(Point at) { return blocked(at, {}); }
    // Where a move to a neighbouring offset is blocked under the corner rule, if it is.
    std::optional<Step> blocked_step(Point from, Point move) {
        return hitmask::blocked_step(
            from, move, [&](const Step& step) { return blocked(step.from, step.to - step.from); });
    }
    // The first added of what blocks a step, or null.
    const Obstacle* first_blocker(Point from, Point by) {
        return blocked(from, by) ? blockers({from, from + by})[0] : nullptr;
    }

    // These take a step that is blocked.
    Blockers blockers(const Step& step) {
        return candidates_at(step.from).blockers(subject_, step);
    }
    // With its point on one of the blockers, or on any of them if that is null.
    Impact impact_on(const Obstacle* blocker, const Blockers& blockers, const Step& step,
                     Vec heading, std::optional<Vec> normal = {});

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
    bool passes_one_way(Point from, Point by, Coord steps);

    const Sprite* body_;
    Piece subject_;
    const Box lookahead_;
    const Unit unit_;
    Box covered_;  // the offsets from which every step stays in the cache's window
    CandidateCache candidates_;
    Surface surface_;  // one snapshot serves for every step from those
    InterruptCheck interrupt_;
    NeighborhoodMask neighborhood_;
};

}  // namespace hitmask
