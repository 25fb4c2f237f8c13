// Notes the shapes that a moving sprite's footprint touches, in the order met.
#pragma once

#include <set>
#include <vector>

#include "sweep/obstacle.hpp"
#include "sweep/path.hpp"

namespace hitmask {

class Sensor {
  public:
    explicit Sensor(const ObstacleSource& source) : source_(source) {}

    // The figure lies at the path's first pixel, and goes on from its place up to `last` steps.
    void along(const Piece& figure, const Path& path, Coord last);
    void at(const Piece& figure) { along(figure, Path::between_centers({}), 0); }

    // Their owners.
    std::vector<void*> take() { return std::move(owners_); }

  private:
    const ObstacleSource& source_;
    std::set<const Obstacle*> known_;
    std::vector<void*> owners_;
};

}  // namespace hitmask
