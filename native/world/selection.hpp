// Questions about some layers of a world. Answers name obstacles by their owners.
#pragma once

#include <vector>

#include "movers/trip.hpp"
#include "world/layer.hpp"

namespace hitmask {

using Owners = std::vector<void*>;

// The members of some layers, less any that are ignored.
class Selection final : public ObstacleSource {
  public:
    void add(Layer& layer);
    void ignore(const void* owner);
    void ignore_as(const Selection& other);
    void see_bodies() { seen_ = Seen::kBodies; }
    bool has_layers() const { return !layers_.empty(); }

    bool obstacles(const Box& window, Visitor<Obstacle> visit) const override;
    std::size_t size() const override;

    // In the order of adding.
    Owners overlapping(const Shape& shape) const;
    // Two owners for each colliding pair: within this selection, or from it to another with no
    // layer in common. Nothing may be ignored. Throws LimitError.
    Owners pairs(const Selection* other) const;

  private:
    // Sorting a list costs about as much as scanning it this often, and most calls meet few shapes.
    static constexpr int kScans = 32;

    bool is_ignored(const void* owner) const;

    Seen seen_ = Seen::kFootprints;
    SmallList<Layer*, 8> layers_;
    SmallList<const void*, 4> ignored_;
    mutable int scans_left_ = 0;  // before `ignored_` is sorted
};

// The layers that a mover meets. What `solid` ignores, they all do.
struct MoverLayers {
    // Call it once, when they have been chosen.
    Scene scene();

    Selection solid, pushed, sensed;
};

}  // namespace hitmask
