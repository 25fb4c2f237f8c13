// Collide and slide, one pixel and one axis at a time: what `move` and `walk` share. A blocked step
// of the path is dropped, and the rest go on from wherever the sprite then is.
#pragma once

#include "movers/hit_list.hpp"
#include "movers/outcome.hpp"
#include "sweep/traversal.hpp"

namespace hitmask {

class PathFollower {
  protected:
    // `margin` is how far from its path the mover mostly looks. Throws LimitError.
    PathFollower(const Sprite& sprite, const Piece& subject, Vec delta,
                 const ObstacleSource& source, OneWay rule, Coord margin)
        : sprite_(sprite),
          delta_(delta),
          path_(path_of(sprite, delta)),
          around_(sprite, subject, source, rule,
                  (Box::of({}) | Box::of(path_.at(kNearSteps).offset())).grown(margin)) {}

    // Calls take(move) for each move of the path, until that returns false.
    template <class Take>
    void follow_path(Take take) {
        for (InterruptCheck interrupt; !path_.finished(); interrupt.poll(256)) {
            if (path_.length() - path_.taken() > kNearSteps) skip();
            for (Coord steps = 0; steps < kNearSteps && !path_.finished(); ++steps) {
                if (!take(path_.next())) return;
                path_.advance();
            }
        }
    }

    // Nothing more can happen once every axis is either blocked here or has no steps left.
    bool can_go_on() const {
        const Point left = path_.delta() - path_.offset();
        return (!blocked_x_ && left.x) || (!blocked_y_ && left.y);
    }

    bool blocked(Point move) { return around_.blocked(at_, move); }
    void go(Point by) {
        if (by == Point{}) return;
        at_ = at_ + by;
        blocked_x_ = blocked_y_ = false;
    }

    Progress progress(double fraction) const { return progress_of(sprite_, at_, path_, fraction); }
    void record(const Step& step) {
        hits_.add(around_, step, progress(path_.fraction()), to_vec(path_.delta()));
    }

    const Sprite& sprite_;
    const Vec delta_;
    Path path_;
    Surroundings around_;
    Point at_;                                    // the offset reached
    bool blocked_x_ = false, blocked_y_ = false;  // the path's steps, from where the sprite is now
    HitList hits_;

  private:
    void skip() {
        const Point before = path_.offset();
        if (blocked_x_ || blocked_y_) {
            // Every step is dropped until the next along the other axis.
            return skip_while(path_, path_.length(), [&](const Path& ahead) {
                return blocked_x_ ? ahead.offset().y == before.y : ahead.offset().x == before.x;
            });
        }
        // The box is grown so that it skips nothing where there is a floor to follow.
        const Box box = around_.subject().box.grown(1) + (at_ - before);
        skip_clear_way(path_, path_.length(), box, around_.source());
        go(path_.offset() - before);
    }
};

}  // namespace hitmask
