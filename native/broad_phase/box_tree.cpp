#include "broad_phase/box_tree.hpp"

#include "base/radix_sort.hpp"

namespace hitmask {
namespace {

// Puts a zero before each of 16 bits. Two of these, interleaved, are a Morton code.
std::uint32_t spread_bits(Coord value) {
    auto bits = static_cast<std::uint32_t>(value & 0xFFFF);
    bits = (bits | bits << 8) & 0x00FF00FF;
    bits = (bits | bits << 4) & 0x0F0F0F0F;
    bits = (bits | bits << 2) & 0x33333333;
    return (bits | bits << 1) & 0x55555555;
}

// The boxes that are not empty, in Morton order, as pairs whose second is the index.
Keys morton_order(const Boxes& boxes) {
    Keys order, spare;
    Box all;
    for (std::uint32_t index = 0; index < boxes.size(); ++index) {
        if (boxes[index].wide().empty()) continue;
        order.push_back(index);
        all = all | Box::of(boxes[index].wide().middle());
    }
    // The lowest three bits of a coordinate hardly matter. The rest are sorted 16 at a time.
    const int bits = bit_length(static_cast<std::uint64_t>(std::max(all.width(), all.height())));
    for (int low = 3; low < bits; low += 16) {
        for (std::uint64_t& key : order) {
            const Point at = boxes[second_of(key)].wide().middle() - all.corner();
            key =
                pack_pair(spread_bits(at.x >> low) | spread_bits(at.y >> low) << 1, second_of(key));
        }
        radix_sort(order, 32, 2 * std::min(bits - low, 16), spare);
    }
    return order;
}

}  // namespace

BoxTree::BoxTree(const Boxes& boxes) {
    Boxes level;
    for (const std::uint64_t key : morton_order(boxes)) {
        indices_.push_back(second_of(key));
        level.push_back(boxes[second_of(key)]);
    }
    levels_.push_back(std::move(level));
    while (levels_.back().size() > kFanOut) {
        const Boxes& below = levels_.back();
        Boxes above((below.size() + kFanOut - 1) / kFanOut);
        for (std::size_t i = 0; i < below.size(); ++i) {
            above[i / kFanOut] = SmallBox::of(above[i / kFanOut].wide() | below[i].wide());
        }
        levels_.push_back(std::move(above));
    }
}

bool BoxTree::search(std::size_t level, std::size_t group, const Box& window,
                     Visitor<std::uint32_t> visit) const {
    const Boxes& boxes = levels_[level];
    const std::size_t end = std::min((group + 1) * kFanOut, boxes.size());
    for (std::size_t i = group * kFanOut; i < end; ++i) {
        if (!boxes[i].wide().meets(window)) continue;
        if (level ? search(level - 1, i, window, visit) : visit(indices_[i])) return true;
    }
    return false;
}

}  // namespace hitmask
