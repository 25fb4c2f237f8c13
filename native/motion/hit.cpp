#include "motion/hit.hpp"

#include "narrow_phase/normal.hpp"

namespace hitmask {

Hit::Hit(ShapePtr blocked, const Piece& subject, Step step, Vec heading,
         const CandidateCache& candidates)
    : subject_(std::move(blocked)), back_(step.from - step.to), heading_(heading) {
    ShapePtr first;  // mostly there are no more
    std::vector<ShapePtr> more;
    const auto keep = [&](const Obstacle& obstacle) {
        (first ? more.emplace_back() : first) = obstacle.shape->snapshot();
    };
    const Obstacle* last = nullptr;
    bool several = false;
    candidates.blockers(subject, step, [&](const Obstacle& obstacle) {
        if (&obstacle == last) return false;
        several = last != nullptr;
        last = &obstacle;
        if (candidates.lets_through(obstacle)) keep(obstacle);
        return false;
    });
    // Solid neighbours belong to the surface too, or every seam would have a normal of its own.
    candidates.source().obstacles(subject_->box().grown(kNormalRadius),
                                  [&](const Obstacle& obstacle) {
                                      if (!candidates.lets_through(obstacle)) keep(obstacle);
                                      return false;
                                  });
    if (more.empty()) {
        around_ = std::move(first);
    } else {
        more.push_back(std::move(first));
        around_ = std::make_shared<ShapeUnion>(std::move(more));
    }
    if (several) {
        const Point touched = point();
        last = nullptr;
        candidates.blockers(subject, step, [&](const Obstacle& obstacle) {
            const bool earlier = !last || added_earlier(&obstacle, last);
            if (earlier && obstacle.shape->contains(touched)) last = &obstacle;
            return false;
        });
    }
    other = last->owner;
    // The way out of a crowd can lead past shapes that are not near, so it cannot wait.
    if (back_ != Point{} || candidates.source().is_one_shape()) return;
    normal_ = overlap_normal(*subject_, *around_, contact().bounds(), SolidObstacles(candidates));
}

Vec Hit::normal() const {
    if (normal_) return *normal_;
    if (back_ == Point{}) return contact().normal();
    return impact_normal(*subject_, *around_, back_, heading_);
}

}  // namespace hitmask
