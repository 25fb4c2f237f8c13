// The hits of a move: the first on each obstacle along each axis.
#pragma once

#include <set>
#include <vector>

#include "movers/surroundings.hpp"

namespace hitmask {

class HitList {
  public:
    // Adds a hit for each new blocker of a step.
    void add(Surroundings& around, const Step& step, const Progress& progress, Vec heading,
             std::optional<Vec> normal = {});
    // Likewise, with each one's impact from impact_on(blocker).
    template <class ImpactOn>
    void add(const Blockers& blockers, const Step& step, const Progress& progress,
             ImpactOn impact_on) {
        for (const Obstacle* blocker : blockers) {
            if (is_new(*blocker, step))
                hits_.push_back({progress, impact_on(*blocker), blocker->owner});
        }
    }

    // Whatever it has already.
    void append(Hit&& hit) { hits_.push_back(std::move(hit)); }

    std::vector<Hit> take() { return std::move(hits_); }

  private:
    // False if the obstacle already has a hit along the step's axis.
    bool is_new(const Obstacle& obstacle, const Step& step);

    static constexpr std::size_t kFew = 8;

    std::vector<Hit> hits_;
    // An ordinary move allocates nothing for these, and a long slide stays quick.
    SmallList<std::uint64_t, kFew> first_seen_;
    std::set<std::uint64_t> later_seen_;
};

}  // namespace hitmask
