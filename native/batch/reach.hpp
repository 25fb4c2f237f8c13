// Which obstacles an array call can depend on, so that in a large world it copies only those.
#pragma once

#include <functional>
#include <vector>

#include "batch/batch.hpp"
#include "movers/motion.hpp"
#include "sweep/obstacle.hpp"

namespace hitmask {

// It borrows what it is made from.
class Reach {
  public:
    Reach() = default;
    static Reach in_place(const Batch& batch);
    static Reach of_rays(PairArray starts, PairArray ends, std::size_t count);
    static Reach of_sweeps(const Batch& batch, PairArray deltas, bool has_normals);
    // Each moves by `motion`, with its own velocity.
    static Reach of_movers(const Batch& batch, PairArray velocities, const Motion& motion);

    std::size_t rows() const { return rows_; }
    // At least those within reach, in the order of adding. Throws invalid_argument and LimitError,
    // which name the row.
    std::vector<Obstacle> gather(const ObstacleSource& live) const;

  private:
    using Found = std::vector<const Obstacle*>;

    // A row reads what is within `margin` of its subject's box, as that travels along `way`.
    struct Row {
        Piece subject;
        Vec way;
        Coord margin;
    };

    Reach(std::size_t rows, bool has_normals, std::function<Row(std::size_t)> row)
        : rows_(rows), has_normals_(has_normals), row_(std::move(row)) {}

    // These are false if they would find more than `most`.
    bool gather_at_once(const ObstacleSource& live, const Box& window, std::size_t most,
                        Found& found) const;
    bool gather_by_rows(const ObstacleSource& live, std::size_t most, Found& found) const;
    bool gather_ways_out(const ObstacleSource& live, std::size_t most, Found& found) const;
    bool gather_some(const ObstacleSource& live, Found& found) const;

    std::size_t rows_ = 0;
    // If so, a row that starts inside reads as far as its shortest way out.
    bool has_normals_ = false;
    std::function<Row(std::size_t)> row_;
};

}  // namespace hitmask
