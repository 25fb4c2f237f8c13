// What a moving thing can run into: one shape, or some layers of a world.
#pragma once

#include "base/small_list.hpp"
#include "shape/sprite.hpp"

namespace hitmask {

struct Obstacle {
    const Shape* shape = nullptr;
    void* owner = nullptr;    // the binding's object for it
    std::uint64_t order = 0;  // of adding, from 1
    bool one_way = false;
    Sprite* sprite = nullptr;  // whose footprint or body `shape` is, if it can be moved
};

inline bool added_earlier(const Obstacle* a, const Obstacle* b) { return a->order < b->order; }
struct AddedEarlier {
    bool operator()(const Obstacle* a, const Obstacle* b) const { return added_earlier(a, b); }
};

// The obstacles that block one step, each once, in the order of adding.
using Blockers = SmallList<const Obstacle*, 8>;

class ObstacleSource {
  public:
    virtual ~ObstacleSource() = default;
    // Visits the obstacles whose boxes meet the window, in any order. Calls must not be nested.
    virtual bool obstacles(const Box& window, Visitor<Obstacle> visit) const = 0;

    // About how many there are, or zero if that is not known.
    virtual std::size_t size() const { return 0; }
    virtual bool is_one_shape() const { return false; }

    bool may_touch(const Box& window) const {
        return obstacles(window, [&](const Obstacle& one) { return one.shape->may_touch(window); });
    }
};

class SingleObstacle final : public ObstacleSource {
  public:
    SingleObstacle() = default;
    explicit SingleObstacle(const Obstacle& obstacle) : obstacle_(obstacle) {}
    SingleObstacle(const Shape& shape, void* owner) : obstacle_{&shape, owner} {}

    bool obstacles(const Box& window, Visitor<Obstacle> visit) const override {
        return obstacle_.shape->box().meets(window) && visit(obstacle_);
    }
    bool is_one_shape() const override { return true; }

  private:
    Obstacle obstacle_;
};

// What a one-way obstacle blocks.
enum class OneWay {
    kEverything,  // as any other does
    kTopEdges,    // what one_way.hpp says
};

inline bool is_solid(const Obstacle& obstacle, OneWay rule) {
    return !obstacle.one_way || rule == OneWay::kEverything;
}

// The union of the obstacles that block from every side.
class SolidObstacles final : public Region {
  public:
    SolidObstacles(const ObstacleSource& source, OneWay rule) : source_(source), rule_(rule) {}

    bool pieces(const Box& window, Visitor<Piece> visit) const override {
        return source_.obstacles(window, [&](const Obstacle& obstacle) {
            return is_solid(obstacle, rule_) && obstacle.shape->pieces(window, visit);
        });
    }

  private:
    const ObstacleSource& source_;
    OneWay rule_;
};

}  // namespace hitmask
