// Obstacles as they stood at one moment, which any number of threads may read at once.
//
// Live shapes will not do for that: a sprite rasterizes itself, terrain keeps its snapshot, and a
// layer rebuilds its tree. Here a query writes nothing, not even a reference count. So the
// snapshots of these shapes are borrowed, and no `Hit` or `Contact` may outlive its scene.
#pragma once

#include <optional>
#include <vector>

#include "broad_phase/box_tree.hpp"
#include "sweep/obstacle.hpp"

namespace hitmask {

// A sprite or solid box that stays one piece: if that is a sampler, it is never rasterized.
class FrozenPiece final : public Shape {
  public:
    explicit FrozenPiece(const Shape& shape);

    bool pieces(const Box& window, Visitor<Piece> visit) const override {
        return box().meets(window) && visit(piece_);
    }
    ShapePtr snapshot() const override { return borrowed(*this); }

  private:
    ShapePtr lender_;  // of the piece's pixels
    Piece piece_;
};

class FrozenScene final : private ObstacleSource {
  public:
    // About `queries` will be made, which decides how many turned sprites are worth rasterizing.
    FrozenScene(const ObstacleSource& live, std::size_t queries);
    FrozenScene(const FrozenScene&) = delete;
    FrozenScene& operator=(const FrozenScene&) = delete;

    // The scene of one shape is a `SingleObstacle`.
    const ObstacleSource& source() const {
        if (single_) return *single_;
        return *this;
    }
    // The owners of the live obstacles, in the order of adding.
    const std::vector<void*>& owners() const { return owners_; }
    // The place in that list, from the `owner` of an obstacle of `source()`.
    std::uint32_t index_of(const void* owner) const {
        return static_cast<std::uint32_t>(static_cast<void* const*>(owner) - owners_.data());
    }
    const Shape& shape(std::uint32_t index) const { return *obstacles_[index].shape; }

  private:
    bool obstacles(const Box& window, Visitor<Obstacle> visit) const override {
        return tree_.search(window, [&](std::uint32_t index) { return visit(obstacles_[index]); });
    }

    std::vector<FrozenPiece> pieces_;
    std::vector<ShapePtr> terrains_;
    std::vector<void*> owners_;
    std::vector<Obstacle> obstacles_;  // these point into the three above
    std::optional<SingleObstacle> single_;
    BoxTree tree_;
};

using ScenePtr = std::shared_ptr<const FrozenScene>;

}  // namespace hitmask
