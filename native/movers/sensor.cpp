#include "movers/sensor.hpp"

#include "sweep/traversal.hpp"

namespace hitmask {

void Sensor::along(const Piece& figure, const Path& path, Coord last) {
    std::vector<std::pair<Coord, const Obstacle*>> met;  // each after so many steps
    InterruptCheck interrupt;
    for (const Obstacle* obstacle : obstacles_along(path, last, figure.box, source_)) {
        interrupt.poll(256);
        if (known_.count(obstacle)) continue;
        const SingleObstacle alone(*obstacle);
        CandidateCache candidates(alone, OneWay::kEverything);
        Path ahead = path;
        if (obstacle->shape->overlaps(figure + path.offset())) {
            met.emplace_back(-1, obstacle);
        } else if (traverse(figure, ahead, last, candidates)) {
            met.emplace_back(ahead.taken(), obstacle);
        }
    }
    std::stable_sort(met.begin(), met.end(),
                     [](const auto& a, const auto& b) { return a.first < b.first; });
    for (const auto& [steps, obstacle] : met) {
        known_.insert(obstacle);
        owners_.push_back(obstacle->owner);
    }
}

}  // namespace hitmask
