// Where and when a moving thing was stopped.
#pragma once

#include <memory>

#include "motion/candidates.hpp"
#include "narrow_phase/contact.hpp"

namespace hitmask {

// How far it came.
struct Progress {
    Vec position;
    double angle = 0, fraction = 0, distance = 0;
    bool started_inside = false;
};

// The geometry of a blocked step. It keeps snapshots, and computes only what is asked for.
class Impact {
  public:
    // `subject` is a snapshot in the blocked pose, and `heading` the direction of the whole motion.
    Impact(ShapePtr subject, const Step& step, Vec heading, const Blockers& blockers,
           const CandidateCache& candidates, std::optional<Vec> normal = {});
    // One that is known already.
    Impact(Point point, Vec normal) : point_(point), normal_(normal) {}

    // The same, with its point on just one of the blockers.
    Impact on(const Obstacle& blocker) const;

    Point point() const;
    Vec normal() const;

  private:
    Contact contact() const { return {subject_, surface_}; }

    ShapePtr subject_;
    std::shared_ptr<const Region> surface_;  // the blockers, and the solid shapes near the subject
    ShapePtr touched_;                       // if set, the point lies on this
    Point back_;                             // to where the subject was before the step
    Vec heading_;
    std::optional<Point> point_;  // these two if they are already known
    std::optional<Vec> normal_;
};

struct Hit {
    Progress progress;
    Impact impact;
    void* other;  // the obstacle's owner
};

// The hit on the first added of the blockers that hold the impact's point.
Hit hit_at_point(const Progress& progress, Impact impact, const Blockers& blockers);

}  // namespace hitmask
