// Many sprites as arrays.
#pragma once

#include <vector>

#include "broad_phase/sweep_and_prune.hpp"
#include "shape/sprite.hpp"
#include "world/pair_array.hpp"

namespace hitmask {

// Never changes once it is made, so any number of threads may use it.
class Batch {
  public:
    // `positions` holds an x and a y for each of `size` sprites. The last three may be null.
    // Each value is read once. Throws invalid_argument and LimitError, which name the row.
    Batch(std::vector<MaskPtr> masks, const Pose& pose, Snap snap, std::size_t size,
          const double* positions, const std::int64_t* index, const double* angles,
          const double* scales);

    std::size_t size() const { return proxies_.size(); }
    Span<const Vec> positions() const { return positions_; }
    Span<const std::uint32_t> index() const { return index_; }
    const std::vector<double>& angles() const { return angles_; }
    const std::vector<double>& scales() const { return scales_; }

    // Around one sprite's pixels.
    Box box(std::size_t index) const { return proxies_[index].box.wide(); }
    // Gives a sprite of the caller's the mask, pose and position of one of these.
    void load(std::size_t index, Sprite& sprite) const;

    // Within this batch if `other` is null.
    Keys pairs(const Batch* other) const;
    std::vector<std::uint32_t> overlapping(const Shape& shape) const;
    // Writes a fraction for each sprite.
    void sweep(const Shape& shape, PairArray deltas, double* fractions) const;

  private:
    bool is_posed(std::size_t index) const;
    Pose pose_of(std::size_t index) const;
    Proxy posed_proxy(std::size_t index, Vec turn, Sampler* room) const;
    Piece piece(std::size_t index) const { return proxies_[index].pixels.piece(box(index)); }

    std::vector<MaskPtr> masks_;
    Pose pose_;
    Snap snap_;
    // One allocation holds the next three arrays, and the samplers. malloc reuses it from frame to
    // frame, but would return smaller ones to the system, at a page fault for every hundred
    // sprites.
    std::unique_ptr<std::byte[]> block_;
    Proxies proxies_;
    Span<const Vec> positions_;
    Span<const std::uint32_t> index_;
    std::vector<double> angles_, scales_;  // empty if none were given
};

}  // namespace hitmask
