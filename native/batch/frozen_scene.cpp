#include "batch/frozen_scene.hpp"

#include "base/interrupt.hpp"
#include "shape/sprite.hpp"
#include "terrain/terrain.hpp"

namespace hitmask {
namespace {

// A query makes several sampled tests, and each costs as much as rasterizing some 128 pixels.
constexpr Coord kPixelsPerQuery = 1024;

// Rasterizes a sprite, which then keeps its footprint, if a budget of pixels allows.
void rasterize_within(Coord& budget, const Shape& shape) {
    if (shape.single_mask()) return;
    const auto* const sprite = dynamic_cast<const Sprite*>(&shape);
    if (!sprite || sprite->frame().area() > budget) return;
    budget -= sprite->frame().area();
    sprite->rasterize();
}

}  // namespace

FrozenScene::FrozenScene(const ObstacleSource& live, const Reach& reach)
    : obstacles_(reach.gather(live)), is_one_shape_(live.is_one_shape()) {
    snapshots_.reserve(size());
    pieces_.reserve(size());
    owners_.reserve(size());
    Coord budget = static_cast<Coord>(reach.rows()) * kPixelsPerQuery;
    InterruptCheck interrupt;
    for (Obstacle& obstacle : obstacles_) {
        const Shape& shape = *obstacle.shape;
        const Coord before = budget;
        if (const auto* terrain = dynamic_cast<const Terrain*>(&shape)) {
            obstacle.shape = snapshots_.emplace_back(terrain->frozen()).get();
        } else {
            rasterize_within(budget, shape);
            const Shape& lender = *snapshots_.emplace_back(shape.snapshot());
            obstacle.shape = &pieces_.emplace_back(lender.only_piece());
        }
        obstacle.sprite = nullptr;
        owners_.push_back(obstacle.owner);
        interrupt.poll(128 + before - budget);
    }
    build_index();
}

FrozenScene::FrozenScene(BatchPtr batch) : batch_(std::move(batch)) {
    pieces_.reserve(batch_->size());
    obstacles_.reserve(batch_->size());
    for (std::size_t row = 0; row < batch_->size(); ++row)
        obstacles_.push_back({&pieces_.emplace_back(batch_->piece(row)), nullptr, row + 1});
    build_index();
}

void FrozenScene::build_index() {
    Boxes boxes;
    boxes.reserve(size());
    for (Obstacle& obstacle : obstacles_) {
        obstacle.owner = &obstacle;
        boxes.push_back(SmallBox::of(obstacle.shape->box()));
        box_ = box_ | obstacle.shape->box();
    }
    if (size() > 1) tree_ = BoxTree(boxes);
}

}  // namespace hitmask
