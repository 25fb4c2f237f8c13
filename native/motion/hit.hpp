// Where and when a moving thing was stopped.
#pragma once

#include <memory>

#include "motion/candidates.hpp"
#include "narrow_phase/contact.hpp"

namespace hitmask {

class Hit {
  public:
    // `blocked` is a snapshot of the subject after `step`, which `candidates` blocks. `subject` is
    // its piece at offset zero. `heading` is the direction of the whole motion.
    Hit(ShapePtr blocked, const Piece& subject, Step step, Vec heading,
        const CandidateCache& candidates);

    // Makes it a hit on just one of several obstacles that block the step.
    void single_out(const Obstacle& obstacle) {
        other = obstacle.owner;
        touched_ = obstacle.shape->snapshot();
    }

    // These are computed when asked for, from snapshots.
    Point point() const {
        return touched_ ? Contact(subject_, touched_).point() : contact().point();
    }
    Vec normal() const;

    void* other = nullptr;  // the obstacle's owner
    Vec position;
    double angle = 0, fraction = 0, distance = 0;
    bool started_inside = false;

  private:
    Contact contact() const { return {subject_, around_}; }

    ShapePtr subject_, touched_;
    std::shared_ptr<const Region>
        around_;                 // whatever blocks the subject, and the solid shapes near it
    Point back_;                 // to where the subject was before the step
    std::optional<Vec> normal_;  // if it had to be found at once
    Vec heading_;
};

}  // namespace hitmask
