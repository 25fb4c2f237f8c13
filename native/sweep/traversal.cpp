#include "sweep/traversal.hpp"

#include <set>

#include "sweep/advancement.hpp"

namespace hitmask {
namespace {

// A way this short, past this few pieces, is fetched once and not stretch by stretch.
constexpr Coord kShortWay = 1024;
constexpr std::size_t kFewPieces = 4;

// How many steps the subject certainly needs, from an offset, to reach any candidate.
Coord steps_to_any(const Piece& subject, Point offset, const ClosingRate& rate,
                   const CandidateCache& candidates) {
    Coord least = 4 * kWorldEdge;
    for (const auto& candidate : candidates) {
        least = std::min(least, steps_apart(subject, candidate.piece, offset, rate));
    }
    return least;
}

// As traverse(), when the cache holds everything on the way.
std::optional<Step> traverse_cached(const Piece& subject, Path& path, Coord last,
                                    const CandidateCache& candidates) {
    constexpr Coord kWorthAJump = 3, kStepsBetweenTries = 8;
    const ClosingRate rate(path);
    const auto blocks = [&](const Step& step) { return candidates.blocks(subject, step); };
    while (path.taken() < last) {
        const Coord free = steps_to_any(subject, path.offset(), rate, candidates) - 1;
        if (std::min(free, last - path.taken()) >= kWorthAJump) {
            path = path.at(std::min(path.taken() + free, last));
        }
        const Coord until = std::min(path.taken() + kStepsBetweenTries, last);
        for (; path.taken() < until; path.advance()) {
            if (const auto step = blocked_step(path.offset(), path.next(), blocks)) return step;
        }
    }
    return std::nullopt;
}

// Halves a stretch of the path until its box is narrow, or holds nothing new.
void gather_along(const Path& from, const Path& to, const Box& box, const ObstacleSource& source,
                  std::set<const Obstacle*, AddedEarlier>& found) {
    constexpr Coord kNarrow = 64;
    const Point way = to.steps() - from.steps();
    const bool narrow = std::min(way.x, way.y) <= kNarrow;
    const Box window = (box + from.offset()) | (box + to.offset());
    const bool holds_more = source.obstacles(window, [&](const Obstacle& obstacle) {
        if (narrow) found.insert(&obstacle);
        return !narrow && !found.count(&obstacle);
    });
    if (!holds_more) return;
    const Path middle = from.at((from.taken() + to.taken()) / 2);
    gather_along(from, middle, box, source, found);
    gather_along(middle, to, box, source, found);
}

}  // namespace

Path path_of(Vec position, Snap snap, Vec delta) {
    const Vec end = position + delta;
    check_coordinates("position + delta", end);
    return Path::between_centers(snap_point(end, snap) - snap_point(position, snap));
}

bool blocked_in_place(const Piece& subject, const Step& step, CandidateCache& candidates) {
    assert(step.from == step.to);
    candidates.fetch(subject.box + step.to);
    return candidates.blocks(subject, step);
}

void skip_clear_way(Path& path, Coord last, const Box& box, const ObstacleSource& source) {
    skip_while(path, last, [&](const Path& ahead) {
        return !source.may_touch((box + path.offset()) | (box + ahead.offset()));
    });
}

std::optional<Step> traverse(const Piece& subject, Path& path, Coord last,
                             CandidateCache& candidates) {
    assert(last <= path.length());
    // One step further, in case the last is half of a corner.
    const auto way_to = [&](Coord steps) {
        return (subject.box + path.offset()) | (subject.box + path.at(steps + 1).offset());
    };
    if (last - path.taken() <= kShortWay && candidates.fetch(way_to(last), kFewPieces)) {
        return traverse_cached(subject, path, last, candidates);
    }
    for (InterruptCheck interrupt; path.taken() < last;
         interrupt.poll(256 + subject.box.area() / 4)) {
        skip_clear_way(path, last, subject.box, candidates.source());
        const Coord until = std::min(path.taken() + kNearSteps, last);
        candidates.fetch(way_to(until));
        if (const auto step = traverse_cached(subject, path, until, candidates)) return step;
    }
    return std::nullopt;
}

double free_fraction(const RealWay& way, const Path& stopped, double fraction,
                     CandidateCache& candidates) {
    const Point anchor = snap_point(way.position + way.delta * way.begin, way.snap);
    const auto blocks = [&](const Step& step) {
        const Box box = way.subject.box + step.to;
        if (!candidates.window().contains(box)) candidates.fetch(box.grown(2));
        return candidates.blocks(way.subject, step);
    };
    std::optional<Point> known_blocked;  // the last such offset
    const auto is_free = [&](double share) {
        const Point at = snap_point(way.position + way.delta * share, way.snap) - anchor;
        if (at == known_blocked) return false;
        const Coord steps = std::abs(at.x) + std::abs(at.y);
        const bool near_stop =
            steps >= stopped.taken() || (at - stopped.offset()).length_squared() == 1;
        const Point on_path = near_stop ? stopped.offset() : stopped.at(steps).offset();
        const Point aside = at - on_path;
        if (aside == Point{}) return true;
        if (aside.length_squared() <= 2 && !blocked_step(on_path, aside, blocks)) return true;
        known_blocked = at;
        return false;
    };
    if (is_free(fraction)) return fraction;
    // Often the sum has only been rounded across a border.
    double blocked = std::max(fraction * (1 - 0x1p-40), way.begin);
    if (is_free(blocked)) return blocked;
    // Otherwise gallop back, and bisect to a quarter of a pixel.
    const double enough = 0.25 / std::max({std::abs(way.delta.x), std::abs(way.delta.y), 1.0});
    double free = blocked;
    for (double stride = enough;
         (free = std::max(free - stride, way.begin)) > way.begin && !is_free(free); stride *= 2)
        blocked = free;
    while (blocked - free > 1.5 * enough) {
        const double middle = (free + blocked) / 2;
        (is_free(middle) ? free : blocked) = middle;
    }
    return free;
}

std::vector<const Obstacle*> obstacles_along(const Path& path, Coord last, const Box& box,
                                             const ObstacleSource& source) {
    std::set<const Obstacle*, AddedEarlier> found;
    gather_along(path, path.at(last), box, source, found);
    return {found.begin(), found.end()};
}

}  // namespace hitmask
