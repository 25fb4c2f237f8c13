#include "movers/surroundings.hpp"

namespace hitmask {

void Surroundings::fetch(Point at) {
    interrupt_.poll(1024);
    covered_ = lookahead_ + at;
    const Box last = subject_.box + Point{covered_.right, covered_.bottom};
    candidates_.fetch((subject_.box + (covered_.corner() - Point{1, 1})) | last);
    surface_.reset();
    neighborhood_.draw(candidates_, subject_);
}

bool Surroundings::blocked_by_candidates(Point from, Point by) {
    interrupt_.poll(32 + subject_.box.area() / kWordBits);
    return candidates_.blocks(subject_, {from, from + by});
}

// Where all is solid, one snapshot serves for every step in the window.
Surface Surroundings::surface_at(const Step& step, const Blockers& blockers) {
    assert(covered_.contains(step.from));
    if (!neighborhood_.is_drawn())
        return snapshot_surface(subject_.box + step.to, blockers, candidates_);
    if (!surface_) surface_ = snapshot_surface(candidates_.window(), blockers, candidates_);
    return surface_;
}

}  // namespace hitmask
