#include "motion/hit.hpp"

#include "narrow_phase/normal.hpp"

namespace hitmask {
namespace {

// Solid neighbours belong to the surface too, or every seam would have a normal of its own.
std::shared_ptr<const Region> snapshot_surface(const Box& box, const Blockers& blockers,
                                               const CandidateCache& candidates) {
    ShapePtr first;  // mostly there are no more
    std::vector<ShapePtr> more;
    const auto keep = [&](const Obstacle& obstacle) {
        (first ? more.emplace_back() : first) = obstacle.shape->snapshot();
    };
    for (const Obstacle* blocker : blockers) {
        if (!candidates.is_solid(*blocker)) keep(*blocker);
    }
    candidates.source().obstacles(box.grown(kNormalRadius), [&](const Obstacle& obstacle) {
        if (candidates.is_solid(obstacle)) keep(obstacle);
        return false;
    });
    assert(first);
    if (more.empty()) return first;
    more.push_back(std::move(first));
    return std::make_shared<ShapeUnion>(std::move(more));
}

}  // namespace

Impact::Impact(ShapePtr subject, const Step& step, Vec heading, const Blockers& blockers,
               const CandidateCache& candidates, std::optional<Vec> normal)
    : subject_(std::move(subject)),
      surface_(snapshot_surface(subject_->box(), blockers, candidates)),
      back_(step.from - step.to),
      heading_(heading),
      normal_(normal) {
    if (back_ != Point{} || candidates.source().is_one_shape()) return;
    // Computed now, because separation may need shapes outside the snapshot.
    normal_ = overlap_normal(*subject_, *surface_, contact().bounds(), candidates.solids());
}

Impact Impact::on(const Obstacle& blocker) const {
    Impact narrowed = *this;
    narrowed.touched_ = blocker.shape->snapshot();
    return narrowed;
}

Point Impact::point() const {
    if (point_) return *point_;
    return touched_ ? Contact(subject_, touched_).point() : contact().point();
}

Vec Impact::normal() const {
    if (normal_) return *normal_;
    if (back_ == Point{}) return contact().normal();
    return impact_normal(*subject_, *surface_, back_, heading_);
}

Hit hit_at_point(const Progress& progress, Impact impact, const Blockers& blockers) {
    const Obstacle* const* holder = blockers.begin();
    if (blockers.size() > 1) {
        const Point point = impact.point();
        holder = std::find_if(blockers.begin(), blockers.end(),
                              [&](const Obstacle* one) { return one->shape->contains(point); });
    }
    assert(holder != blockers.end());
    return {progress, std::move(impact), (*holder)->owner};
}

}  // namespace hitmask
