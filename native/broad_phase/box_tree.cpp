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
    struct Item {
        SmallBox box;
        std::uint32_t below;
    };
    std::vector<Item> level;
    level.reserve(boxes.size());
    for (const std::uint64_t key : morton_order(boxes))
        level.push_back({boxes[second_of(key)], second_of(key)});
    groups_.reserve(level.size() / (kFanOut - 1) + kMostLevels);
    while (level.size() > 1 || (groups_.empty() && !level.empty())) {
        constexpr SmallBox kNowhere{INT32_MAX, INT32_MAX, INT32_MIN, INT32_MIN};
        std::size_t made = 0;
        for (std::size_t first = 0; first < level.size(); first += kFanOut) {
            Group& group = groups_.emplace_back();
            SmallBox all = kNowhere;
            for (std::size_t i = 0; i < kFanOut; ++i) {
                const auto [box, below] =
                    first + i < level.size() ? level[first + i] : Item{kNowhere, 0};
                all = {std::min(all.left, group.left[i] = box.left),
                       std::min(all.top, group.top[i] = box.top),
                       std::max(all.right, group.right[i] = box.right),
                       std::max(all.bottom, group.bottom[i] = box.bottom)};
                group.below[i] = below;
            }
            level[made++] = {all, static_cast<std::uint32_t>(groups_.size() - 1)};
        }
        level.resize(made);
        if (!leaves_) leaves_ = made;
    }
}

}  // namespace hitmask
