#include "sweep/hit.hpp"

#include "base/interrupt.hpp"
#include "narrow_phase/normal.hpp"
#include "sweep/contour.hpp"

namespace hitmask {
namespace {

// A subject's steps among snapshots, for a contour.
struct FrozenSpace {
    bool blocked(Point from, Point by, Coord pixels = 1) const {
        return one_way ? one_way_blocks(*one_way, subject, from, by, pixels)
                       : solids->overlaps(subject + (from + by * pixels));
    }

    Piece subject;
    const Region* solids;
    const Shape* one_way;
};

// On a graze, an estimate can lean along the motion. This is the nearest normal that does not.
Vec opposing(Vec normal, Vec heading) {
    constexpr double kLean = 0x1p-10;
    if (normal.dot(heading) < 0) return normal;
    const double longer = std::max(std::abs(heading.x), std::abs(heading.y));
    const Vec ahead = Vec{heading.x / longer, heading.y / longer}.unit(), side{-ahead.y, ahead.x};
    return (side * (normal.dot(side) < 0 ? -1 : 1) - ahead * kLean).unit();
}

// The first added of those that are solid there.
const Obstacle& holder_of(Point point, const Blockers& blockers) {
    const Obstacle* first = nullptr;
    for (const Obstacle* one : blockers) {
        if (one->shape->contains(point) && (!first || added_earlier(one, first))) first = one;
    }
    assert(first);
    return *first;
}

}  // namespace

Surface snapshot_surface(const Box& box, Unit unit, const CandidateCache& candidates) {
    ShapePtr first;  // mostly there are no more
    std::vector<ShapePtr> more;
    const Box window = box.grown(Contour::reach(unit) + unit.stair());
    candidates.source().obstacles(window, [&](const Obstacle& obstacle) {
        if (candidates.is_solid(obstacle))
            (first ? more.emplace_back() : first) = obstacle.shape->snapshot();
        return false;
    });
    assert(first);
    if (more.empty()) return first;
    more.push_back(std::move(first));
    return std::make_shared<ShapeUnion>(std::move(more));
}

Impact Impact::on_one_way(BlockedPose&& pose, const Shape& shape, const Piece& subject,
                          const Step& step, const Approach& approach) {
    SmallList<Point, 32> pixels;
    shape.pieces(subject.box + step.to, [&](const Piece& piece) {
        return each_one_way_stop(shape, piece, subject, step, [&](Point pixel) {
            pixels.push_back(pixel);
            return false;
        });
    });
    Impact impact(std::move(pose), nullptr, shape.snapshot(), step, approach);
    impact.point_ = middle_of(pixels);
    if (step.from == step.to) impact.normal_ = to_vec(kUp);
    return impact;
}

Point Impact::point() const {
    if (point_) return *point_;
    return Contact(subject_.shape(), touched_ ? touched_ : surface_).point();
}

Vec Impact::normal() const {
    if (normal_) return *normal_;
    const ShapePtr subject = subject_.shape();
    if (back_ == Point{}) return Contact(subject, surface_).normal();
    // Offsets count from the blocked pose. A diagonal step has a crack along either axis, or both.
    const FrozenSpace space{subject->rasterized_piece(), surface_.get(),
                            surface_ ? nullptr : touched_.get()};
    Vec sum;
    for (const Point into : {Point{-back_.x, 0}, Point{0, -back_.y}}) {
        if (into == Point{}) continue;
        const Point aside = -into - back_;
        const Point at = aside == Point{} || space.blocked(back_, aside) ? back_ : -into;
        if (space.blocked(at, into)) sum = sum + Contour(space, at, into, unit_).normal();
    }
    return opposing((sum == Vec{} ? to_vec(back_) : sum).unit(), heading_);
}

const Obstacle* first_solid(const Blockers& blockers, const CandidateCache& candidates) {
    for (const Obstacle* blocker : blockers) {
        if (candidates.is_solid(*blocker)) return blocker;
    }
    return nullptr;
}

Hit hit_at_point(const Progress& progress, Impact&& impact, const Blockers& blockers) {
    const Obstacle& holder =
        blockers.size() > 1 ? holder_of(impact.point(), blockers) : *blockers[0];
    return {progress, std::move(impact), holder.owner};
}

SolidHit::SolidHit(const Piece& blocked, const ObstacleSource& source) : blocked_(blocked) {
    InterruptCheck interrupt;
    known_ = !source.obstacles(blocked.box, [&](const Obstacle& obstacle) {
        interrupt.poll(work_of_test(blocked));
        if (obstacle.shape->overlaps(blocked)) blockers_.push_back(&obstacle);
        return obstacle.one_way;
    });
}

bool SolidHit::pieces(const Box& window, Visitor<Piece> visit) const {
    return std::any_of(blockers_.begin(), blockers_.end(),
                       [&](const Obstacle* one) { return one->shape->pieces(window, visit); });
}

Point SolidHit::point() const {
    const BorrowedPiece subject(blocked_);
    return Contact(borrowed(subject), borrowed<Region>(*this)).point();
}

const Obstacle& SolidHit::obstacle() const {
    return blockers_.size() == 1 ? *blockers_[0] : holder_of(point(), blockers_);
}

Hit hit_on_step(const Progress& progress, BlockedPose&& pose, const Piece& subject,
                const Step& step, Vec heading, const CandidateCache& candidates) {
    const Blockers blockers = candidates.blockers(subject, step);
    Approach approach{heading, {}, {}};
    if (!first_solid(blockers, candidates)) {
        const Obstacle& edge = *blockers[0];
        return {progress, Impact::on_one_way(std::move(pose), *edge.shape, subject, step, approach),
                edge.owner};
    }
    Surface surface = snapshot_surface(subject.box + step.to, approach.unit, candidates);
    if (step.from == step.to && !candidates.source().is_one_shape()) {
        // Computed now, because separation may need shapes outside the snapshot.
        const ShapePtr inside = pose.shape();
        approach.normal = overlap_normal(*inside, *surface, Contact(inside, surface).bounds(),
                                         candidates.solids());
    }
    return hit_at_point(progress, {std::move(pose), std::move(surface), nullptr, step, approach},
                        blockers);
}

}  // namespace hitmask
