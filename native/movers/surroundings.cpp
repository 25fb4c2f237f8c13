#include "movers/surroundings.hpp"

namespace hitmask {

void Surroundings::fetch(Point at) {
    interrupt_.poll(1024);
    covered_ = lookahead_ + at;
    const Box last = subject_.box + Point{covered_.right, covered_.bottom};
    candidates_.fetch((subject_.box + (covered_.corner() - Point{1, 1})) | last);
    surface_.reset();
    neighborhood_.draw(candidates_);
}

bool Surroundings::blocked_by_candidates(Point from, Point by) {
    interrupt_.poll(32 + subject_.box.area() / kWordBits);
    return candidates_.blocks(subject_, {from, from + by});
}

bool Surroundings::passes_one_way(Point from, Point by, Coord steps) {
    const Box way = (subject_.box + from) | (subject_.box + (from + by * steps));
    return source().obstacles(way, [&](const Obstacle& one) {
        return one.one_way && one_way_blocks(*one.shape, subject_, from, by, steps);
    });
}

Impact Surroundings::impact_on(const Obstacle* blocker, const Blockers& blockers, const Step& step,
                               Vec heading, std::optional<Vec> normal) {
    assert(covered_.contains(step.from));
    const Approach approach{heading, unit_, normal};
    if (!blocker && !first_solid(blockers, candidates_)) blocker = blockers[0];
    if (blocker && blocker->one_way)
        return Impact::on_one_way({*body_, step.to}, *blocker->shape, subject_, step, approach);
    if (!surface_) surface_ = snapshot_surface(candidates_.window(), unit_, candidates_);
    ShapePtr touched = blocker && blockers.size() > 1 ? blocker->shape->snapshot() : nullptr;
    return {{*body_, step.to}, Surface(surface_), std::move(touched), step, approach};
}

}  // namespace hitmask
