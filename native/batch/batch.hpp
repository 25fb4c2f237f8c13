// Many sprites as arrays.
#pragma once

#include <vector>

#include "batch/pair_array.hpp"
#include "batch/shared_poses.hpp"
#include "broad_phase/sweep_and_prune.hpp"
#include "shape/sprite.hpp"

namespace hitmask {

// Never changes once it is made, so any number of threads may use it.
class Batch {
  public:
    // `pose` gives the pivot. Throws invalid_argument and LimitError, which name the row.
    Batch(std::vector<MaskPtr> masks, const Pose& pose, Snap snap, const BatchColumns& given);

    std::size_t size() const { return proxies_.size(); }
    const std::vector<MaskPtr>& masks() const { return masks_; }
    Snap snap() const { return snap_; }
    Span<const Vec> positions() const { return positions_; }
    Span<const std::uint32_t> index() const { return index_; }
    // These are empty if none were given.
    Span<const double> angles() const { return angles_; }
    Span<const double> scales() const { return scales_; }
    Span<const std::uint8_t> flips() const { return flips_; }

    // The rest is about one sprite.
    Look look(std::size_t row) const {
        return {index_[row], flips_.size() ? flips_[row] : 0u, angles_.size() ? angles_[row] : 0,
                scales_.size() ? scales_[row] : 1};
    }
    Pose pose(std::size_t row) const { return look(row).applied_to(pose_); }
    Point anchor(std::size_t row) const { return snap_point(positions_[row], snap_); }
    // Around its pixels.
    Box box(std::size_t row) const { return proxies_[row].box.wide(); }
    Piece piece(std::size_t row) const { return proxies_[row].pixels.piece(box(row)); }
    // Gives a sprite of the caller's its mask, pose and position.
    void load(std::size_t row, Sprite& sprite) const;

    Proxies proxies() const { return proxies_; }
    // Within this batch if `other` is null.
    Keys pairs(const Batch* other) const;

  private:
    class Turntables;

    void allocate(const BatchColumns& given);
    void copy_rows(const BatchColumns& given, std::size_t begin, std::size_t end);
    void place_rows(const std::vector<Proxy>& upright, Turntables& turntables, std::size_t begin,
                    std::size_t end);

    std::vector<MaskPtr> masks_;
    Pose pose_;
    Snap snap_;
    SharedPoses shared_;
    // One allocation holds all the arrays. malloc reuses it from frame to frame, but would return
    // smaller ones to the system, at a page fault for every hundred sprites.
    std::unique_ptr<std::byte[]> block_;
    Span<Sampler> samplers_;
    Span<Vec> positions_;
    Span<double> angles_, scales_;
    Span<Proxy> proxies_;
    Span<std::uint32_t> index_;
    Span<std::uint8_t> flips_;
};

using BatchPtr = std::shared_ptr<const Batch>;

}  // namespace hitmask
