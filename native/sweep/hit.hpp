// Where and when a moving thing was stopped.
#pragma once

#include <memory>

#include "narrow_phase/contact.hpp"
#include "shape/sprite.hpp"
#include "sweep/candidates.hpp"
#include "sweep/unit.hpp"

namespace hitmask {

// How far it came.
struct Progress {
    Vec position;
    double angle = 0, fraction = 0, distance = 0;
    bool started_inside = false;
};

// A snapshot of the solid shapes that a contour can reach from a subject in a box. With only the
// blockers, every seam would have a normal of its own.
using Surface = std::shared_ptr<const Region>;
Surface snapshot_surface(const Box& box, Unit unit, const CandidateCache& candidates);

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

// What an impact's normal depends on, beside the shapes.
struct Approach {
    Vec heading;  // of the whole motion, which the normal opposes
    Unit unit;
    std::optional<Vec> normal;  // if it is known already
};

// The middle one of some pixels, from left to right. It sorts them.
template <class Pixels>
Point middle_of(Pixels& pixels) {
    std::sort(pixels.begin(), pixels.end(),
              [](Point a, Point b) { return std::pair(a.x, a.y) < std::pair(b.x, b.y); });
    return pixels[(pixels.size() - 1) / 2];
}

// The geometry of a blocked step. It computes only what is asked for.
class Impact {
  public:
    // On solid shapes. If `touched` is set, the point lies on that.
    Impact(BlockedPose&& subject, Surface&& surface, ShapePtr&& touched, const Step& step,
           const Approach& approach)
        : subject_(std::move(subject)),
          surface_(std::move(surface)),
          touched_(std::move(touched)),
          back_(step.from - step.to),
          heading_(approach.heading),
          unit_(approach.unit),
          normal_(approach.normal) {}
    // `subject` is the piece of `pose`, at offset zero.
    static Impact on_one_way(BlockedPose&& pose, const Shape& shape, const Piece& subject,
                             const Step& step, const Approach& approach);
    // One that is known already.
    Impact(Point point, Vec normal) : point_(point), normal_(normal) {}

    Point point() const;
    Vec normal() const;

  private:
    BlockedPose subject_;
    Surface surface_;  // null if `touched_` is a one-way shape
    ShapePtr touched_;
    Point back_;  // to where the subject was before the step
    Vec heading_;
    Unit unit_;
    std::optional<Point> point_;  // these two if they are already known
    std::optional<Vec> normal_;
};

struct Hit {
    Progress progress;
    Impact impact;
    void* other;  // the obstacle's owner
};

// Null if they are all one-way.
const Obstacle* first_solid(const Blockers& blockers, const CandidateCache& candidates);

// The hit on the first added of the blockers that hold the impact's point.
Hit hit_at_point(const Progress& progress, Impact&& impact, const Blockers& blockers);

// The hit that ends a sweep or ray. `subject` is its piece at offset zero.
Hit hit_on_step(const Progress& progress, BlockedPose&& pose, const Piece& subject,
                const Step& step, Vec heading, const CandidateCache& candidates);
// The point and the obstacle of that hit, for far less work, from the subject where it is blocked.
class SolidHit final : private Region {
  public:
    SolidHit(const Piece& blocked, const ObstacleSource& source);

    // False if a one-way shape is near, and then the rest must not be called.
    bool is_known() const { return known_; }
    Point point() const;
    const Obstacle& obstacle() const;

  private:
    // Of the blockers.
    bool pieces(const Box& window, Visitor<Piece> visit) const override;

    const Piece blocked_;
    Blockers blockers_;
    bool known_;
};

}  // namespace hitmask
