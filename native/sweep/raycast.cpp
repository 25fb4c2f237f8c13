#include "sweep/raycast.hpp"

#include "sweep/traversal.hpp"

namespace hitmask {
namespace {

// The borders between the last free pixel and the blocked one, on the axes where they differ.
Vec border_of(Vec start, const RayStop& stop) {
    const Point later{std::max(stop.free.x, stop.step.to.x), std::max(stop.free.y, stop.step.to.y)};
    return to_vec(floor_point(start) + later);
}

}  // namespace

Travel travel_of(Vec start, Vec end, const RayStop& stop) {
    if (stop.started_inside()) return {0, 0};
    const Vec line = end - start, border = border_of(start, stop);
    const bool across_x = stop.step.to.x != stop.free.x;
    const double gone = std::abs(across_x ? border.x - start.x : border.y - start.y);
    const double all = std::abs(across_x ? line.x : line.y);
    const double fraction = std::min(gone / all, 1.0);
    // Dividing first keeps a straight ray's distance exact, and a very short one from underflow.
    const double distance = std::min(gone, all) * Vec{line.x / all, line.y / all}.length();
    return {fraction, std::isfinite(distance) ? distance : fraction * line.length()};
}

Progress entry_of(Vec start, Vec end, const RayStop& stop) {
    if (stop.started_inside()) return {start, 0, 0, 0, true};
    const auto inside = [](double value, Coord pixel) {
        const auto low = static_cast<double>(pixel);
        return std::clamp(value, low, std::nextafter(low + 1, low));
    };
    const auto [fraction, distance] = travel_of(start, end, stop);
    const Vec entry = start + (end - start) * fraction, border = border_of(start, stop);
    const Point free = floor_point(start) + stop.free;
    const Vec position{inside(stop.step.to.x != stop.free.x ? border.x : entry.x, free.x),
                       inside(stop.step.to.y != stop.free.y ? border.y : entry.y, free.y)};
    return {position, 0, fraction, distance};
}

Hit ray_hit(Vec start, Vec end, const RayStop& stop, const ObstacleSource& source) {
    const Point first = floor_point(start), blocked = first + stop.step.to;
    CandidateCache candidates(source, OneWay::kEverything);
    candidates.fetch(Box::of(blocked));
    return hit_on_step(entry_of(start, end, stop), BlockedPose(blocked),
                       Piece::solid(Box::of(first)), stop.step, end - start, candidates);
}

std::optional<Hit> raycast(Vec start, Vec end, const ObstacleSource& source) {
    const std::optional<RayStop> stop = trace_ray(start, end, source);
    if (!stop) return std::nullopt;
    return ray_hit(start, end, *stop, source);
}

std::vector<Hit> raycast_all(Vec start, Vec end, const ObstacleSource& source) {
    const Path path = Path::between_points(start, end);
    std::vector<Hit> hits;
    InterruptCheck interrupt;
    for (const Obstacle* obstacle :
         obstacles_along(path, path.length(), Box::of(floor_point(start)), source)) {
        interrupt.poll(512);
        if (auto hit = raycast(start, end, SingleObstacle(*obstacle)))
            hits.push_back(std::move(*hit));
    }
    std::stable_sort(hits.begin(), hits.end(), [](const Hit& a, const Hit& b) {
        return a.progress.fraction < b.progress.fraction;
    });
    return hits;
}

}  // namespace hitmask
