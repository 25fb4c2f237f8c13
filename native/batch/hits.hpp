// The first hits of many rays or sweeps. A row keeps only where it stopped, and each column is
// worked out from that when it is asked for.
#pragma once

#include "batch/frozen_scene.hpp"
#include "batch/rows.hpp"
#include "sweep/raycast.hpp"

namespace hitmask {

enum class HitColumn {
    kHit,            // bool
    kFraction,       // double
    kDistance,       // double
    kPosition,       // Vec
    kPoint,          // Point
    kNormal,         // Vec
    kStartedInside,  // bool
    kOther,          // int64_t: the place in the scene, or -1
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
    const FrozenScene& scene() const { return *scene_; }

    // A step, from an offset next to it.
    struct PackedStep {
        static PackedStep of(const Step& step, Point near) {
            const Point from = step.from - near, to = step.to - near;
            assert(from.length_squared() <= 2 && to.length_squared() <= 2);
            const auto unit = [](Coord value) { return static_cast<std::int8_t>(value); };
            return {unit(from.x), unit(from.y), unit(to.x), unit(to.y)};
        }
        Step from(Point near) const {
            return {near + Point{from_x, from_y}, near + Point{to_x, to_y}};
        }

        std::int8_t from_x, from_y, to_x, to_y;
    };

  private:
    virtual Outcome outcome(std::size_t row) const = 0;
    virtual Vec position(std::size_t row) const = 0;
    // These take a row that is no miss.
    virtual Travel travel(std::size_t row) const = 0;
    virtual Hit hit(std::size_t row, StandIns& sprites) const = 0;
    virtual Point point(std::size_t row, StandIns& sprites) const = 0;
    virtual void* other(std::size_t row, StandIns& sprites) const = 0;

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
HitsPtr sweep_batch(ScenePtr scene, BatchPtr batch, PairArray deltas);
// Only the column of fractions.
void sweep_fractions(const FrozenScene& scene, const Batch& batch, PairArray deltas,
                     double* fractions);

}  // namespace hitmask
