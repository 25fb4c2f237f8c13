#include "movers/hit_list.hpp"

namespace hitmask {

void HitList::add(Surroundings& around, const Step& step, const Progress& progress, Vec heading,
                  std::optional<Vec> normal) {
    const Blockers blockers = around.blockers(step);
    add(blockers, step, progress, [&](const Obstacle& blocker) {
        return around.impact_on(&blocker, blockers, step, heading, normal);
    });
}

bool HitList::is_new(const Obstacle& obstacle, const Step& step) {
    const std::uint64_t key = 2 * obstacle.order + (step.to.y == step.from.y);
    if (first_seen_.contains(key)) return false;
    if (first_seen_.size() == kFew) return later_seen_.insert(key).second;
    first_seen_.push_back(key);
    return true;
}

}  // namespace hitmask
