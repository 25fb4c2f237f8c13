// Finds what has changed in some layers since the last look. The layers do not know of it, so it
// costs them nothing: it compares their revision numbers, and each terrain with a snapshot.
#pragma once

#include <vector>

#include "terrain/terrain.hpp"
#include "world/layer.hpp"

namespace hitmask {

class Watch {
  public:
    // It sees the bodies that meet a window, except one-way shapes and that of one owner.
    Watch(const std::vector<Layer*>& layers, const Box& window, const void* ignored);

    // Reports boxes around all that has changed. If that throws, they are reported again.
    void look(Visitor<Box> report);

  private:
    struct Sighting {
        std::uint64_t order;
        Box box;
        std::shared_ptr<const Terrain> terrain;  // if it is one
    };
    struct Watched {
        Layer* layer;
        std::uint64_t revision = 0;
        std::vector<Sighting> sightings;  // in the order of adding
    };

    void look_at(Watched& watched, Visitor<Box> report) const;
    std::optional<Sighting> sight(const Slot& slot) const;

    std::vector<Watched> watched_;
    const Box window_;
    const void* const ignored_;
};

}  // namespace hitmask
