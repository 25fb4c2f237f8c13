// Collide and slide, one pixel and one axis at a time: what `move` and `walk` share. A blocked step
// of the path is dropped, and the rest go on from wherever the sprite then is.
#pragma once

#include "movers/body.hpp"
#include "movers/trip.hpp"
#include "sweep/traversal.hpp"

namespace hitmask {

class PathFollower : protected Trip {
  protected:
    // `margin` is how far from its path the mover mostly looks.
    PathFollower(Mover mover, Sprite& sprite, const Motion& motion, const Scene& scene,
                 Coord margin)
        : Trip(mover, sprite, motion, scene, lookahead_for(motion.way()).grown(margin),
               contour_unit_of(sprite.body())) {}

    // Calls take(move) for each move of the path along a delta, until that returns false. Throws
    // LimitError.
    template <class Take>
    void follow_path(Vec delta, Take take) {
        delta_ = delta;
        Path& path = path_.emplace(path_of(place_.position, sprite_.snap(), delta));
        blocked_x_ = blocked_y_ = false;
        for (InterruptCheck interrupt; !path.finished(); interrupt.poll(256)) {
            if (path.length() - path.taken() > kNearSteps) skip();
            for (Coord steps = 0; steps < kNearSteps && !path.finished(); ++steps) {
                if (!take(path.next())) return;
                path.advance();
            }
        }
    }
    // Gives it the fractions of that delta, except on an axis that is to end whole.
    void end_path(bool whole_x, bool whole_y) {
        place_.position = position_on(anchor() + place_.at, place_.position + delta_,
                                      sprite_.snap(), whole_x, whole_y);
    }

    Point steps_left() const { return path_->delta() - path_->offset(); }
    // Nothing more can happen once every axis is either blocked here or has no steps left.
    bool can_go_on() const {
        return (!blocked_x_ && steps_left().x) || (!blocked_y_ && steps_left().y);
    }

    Point at() const { return place_.at; }
    bool blocked(Point move) { return around_.blocked(at(), move); }
    void go(Point by) {
        if (by == Point{}) return;
        went(at(), at() + by);
        arrive(by);
    }

    Vec delta_;
    std::optional<Path> path_;
    bool blocked_x_ = false, blocked_y_ = false;  // the path's steps, from where the sprite is now

  private:
    void arrive(Point by) {
        place_.at = place_.at + by;
        blocked_x_ = blocked_y_ = false;
    }

    void skip() {
        Path& path = *path_;
        const Point before = path.offset();
        if (blocked_x_ || blocked_y_) {
            // Every step is dropped until the next along the other axis.
            return skip_while(path, path.length(), [&](const Path& ahead) {
                return blocked_x_ ? ahead.offset().y == before.y : ahead.offset().x == before.x;
            });
        }
        // The box is grown so that it skips nothing where there is a floor to follow.
        const Point origin = at() - before;
        const Coord first = path.taken();
        skip_clear_way(path, path.length(), around_.subject().box.grown(1) + origin,
                       around_.source());
        went(origin, path, first);
        arrive(path.offset() - before);
    }
};

}  // namespace hitmask
