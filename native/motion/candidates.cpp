#include "motion/candidates.hpp"

namespace hitmask {

bool CandidateCache::look(const Box& window, std::size_t most) {
    parts_.clear();
    const bool crowded = source_.obstacles(window, [&](const Obstacle& obstacle) {
        return obstacle.shape->pieces(window, [&](const Piece& piece) {
            parts_.push_back({piece, &obstacle});
            return parts_.size() > most;
        });
    });
    window_ = crowded ? Box{} : window;
    return !crowded;
}

Coord CandidateCache::steps_to_any(const Piece& subject, Point offset,
                                   const ClosingRate& rate) const {
    Coord least = 4 * kWorldEdge;
    for (const Part& part : parts_)
        least = std::min(least, steps_apart(subject, part.piece, offset, rate));
    return least;
}

bool CandidateCache::blockers(const Piece& subject, Step step, Visitor<Obstacle> visit) const {
    const Obstacle* const first = parts_.begin()->obstacle;
    if (first == parts_.end()[-1].obstacle) return visit(*first);  // it can be no other
    for (const Part& part : parts_) {
        if (stops(part, subject, step) && visit(*part.obstacle)) return true;
    }
    return false;
}

// Through a corner, one of the two ways round must be open as well as the far pixel.
std::optional<Step> CandidateCache::blocked_corner(const Piece& subject, Step whole) const {
    const Point from = whole.from, move = whole.to - from;
    const auto blocked_via = [&](Point side) -> std::optional<Step> {
        if (blocks(subject, {from, side})) return Step{from, side};
        // The far pixel is free of solids, but a one-way shape can block the step down to it.
        if (one_way_ && blocks(subject, {side, whole.to})) return Step{side, whole.to};
        return std::nullopt;
    };
    const std::optional<Step> x_first = blocked_via(from + Point{move.x, 0});
    return x_first && blocked_via(from + Point{0, move.y}) ? x_first : std::nullopt;
}

void skip_clear_way(Path& path, Coord last, const Box& box, const ObstacleSource& source) {
    skip_while(path, last, [&](const Path& ahead) {
        return !source.may_touch((box + path.offset()) | (box + ahead.offset()));
    });
}

}  // namespace hitmask
