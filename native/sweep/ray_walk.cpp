#include "sweep/ray_walk.hpp"

#include "sweep/ray_scan.hpp"
#include "sweep/traversal.hpp"

namespace hitmask {
namespace {

constexpr Coord kStretch = 1024;  // steps that are scanned at a time; between them it skips

}  // namespace

std::optional<RayStop> trace_ray(Vec start, Vec end, const ObstacleSource& source) {
    assert(in_limits(start) && in_limits(end));
    const Point first = floor_point(start);
    Path path = Path::between_points(start, end);
    RayScan scan(path, first);
    for (InterruptCheck interrupt;; interrupt.poll(1024)) {
        const Coord last = std::min(path.taken() + kStretch, path.length());
        // One step further, in case the last is half of a corner.
        scan.start(path.steps(),
                   last == path.length() ? path.total_steps() : path.at(last + 1).steps());
        source.obstacles(scan.window(), [&](const Obstacle& obstacle) {
            scan.scan(*obstacle.shape);
            return false;
        });
        if (const std::optional<Point>& found = scan.found()) {
            if (*found == Point{}) return RayStop{};
            if (const std::optional<Point> step = path.step_into(*found)) {
                const Point solid{found->x * path.sign().x, found->y * path.sign().y};
                return RayStop{solid - *step, {solid - *step, solid}};
            }
            // At or beside a corner, the path is followed step by step under the corner rule.
            const Coord steps = found->x + found->y;
            path = path.at(std::max(steps - 3, path.taken()));
            CandidateCache candidates(source, OneWay::kEverything);
            const auto step = traverse(Piece::solid(Box::of(first)), path,
                                       std::min(steps + 2, path.length()), candidates);
            if (step) return RayStop{path.offset(), *step};
        } else if (last < path.length()) {
            path = path.at(last);
            skip_clear_way(path, path.length(), Box::of(first), source);
        } else {
            return std::nullopt;
        }
        if (path.finished()) return std::nullopt;
    }
}

}  // namespace hitmask
