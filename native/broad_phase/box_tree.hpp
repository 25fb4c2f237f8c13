// Finds the boxes that meet a window, among many that stand still.
#pragma once

#include <vector>

#include "base/geometry.hpp"
#include "base/visitor.hpp"

namespace hitmask {

using Boxes = std::vector<SmallBox>;

// A packed bounding volume hierarchy. The boxes are sorted in Morton order, and each level above
// them holds the box around eight of the level below, so the tree needs no pointers. It is never
// refitted, only built again.
class BoxTree {
  public:
    BoxTree() = default;
    explicit BoxTree(const Boxes& boxes);

    // Visits the index of each.
    bool search(const Box& window, Visitor<std::uint32_t> visit) const {
        return !levels_.empty() && search(levels_.size() - 1, 0, window, visit);
    }

  private:
    static constexpr std::size_t kFanOut = 8;

    bool search(std::size_t level, std::size_t group, const Box& window,
                Visitor<std::uint32_t> visit) const;

    std::vector<Boxes> levels_;
    std::vector<std::uint32_t> indices_;  // of the boxes on the lowest level
};

}  // namespace hitmask
