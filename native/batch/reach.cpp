#include "batch/reach.hpp"

#include "base/interrupt.hpp"
#include "sweep/contour.hpp"
#include "sweep/step.hpp"

namespace hitmask {
namespace {

// A hit's normal is read from this much around it. Snapping can add two pixels.
Coord margin_of_hits() { return Contour::reach(Unit()) + Unit().stair() + 4; }

// A mover first takes its way out, may turn any way at a wall, and follows a contour ahead.
Coord margin_of_mover(const Box& box, double travel) {
    const Coord size = std::max(box.width(), box.height());
    // Turning shrinks a body's box to no less than two thirds of its length.
    const Unit unit(to_vec({size, size}) * 1.5);
    return 2 * size + ceil_coord(std::min(2 * travel, 4.0 * kWorldEdge)) +
           unit.times(Contour::kFurthestLook + 16);
}

Box window_along(const Box& box, Vec way, double from, double to) {
    return (box + floor_point(way * from)) | (box + floor_point(way * to));
}

// A length within which a subject that is inside has a free offset.
Coord bound_of_way_out(const Piece& subject, const Region& solids) {
    for (Coord length = 1;; length *= 2) {
        for (const Point way : {kUp, kLeft, kRight, kDown}) {
            if (!solids.overlaps(subject + way * length)) return length;
        }
    }
}

}  // namespace

Reach Reach::in_place(const Batch& batch) {
    return {batch.size(), false,
            [&batch](std::size_t row) { return Row{batch.piece(row), {}, 0}; }};
}

Reach Reach::of_rays(PairArray starts, PairArray ends, std::size_t count) {
    return {count, true, [=](std::size_t row) {
                const Vec start = starts.point(row), way = ends.point(row) - start;
                return Row{Piece::solid(Box::of(floor_point(start))), way, margin_of_hits()};
            }};
}

Reach Reach::of_sweeps(const Batch& batch, PairArray deltas, bool has_normals) {
    return {batch.size(), has_normals, [&batch, deltas](std::size_t row) {
                const Vec way = deltas.delta(row, batch.positions()[row]);
                return Row{batch.piece(row), way, margin_of_hits()};
            }};
}

Reach Reach::of_movers(const Batch& batch, PairArray velocities, const Motion& motion) {
    return {batch.size(), false, [&batch, velocities, motion](std::size_t row) {
                const Vec velocity = velocities.delta(row, batch.positions()[row], motion.dt);
                const double speed = velocity.length() + motion.gravity.length() * motion.dt;
                const double travel = motion.dt == 0 ? 0 : speed * motion.dt;
                return Row{batch.piece(row), {}, margin_of_mover(batch.box(row), travel)};
            }};
}

bool Reach::gather_at_once(const ObstacleSource& live, const Box& window, std::size_t most,
                           Found& found) const {
    return !live.obstacles(window, [&](const Obstacle& obstacle) {
        found.push_back(&obstacle);
        return found.size() > most;
    });
}

bool Reach::gather_by_rows(const ObstacleSource& live, std::size_t most, Found& found) const {
    constexpr double kNarrow = 128, kMostParts = 32;  // a slanted way is cut into parts
    InterruptCheck interrupt;
    for (std::size_t i = 0; i < rows_; ++i, interrupt.poll(4096)) {
        const auto [subject, way, margin] = row_(i);
        if (subject.box.empty()) continue;
        const double breadth = std::min(std::abs(way.x), std::abs(way.y));
        const double parts = std::clamp(std::ceil(breadth / kNarrow), 1.0, kMostParts);
        for (double part = 0; part < parts; ++part) {
            const Box window = window_along(subject.box, way, part / parts, (part + 1) / parts);
            if (!gather_at_once(live, window.grown(margin), most, found)) return false;
        }
    }
    return true;
}

bool Reach::gather_ways_out(const ObstacleSource& live, std::size_t most, Found& found) const {
    const SolidObstacles solids(live, OneWay::kEverything);
    InterruptCheck interrupt;
    for (std::size_t i = 0; i < rows_; ++i, interrupt.poll(4096)) {
        const Piece subject = row_(i).subject;
        if (subject.box.empty() || !solids.overlaps(subject)) continue;
        const Box window = subject.box.grown(bound_of_way_out(subject, solids) + 1);
        if (!gather_at_once(live, window, most, found)) return false;
    }
    return true;
}

// One window around all the rows suits a crowd, and one for each suits a few that lie far apart.
// The two are tried in turn with a growing budget, so it costs a few times the better at most.
bool Reach::gather_some(const ObstacleSource& live, Found& found) const {
    const std::size_t all = live.size();
    if (all <= 2 * rows_ + 16) return false;
    Box around;
    for (std::size_t i = 0; i < rows_; ++i) {
        const auto [subject, way, margin] = row_(i);
        if (!subject.box.empty())
            around = around | window_along(subject.box, way, 0, 1).grown(margin);
    }
    for (std::size_t most = 8 * rows_;; most *= 4) {
        if (gather_at_once(live, around, most, found)) break;
        found.clear();
        if (gather_by_rows(live, most, found)) break;
        found.clear();
    }
    return !has_normals_ || gather_ways_out(live, found.size() + 4 * all, found);
}

std::vector<Obstacle> Reach::gather(const ObstacleSource& live) const {
    Found found;
    if (!gather_some(live, found)) {
        found.clear();
        gather_at_once(live, kEverywhere, SIZE_MAX, found);
    }
    std::vector<Obstacle> obstacles;
    obstacles.reserve(found.size());
    for (const Obstacle* obstacle : found) obstacles.push_back(*obstacle);
    const auto earlier = [](const Obstacle& a, const Obstacle& b) { return a.order < b.order; };
    const auto same = [](const Obstacle& a, const Obstacle& b) { return a.order == b.order; };
    std::sort(obstacles.begin(), obstacles.end(), earlier);
    obstacles.erase(std::unique(obstacles.begin(), obstacles.end(), same), obstacles.end());
    return obstacles;
}

}  // namespace hitmask
