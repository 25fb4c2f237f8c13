#include "world/frozen_scene.hpp"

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

FrozenPiece::FrozenPiece(const Shape& shape) : lender_(shape.snapshot()) {
    lender_->pieces(lender_->box(), [&](const Piece& only) {
        assert(!only.tile);
        piece_ = only;
        return true;
    });
    single_mask_ = piece_.mask;
    origin_ = piece_.origin;
    changed(piece_.box);
}

FrozenScene::FrozenScene(const ObstacleSource& live, std::size_t queries) {
    assert(queries <= kMaxResults);
    live.obstacles(kEverywhere, [&](const Obstacle& obstacle) {
        obstacles_.push_back(obstacle);
        return false;
    });
    std::sort(obstacles_.begin(), obstacles_.end(),
              [](const Obstacle& a, const Obstacle& b) { return added_earlier(&a, &b); });
    pieces_.reserve(obstacles_.size());
    owners_.reserve(obstacles_.size());
    Boxes boxes;
    boxes.reserve(obstacles_.size());
    Coord budget = static_cast<Coord>(queries) * kPixelsPerQuery;
    InterruptCheck interrupt;
    for (Obstacle& obstacle : obstacles_) {
        const Shape& shape = *obstacle.shape;
        const Coord before = budget;
        if (const auto* terrain = dynamic_cast<const Terrain*>(&shape)) {
            obstacle.shape = terrains_.emplace_back(terrain->frozen()).get();
        } else {
            rasterize_within(budget, shape);
            obstacle.shape = &pieces_.emplace_back(shape);
        }
        obstacle.sprite = nullptr;
        obstacle.owner = &owners_.emplace_back(obstacle.owner);
        boxes.push_back(SmallBox::of(obstacle.shape->box()));
        interrupt.poll(128 + before - budget);
    }
    if (live.is_one_shape() && !obstacles_.empty()) {
        single_.emplace(obstacles_[0]);
    } else {
        tree_ = BoxTree(boxes);
    }
}

}  // namespace hitmask
