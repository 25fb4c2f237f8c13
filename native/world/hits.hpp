// The first hits of many rays or sweeps. A row keeps only where it stopped, and each column is
// worked out from that when it is asked for.
#pragma once

#include "sweep/raycast.hpp"
#include "world/frozen_scene.hpp"
#include "world/rows.hpp"

namespace hitmask {

enum class HitColumn {
    kHit,            // bool
    kFraction,       // double
    kDistance,       // double
    kPosition,       // Vec
    kPoint,          // Point
    kNormal,         // Vec
    kStartedInside,  // bool
    kOther,          // int64_t: the place among the scene's owners, or -1
};

// Never changes once it is made, so any number of threads may use it.
class Hits {
  public:
    virtual ~Hits() = default;

    // `out` has room for a value of the column's type for each row.
    void write(HitColumn column, void* out) const;

  protected:
    enum class Outcome : std::uint8_t { kMiss, kBlocked, kInside };

    Hits(ScenePtr scene, std::size_t size) : scene_(std::move(scene)), size_(size) {}
    const ObstacleSource& source() const { return scene_->source(); }

  private:
    virtual Outcome outcome(std::size_t row) const = 0;
    virtual Vec position(std::size_t row) const = 0;
    // These take a row that is no miss.
    virtual Travel travel(std::size_t row) const = 0;
    virtual Hit hit(std::size_t row, StandIns& sprites) const = 0;
    virtual Point point(std::size_t row, StandIns& sprites) const {
        return hit(row, sprites).impact.point();
    }

    template <class Value, class Read>
    void write_all(void* out, Read read) const;
    template <class Value, class Find>
    void write_found(void* out, Value miss, Find find) const;

    ScenePtr scene_;
    std::size_t size_;
};

using HitsPtr = std::shared_ptr<const Hits>;

// These throw invalid_argument and LimitError, which name the row.
HitsPtr cast_rays(ScenePtr scene, PairArray starts, PairArray ends, std::size_t count);
HitsPtr sweep_batch(ScenePtr scene, std::shared_ptr<const Batch> batch, PairArray deltas);

}  // namespace hitmask
