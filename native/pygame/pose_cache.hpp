// Posed pictures, kept within a budget so that a pose which comes again is only blended.
//
// A pose is admitted the second time that it is seen, which a Bloom filter remembers, so few
// of the angles that never come again are kept. When the budget is spent, those that have not been
// drawn lately make room. If there are none, the rest are painted afresh each time.
#pragma once

#include <atomic>
#include <unordered_map>
#include <vector>

#include "batch/look.hpp"
#include "pygame/draw.hpp"

namespace hitmask {

// All that a posed picture depends on.
struct PoseKey {
    PoseKey(std::uint32_t which, const Pose& pose)
        : picture(which),
          flips(pose.flip_x * kFlipX + pose.flip_y * kFlipY),
          pivot_kind(pose.pivot_kind),
          pivot(pose.pivot),
          turn(cos_sin(pose.angle)),
          scale(pose.scale.x) {}

    bool operator==(const PoseKey& other) const {
        return picture == other.picture && flips == other.flips && turn == other.turn &&
               scale == other.scale && pivot_kind == other.pivot_kind && pivot == other.pivot;
    }
    std::uint64_t hash() const {
        return hashed(hashed(hashed(4 * picture + flips, scale + pivot.x), turn.x), turn.y);
    }

    std::uint32_t picture, flips;
    PivotKind pivot_kind;
    Vec pivot;
    Vec turn;  // so that whole turns make no difference
    double scale;
};

struct KeptPose {
    Point corner;  // from the snapped position
    OwnImage image;
    std::size_t bytes = 0;  // of the budget
    std::atomic<std::uint64_t> last_draw{0};
};

class PoseCache {
  public:
    static constexpr std::size_t kBudget = 64'000'000;

    // Call it before each draw. Until the next call, no pose moves or is dropped.
    void next_draw();
    // Null if it is not kept. Several threads may call this at once.
    const KeptPose* find(const PoseKey& key) {
        const auto found = poses_.find(key);
        if (found == poses_.end()) return nullptr;
        std::atomic<std::uint64_t>& last = found->second.last_draw;
        if (last.load(std::memory_order_relaxed) != draws_)
            last.store(draws_, std::memory_order_relaxed);
        return &found->second;
    }
    // A blank pose for the caller to paint, within a box of that size; or null.
    KeptPose* admit(const PoseKey& key, const Box& box);
    void clear() { *this = {}; }

    std::size_t bytes_used() const { return bytes_; }

  private:
    struct Hash {
        std::size_t operator()(const PoseKey& key) const {
            return static_cast<std::size_t>(key.hash() >> 32);
        }
    };

    bool was_seen(const PoseKey& key);

    std::unordered_map<PoseKey, KeptPose, Hash> poses_;
    std::vector<bool> seen_;
    std::size_t sightings_ = 0, bytes_ = 0;
    std::uint64_t draws_ = 0, last_sweep_ = 0;
    bool is_full_ = false;
};

}  // namespace hitmask
