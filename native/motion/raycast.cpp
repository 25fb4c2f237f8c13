#include "motion/raycast.hpp"

#include "motion/traversal.hpp"

namespace hitmask {
namespace {

// Where a ray enters the pixel that blocks it, coming from the pixel `free`.
Progress entry_of(Vec start, Vec end, Point free, Point blocked) {
    const Vec line = end - start;
    const bool across_x = blocked.x != free.x;
    const Vec border = to_vec({std::max(free.x, blocked.x), std::max(free.y, blocked.y)});
    const double gone = std::abs(across_x ? border.x - start.x : border.y - start.y);
    const double all = std::abs(across_x ? line.x : line.y);
    const double fraction = std::min(gone / all, 1.0);
    // Dividing first keeps a straight ray's distance exact, and a very short one from underflow.
    double distance = std::min(gone, all) * Vec{line.x / all, line.y / all}.length();
    if (!std::isfinite(distance)) distance = fraction * line.length();

    const auto inside = [](double value, Coord pixel) {
        const auto low = static_cast<double>(pixel);
        return std::clamp(value, low, std::nextafter(low + 1, low));
    };
    const Vec entry = start + line * fraction;
    const Vec position{inside(across_x ? border.x : entry.x, free.x),
                       inside(blocked.y != free.y ? border.y : entry.y, free.y)};
    return {position, 0, fraction, distance};
}

}  // namespace

std::optional<Hit> raycast(Vec start, Vec end, const ObstacleSource& source) {
    assert(in_limits(start) && in_limits(end));
    const Point first = floor_point(start);
    const Piece tip = Piece::solid(Box::of(first));
    Path path = Path::between_points(start, end);
    CandidateCache candidates(source, OneWay::kEverything);
    const bool inside = blocked_in_place(tip, {}, candidates);
    const std::optional<Step> step =
        inside ? Step{} : traverse(tip, path, path.length(), candidates);
    if (!step) return std::nullopt;

    const Progress progress = inside
                                  ? Progress{start, 0, 0, 0, true}
                                  : entry_of(start, end, first + path.offset(), first + step->to);
    return hit_on_step(progress, BlockedPose(first + step->to), tip, *step, end - start,
                       candidates);
}

}  // namespace hitmask
