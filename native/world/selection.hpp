// Questions about some layers of a world. Answers name obstacles by their owners.
#pragma once

#include <vector>

#include "world/layer.hpp"

namespace hitmask {

using Owners = std::vector<void*>;

// The members of some layers, less any that are ignored.
class Selection final : public ObstacleSource {
  public:
    void add(Layer& layer);
    void ignore(const void* owner);

    bool obstacles(const Box& window, Visitor<Obstacle> visit) const override;

    // In the order of adding.
    Owners overlapping(const Shape& shape) const;
    // Two owners for each colliding pair: within this selection, or from it to another with no
    // layer in common. Nothing may be ignored. Throws LimitError.
    Owners pairs(const Selection* other) const;

  private:
    SmallList<Layer*, 8> layers_;
    SmallList<const void*, 4> ignored_;
    mutable bool sorted_ = true;  // the first search sorts `ignored_`
};

}  // namespace hitmask
