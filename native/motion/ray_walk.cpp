#include "motion/ray_walk.hpp"

#include "motion/traversal.hpp"

namespace hitmask {

std::optional<RayStop> trace_ray(Vec start, Vec end, const ObstacleSource& source) {
    assert(in_limits(start) && in_limits(end));
    const Piece tip = Piece::solid(Box::of(floor_point(start)));
    CandidateCache candidates(source, OneWay::kEverything);
    if (blocked_in_place(tip, {}, candidates)) return RayStop{};
    Path path = Path::between_points(start, end);
    const std::optional<Step> step = traverse(tip, path, path.length(), candidates);
    if (!step) return std::nullopt;
    return RayStop{path.offset(), *step};
}

}  // namespace hitmask
