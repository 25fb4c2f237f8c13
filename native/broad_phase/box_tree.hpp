// Finds the boxes that meet a window, among many that stand still.
#pragma once

#include <vector>

#include "base/limits.hpp"

namespace hitmask {

using Boxes = std::vector<SmallBox>;

// A packed bounding volume hierarchy. The boxes are sorted in Morton order, and each level above
// them holds the box around a group of the level below, so the tree needs no pointers. It is never
// refitted, only built again.
class BoxTree {
  public:
    BoxTree() = default;
    explicit BoxTree(const Boxes& boxes);

    // Calls visit(index) for each. Stops if that returns true.
    template <class Visit>
    bool search(const Box& window, Visit visit) const {
        const Box inside = window & kEverywhere;
        if (groups_.empty() || inside.empty()) return false;
        const SmallBox small = SmallBox::exactly(inside);
        // Depth first, with a stack.
        std::uint32_t waiting[kFanOut * kMostLevels];
        std::size_t count = 0;
        for (const Group* group = &groups_.back();; group = &groups_[waiting[--count]]) {
            const bool is_leaf = group < &groups_[0] + leaves_;
            for (Word rest = group->meeting(small); rest; rest = without_first_pixel(rest)) {
                const std::uint32_t below = group->below[first_pixel(rest)];
                if (!is_leaf) {
                    waiting[count++] = below;
                } else if (visit(below)) {
                    return true;
                }
            }
            if (!count) return false;
        }
    }

  private:
    static constexpr int kFanOut = 16, kMostLevels = 8;

    // Each edge has an array, so that vectors test all the boxes at once.
    struct alignas(64) Group {
        // A bit for each box.
        Word meeting(const SmallBox& window) const {
            static constexpr std::uint32_t kBits[kFanOut] = {
                1, 2, 4, 8, 16, 32, 64, 128, 256, 512, 1024, 2048, 4096, 8192, 16384, 32768};
            std::uint32_t bits = 0;
            HITMASK_VECTOR_LOOP
            for (int i = 0; i < kFanOut; ++i) {
                const std::uint32_t meets = (left[i] < window.right) & (window.left < right[i]) &
                                            (top[i] < window.bottom) & (window.top < bottom[i]);
                bits |= (0 - meets) & kBits[i];
            }
            return bits;
        }

        std::int32_t left[kFanOut], top[kFanOut], right[kFanOut], bottom[kFanOut];
        std::uint32_t below[kFanOut];  // groups, or for a leaf the indices of the boxes
    };

    std::vector<Group> groups_;  // level by level, from the leaves up
    std::size_t leaves_ = 0;
};

}  // namespace hitmask
