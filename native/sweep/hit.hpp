// Where and when a moving thing was stopped.
#pragma once

#include <memory>

#include "narrow_phase/contact.hpp"
#include "shape/sprite.hpp"
#include "sweep/candidates.hpp"

namespace hitmask {

// How far it came.
struct Progress {
    Vec position;
    double angle = 0, fraction = 0, distance = 0;
    bool started_inside = false;
};

// A snapshot of what a subject in a box has run into: the blockers, and the solid shapes near it.
// Without those, every seam would have a normal of its own.
using Surface = std::shared_ptr<const Region>;
Surface snapshot_surface(const Box& box, const Blockers& blockers,
                         const CandidateCache& candidates);

// A snapshot of the subject in its blocked pose. Most hits are never read, so for a sprite that is
// rasterized it allocates nothing until then.
class BlockedPose {
  public:
    BlockedPose() = default;
    BlockedPose(const Sprite& sprite, Point at) {
        if (sprite.single_mask()) {
            footprint_ = sprite.footprint();
            footprint_.position = footprint_.position + at;
        } else {
            shape_ = sprite.snapshot_moved(at);
        }
    }
    explicit BlockedPose(Point pixel) : shape_(std::make_shared<SolidBox>(Box::of(pixel))) {}

    ShapePtr shape() const {
        return shape_ ? shape_ : std::make_shared<PlacedMask>(footprint_.mask, footprint_.position);
    }

  private:
    MaskAt footprint_;
    ShapePtr shape_;
};

// The geometry of a blocked step. It computes only what is asked for.
class Impact {
  public:
    // `heading` is the direction of the whole motion. If `touched` is set, the point lies on that.
    Impact(BlockedPose&& subject, Surface&& surface, ShapePtr&& touched, const Step& step,
           Vec heading, std::optional<Vec> normal)
        : subject_(std::move(subject)),
          surface_(std::move(surface)),
          touched_(std::move(touched)),
          back_(step.from - step.to),
          heading_(heading),
          normal_(normal) {}
    // One that is known already.
    Impact(Point point, Vec normal) : point_(point), normal_(normal) {}

    Point point() const;
    Vec normal() const;

  private:
    BlockedPose subject_;
    Surface surface_;
    ShapePtr touched_;
    Point back_;  // to where the subject was before the step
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
Hit hit_at_point(const Progress& progress, Impact&& impact, const Blockers& blockers);

// The hit that ends a sweep or ray. `subject` is its piece at offset zero.
Hit hit_on_step(const Progress& progress, BlockedPose&& pose, const Piece& subject,
                const Step& step, Vec heading, const CandidateCache& candidates);

}  // namespace hitmask
