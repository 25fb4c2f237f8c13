#include "batch/shared_poses.hpp"

#include "base/parallel.hpp"
#include "base/radix_sort.hpp"
#include "shape/sprite.hpp"

namespace hitmask {
namespace {

// A sprite gains about as much from a footprint as it costs to rasterize so many pixels.
constexpr double kPixelsPerUse = 128;
constexpr Coord kUsesForAny = 3;          // which repay its allocation
constexpr std::size_t kMostLooks = 4096;  // the count ends at so many
constexpr std::size_t kLooksPerThread = 256;

SharedPose pose_within(double pixels, const MaskPtr& mask, const Pose& pose, Sprite& sprite) {
    try {
        sprite.set_mask_and_pose(mask, pose);
    } catch (const LimitError&) {
        return {};  // the batch names the row
    }
    if (static_cast<double>(sprite.frame().area()) > pixels) return {};
    const auto [footprint, corner] = sprite.footprint();
    return {Proxy::of(*footprint, corner), footprint};
}

}  // namespace

SharedPoses::SharedPoses(const std::vector<MaskPtr>& masks, const Pose& pose,
                         const BatchColumns& given) {
    if (!given.has_poses()) return;
    count(given, masks.size());
    std::vector<Entry*> common;
    for (Entry& entry : entries_) {
        if (entry.uses > kUsesForAny) common.push_back(&entry);
    }
    parallel_for(common.size(), kLooksPerThread, [&](std::size_t begin, std::size_t end) {
        Sprite sprite;
        for (std::size_t i = begin; i < end; ++i) {
            auto& [look, uses, shared] = *common[i];
            shared = pose_within(static_cast<double>(uses - kUsesForAny) * kPixelsPerUse,
                                 masks[look.mask], look.applied_to(pose), sprite);
        }
    });
    const auto is_made = [](const Entry* entry) { return entry->shared.footprint != nullptr; };
    if (std::none_of(common.begin(), common.end(), is_made)) {
        slots_ = {};
        entries_ = std::vector<Entry>();
    }
}

void SharedPoses::count(const BatchColumns& given, std::size_t masks) {
    const std::size_t most = std::min(given.size / 4, kMostLooks);
    if (!most) return;
    const int bits = bit_length(2 * most) + 1;
    shift_ = 64 - bits;
    slots_.resize(std::size_t{1} << bits);
    entries_.reserve(most);
    for (std::size_t row = 0; row < given.size; ++row) {
        const Look look = given.look(row);
        if (!look.is_posed()) continue;
        if (!look.is_valid(masks)) return;
        std::uint16_t& number = slots_[slot_of(look)];
        if (!number) {
            if (entries_.size() == most) return;
            entries_.push_back({look, 0, {}});
            number = static_cast<std::uint16_t>(entries_.size());
        }
        ++entries_[number - 1].uses;
    }
}

}  // namespace hitmask
