// A mover that shoves the sprites in its way.
#pragma once

#include "movers/shover.hpp"
#include "movers/surroundings.hpp"

namespace hitmask {

class Pusher {
  public:
    // `solid` holds the sprites of `pushed` too.
    Pusher(const Sprite& body, const ObstacleSource& pushed, const ObstacleSource& solid,
           bool from_above)
        : stand_in_(body),
          obstacle_{&stand_in_},
          against_(solid, {}, &obstacle_),
          shover_(pushed, against_, nullptr, from_above) {}

    // Shoves what blocks a step, or unless `for_real` only says whether it could. On a slope the
    // ground blocks the step too, so it looks up to `most_rise` higher for one that only sprites
    // do.
    bool shove(Surroundings& around, Point at, Point by, Coord most_rise, bool for_real) {
        const auto is_pushed = [&](const Obstacle* one) { return shover_.is_rider(*one); };
        for (Point from = at; around.blocked(from, by); from = from + kUp) {
            const Blockers blockers = around.blockers({from, from + by});
            if (std::all_of(blockers.begin(), blockers.end(), is_pushed)) {
                const Vec position = to_vec(around.body().anchor() + at);
                check_coordinates("the end of the move", position);
                stand_in_.place(position, Snap::kFloor);
                shover_.next_step();
                const Members first(blockers.begin(), blockers.end());
                return for_real ? shover_.push(first, by).empty() : shover_.can_push(first, by);
            }
            if (at.y - from.y == most_rise || around.blocked(from, kUp)) break;
        }
        return false;
    }

    void keep() { shover_.keep(); }

  private:
    Sprite stand_in_;  // the body where it is by now, so that nothing is pushed into it
    const Obstacle obstacle_;
    const SceneWithout<Either> against_;
    Shover shover_;
};

}  // namespace hitmask
