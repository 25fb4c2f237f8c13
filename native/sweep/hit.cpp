#include "sweep/hit.hpp"

#include "narrow_phase/normal.hpp"

namespace hitmask {

Surface snapshot_surface(const Box& box, const Blockers& blockers,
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

Point Impact::point() const {
    if (point_) return *point_;
    return Contact(subject_.shape(), touched_ ? touched_ : surface_).point();
}

Vec Impact::normal() const {
    if (normal_) return *normal_;
    if (back_ == Point{}) return Contact(subject_.shape(), surface_).normal();
    return impact_normal(*subject_.shape(), *surface_, back_, heading_);
}

Hit hit_at_point(const Progress& progress, Impact&& impact, const Blockers& blockers) {
    const Obstacle* const* holder = blockers.begin();
    if (blockers.size() > 1) {
        const Point point = impact.point();
        holder = std::find_if(blockers.begin(), blockers.end(),
                              [&](const Obstacle* one) { return one->shape->contains(point); });
    }
    assert(holder != blockers.end());
    return {progress, std::move(impact), (*holder)->owner};
}

Hit hit_on_step(const Progress& progress, BlockedPose&& pose, const Piece& subject,
                const Step& step, Vec heading, const CandidateCache& candidates) {
    const Blockers blockers = candidates.blockers(subject, step);
    Surface surface = snapshot_surface(subject.box + step.to, blockers, candidates);
    std::optional<Vec> normal;
    if (step.from == step.to && !candidates.source().is_one_shape()) {
        // Computed now, because separation may need shapes outside the snapshot.
        const ShapePtr inside = pose.shape();
        normal = overlap_normal(*inside, *surface, Contact(inside, surface).bounds(),
                                candidates.solids());
    }
    return hit_at_point(
        progress, {std::move(pose), std::move(surface), nullptr, step, heading, normal}, blockers);
}

}  // namespace hitmask
