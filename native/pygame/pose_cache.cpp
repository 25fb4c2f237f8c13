#include "pygame/pose_cache.hpp"

namespace hitmask {
namespace {

constexpr int kSeenBits = 21;
// The filter is cleared after so many, when about one new pose in 70 seems to have been seen.
constexpr std::size_t kMostSightings = 1 << 17;
constexpr std::size_t kBytesPerPose = 256;  // beside its pixels: the map's and malloc's
constexpr std::uint64_t kLately = 32;       // draws

}  // namespace

void PoseCache::next_draw() {
    ++draws_;
    if (!is_full_ || draws_ < last_sweep_ + kLately) return;
    for (auto pose = poses_.begin(); pose != poses_.end();) {
        const bool stale = pose->second.last_draw + kLately < draws_;
        if (stale) bytes_ -= pose->second.bytes;
        pose = stale ? poses_.erase(pose) : std::next(pose);
    }
    last_sweep_ = draws_;
    is_full_ = false;
}

bool PoseCache::was_seen(const PoseKey& key) {
    constexpr std::size_t kSize = std::size_t{1} << kSeenBits;
    if (seen_.empty()) bytes_ += kSize / 8;
    if (sightings_ % kMostSightings == 0) {
        seen_.assign(kSize, false);
        sightings_ = 1;
    }
    const std::uint64_t hash = key.hash() >> (64 - 2 * kSeenBits);
    const auto first = static_cast<std::size_t>(hash / kSize),
               second = static_cast<std::size_t>(hash % kSize);
    if (seen_[first] && seen_[second]) return true;
    seen_[first] = seen_[second] = true;
    ++sightings_;
    return false;
}

KeptPose* PoseCache::admit(const PoseKey& key, const Box& box) {
    if (box.area() > Coord{kBudget / 16 / kPixelBytes} || !was_seen(key)) return nullptr;
    const std::size_t bytes = OwnImage::bytes_for(box.width(), box.height()) + kBytesPerPose;
    if (bytes_ + bytes > kBudget) {
        is_full_ = true;
        return nullptr;
    }
    KeptPose& pose = poses_[key];
    pose.last_draw = draws_;
    bytes_ += pose.bytes = bytes;
    return &pose;
}

}  // namespace hitmask
