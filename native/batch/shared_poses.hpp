// The poses that many sprites of a batch share, as the flips of a walk cycle do, or whole degrees.
// Each is rasterized once, so that those sprites are tested as quickly as upright ones. The pixels
// are the same either way.
#pragma once

#include <vector>

#include "batch/look.hpp"
#include "broad_phase/proxy.hpp"

namespace hitmask {

struct SharedPose {
    Proxy proxy;  // from the snapped position
    MaskPtr footprint;
};

class SharedPoses {
  public:
    // Rows that are not valid are passed over. `pose` gives the pivot.
    SharedPoses(const std::vector<MaskPtr>& masks, const Pose& pose, const BatchColumns& given);

    // Null if it is not shared.
    const SharedPose* find(const Look& look) const {
        const std::uint16_t number = slots_.empty() ? 0 : slots_[slot_of(look)];
        const SharedPose* const shared = number ? &entries_[number - 1].shared : nullptr;
        return shared && shared->footprint ? shared : nullptr;
    }

  private:
    struct Entry {
        Look look;
        Coord uses;
        SharedPose shared;
    };

    // The slot that has the look, or else the empty one where it belongs: linear probing.
    std::size_t slot_of(const Look& look) const {
        auto slot = static_cast<std::size_t>(look.hash() >> shift_);
        while (slots_[slot] && !(entries_[slots_[slot] - 1].look == look))
            slot = (slot + 1) & (slots_.size() - 1);
        return slot;
    }
    void count(const BatchColumns& given, std::size_t masks);

    std::vector<Entry> entries_;
    std::vector<std::uint16_t> slots_;  // one more than a place in `entries_`, or zero
    int shift_ = 0;
};

}  // namespace hitmask
