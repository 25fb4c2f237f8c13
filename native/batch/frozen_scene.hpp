// Obstacles as they stood at one moment, which any number of threads may read at once.
//
// Live shapes will not do for that: a sprite rasterizes itself, terrain keeps its snapshot, and a
// layer rebuilds its tree. Here a query writes nothing, not even a reference count. So the
// snapshots of these shapes are borrowed, and no `Hit` or `Contact` may outlive its scene.
#pragma once

#include <vector>

#include "batch/reach.hpp"
#include "broad_phase/box_tree.hpp"
#include "sweep/obstacle.hpp"

namespace hitmask {

class FrozenScene {
  public:
    // Of the obstacles that are within reach.
    FrozenScene(const ObstacleSource& live, const Reach& reach);
    // Of a batch's sprites, in order. They have no owners.
    explicit FrozenScene(BatchPtr batch);
    FrozenScene(const FrozenScene&) = delete;
    FrozenScene& operator=(const FrozenScene&) = delete;

    // The obstacles, less one.
    class View final : public ObstacleSource {
      public:
        View(const FrozenScene& scene, std::size_t hidden) : scene_(scene), hidden_(hidden) {}

        bool obstacles(const Box& window, Visitor<Obstacle> visit) const override {
            if (scene_.size() == 1)
                return hidden_ != 0 && scene_.box_.meets(window) && visit(scene_.obstacles_[0]);
            return scene_.tree_.search(window, [&](std::uint32_t index) {
                return index != hidden_ && visit(scene_.obstacles_[index]);
            });
        }
        std::size_t size() const override { return scene_.size(); }
        bool is_one_shape() const override { return scene_.is_one_shape_; }

      private:
        const FrozenScene& scene_;
        const std::size_t hidden_;
    };

    View all() const { return {*this, SIZE_MAX}; }
    // A sprite never meets itself.
    View seen_by(const Batch& batch, std::size_t row) const {
        return {*this, &batch == batch_.get() ? row : SIZE_MAX};
    }

    std::size_t size() const { return obstacles_.size(); }
    // Around them all.
    const Box& box() const { return box_; }
    // The owners of the live obstacles, in the order of adding.
    const std::vector<void*>& owners() const { return owners_; }
    // The place in that list, from the `owner` of an obstacle of a view.
    std::uint32_t index_of(const void* owner) const {
        return static_cast<std::uint32_t>(static_cast<const Obstacle*>(owner) - obstacles_.data());
    }
    const Shape& shape(std::uint32_t index) const { return *obstacles_[index].shape; }

  private:
    void build_index();

    BatchPtr batch_;
    std::vector<ShapePtr> snapshots_;
    std::vector<BorrowedPiece> pieces_;  // of the two above
    std::vector<void*> owners_;
    std::vector<Obstacle> obstacles_;  // each is its own `owner`
    bool is_one_shape_ = false;
    Box box_;
    BoxTree tree_;
};

using ScenePtr = std::shared_ptr<const FrozenScene>;

}  // namespace hitmask
