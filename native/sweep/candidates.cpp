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

}  // namespace hitmask
