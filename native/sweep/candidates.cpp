#include "sweep/candidates.hpp"

namespace hitmask {

bool CandidateCache::fetch(const Box& window, std::size_t most) {
    candidates_.clear();
    const bool crowded = source_.obstacles(window, [&](const Obstacle& obstacle) {
        return obstacle.shape->pieces(window, [&](const Piece& piece) {
            candidates_.push_back({piece, &obstacle});
            return candidates_.size() > most;
        });
    });
    window_ = crowded ? Box{} : window;
    return !crowded;
}

Blockers CandidateCache::blockers(const Piece& subject, const Step& step) const {
    assert(blocks(subject, step));
    Blockers found;
    if (candidates_[0].obstacle == candidates_.back().obstacle) {  // it can be no other
        found.push_back(candidates_[0].obstacle);
        return found;
    }
    for (const Candidate& candidate : candidates_) {
        if (!found.empty() && found.back() == candidate.obstacle) continue;
        if (stops(candidate, subject, step)) found.push_back(candidate.obstacle);
    }
    if (found.size() > 1) std::sort(found.begin(), found.end(), added_earlier);
    return found;
}

bool CandidateCache::stops_one_way(const Candidate& candidate, const Piece& subject,
                                   const Step& step) const {
    const bool down = step.to - step.from == kDown;
    const Shape& shape = *candidate.obstacle->shape;
    if (rule_ == OneWay::kAtFeet) {
        const Piece moved = subject + step.to;
        return down && each_shared_pixel(moved, candidate.piece, feet_of(moved),
                                         [&](Point pixel) { return is_top_edge(shape, pixel); });
    }
    const Piece* const before = down ? &subject : step.falling_from;
    return before && overlaps(subject, candidate.piece, step.to) &&
           !shape.overlaps(*before + step.from);
}

}  // namespace hitmask
