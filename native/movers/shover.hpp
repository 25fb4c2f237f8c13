// Moves sprites that are in something's way, or that stand on it, a step at a time: what `carry`
// and `push` share. Unless keep() is called, they all go back when it is destroyed.
#pragma once

#include <map>
#include <set>
#include <vector>

#include "base/interrupt.hpp"
#include "sweep/obstacle.hpp"

namespace hitmask {

using Members = std::set<const Obstacle*, AddedEarlier>;

// A source without the members for which `left_out` is true, and with `extra` if that is set.
template <class LeftOut>
class SceneWithout final : public ObstacleSource {
  public:
    SceneWithout(const ObstacleSource& source, LeftOut left_out, const Obstacle* extra = nullptr)
        : source_(source), left_out_(left_out), extra_(extra) {}

    bool obstacles(const Box& window, Visitor<Obstacle> visit) const override {
        if (extra_ && extra_->shape->box().meets(window) && visit(*extra_)) return true;
        return source_.obstacles(window, [&](const Obstacle& one) {
            const bool is_extra = extra_ && one.shape == extra_->shape;
            return !is_extra && !left_out_(one) && visit(one);
        });
    }

  private:
    const ObstacleSource& source_;
    const LeftOut left_out_;
    const Obstacle* const extra_;
};

// For `SceneWithout`.
struct Either {
    bool operator()(const Obstacle& one) const { return &one == first || &one == second; }

    const Obstacle *first = nullptr, *second = nullptr;
};

// The obstacles that block one step of a rider.
Blockers blockers_of(const Obstacle& rider, Point from, Point by, const ObstacleSource& source);

class Shover {
  public:
    // The sprites of `riders` move as far as `against` lets them. `platform`, if it is set, takes
    // each step before they do. Seen `from_above`, nothing climbs or stands on anything.
    Shover(const ObstacleSource& riders, const ObstacleSource& against, const Obstacle* platform,
           bool from_above)
        : riders_(riders), against_(against), platform_(platform), from_above_(from_above) {}
    Shover(const Shover&) = delete;
    ~Shover();

    void keep() { starts_.clear(); }

    // All that can block a rider.
    SceneWithout<Either> others_of(const Obstacle& rider) const {
        return {against_, {&rider}, platform_};
    }
    Members riders_in(const Box& window);
    bool is_rider(const Obstacle& obstacle) {
        return riders_in(obstacle.shape->box()).count(&obstacle);
    }
    // These are riders no more.
    void fix(const Members& riders) { fixed_.insert(riders.begin(), riders.end()); }

    // The riders that a shape holds up; those of them whose floor it is; and those with all that
    // stand on them in turn.
    Members resting_on(const Obstacle& under);
    Members standing_on(const Obstacle& under);
    Members passengers(std::vector<const Obstacle*> under);

    // Between two of these calls, a rider takes at most one step.
    void next_step() { moved_.clear(); }
    bool can_move(const Obstacle& rider) const {
        return !moved_.count(&rider) && !fixed_.count(&rider);
    }
    // Moves riders one step, with the riders that they run into, and all their passengers. If one
    // of them is blocked none moves, and it gives the chain up to that one.
    Members push(const Members& first, Point by);
    bool can_push(const Members& first, Point by) {
        return plan(first, by, nullptr, 0).jammed.empty();
    }
    // Moves each passenger up by `rise` and then one step, if it can. They push only each other.
    void take_along(const Members& passengers, Point by, Coord rise = 0);
    // Likewise for one rider, whose passengers move only if it does.
    void take_with_passengers(const Obstacle& rider, Point by);

    // Call it before changing a sprite in any other way.
    void save(Sprite& sprite);
    // Moves a sprite to a pixel, with the fractions of `target`. Its memory moves with it.
    void place(Sprite& sprite, Point pixel, Vec target);
    void shift(Sprite& sprite, Point by) { place(sprite, sprite.anchor() + by, sprite.position()); }

  private:
    // Riders that move as one. They rise as far as any of them must.
    struct Row {
        std::vector<const Obstacle*> members;
        std::vector<Coord> own_rises;  // what each would by itself, which is negative downhill
        Coord rise = 0;
        Members jammed;
    };
    struct Saved {
        Vec position;
        Pose pose;
        std::optional<LastMove> last_move;
    };

    bool is_seen_from_above(const Obstacle& rider) const;
    Coord rise_of(const Obstacle& rider, Point across);
    Row plan(const Members& first, Point by, const Members* among, Coord rise);
    void move(const Row& row, Point by);
    bool sink(const Obstacle& rider);

    const ObstacleSource &riders_, &against_;
    const Obstacle* const platform_;
    const bool from_above_;
    Members fixed_, moved_;
    std::map<Sprite*, Saved> starts_;
    InterruptCheck interrupt_;
};

}  // namespace hitmask
