#include "motion/move.hpp"

#include "motion/hit_list.hpp"
#include "motion/traversal.hpp"
#include "narrow_phase/separation.hpp"

namespace hitmask {
namespace {

// The real coordinate for a sprite that aimed at `target`, and ends in `pixel`.
double resting_place(double target, Coord pixel, Snap snap, bool blocked) {
    if (blocked) return static_cast<double>(pixel);
    const double carried = target + static_cast<double>(pixel - snap_coord(target, snap));
    // Across zero, a fraction can snap the other way, and then it has to go.
    return snap_coord(carried, snap) == pixel ? carried : static_cast<double>(pixel);
}

// Collide and slide, one pixel and one axis at a time.
class Mover {
  public:
    Mover(const Sprite& sprite, Vec delta, MoveOptions options, const ObstacleSource& source)
        : sprite_(sprite),
          delta_(delta),
          options_(options),
          path_(path_of(sprite, delta)),
          around_(sprite, sprite.piece(), source, OneWay::kFromAbove,
                  Box::of({}).grown(2) | Box::of(path_.at(kNearSteps).offset()).grown(2)) {}

    Move run() {
        if (!around_.subject().box.empty()) {
            if (blocked({})) at_ = *separation(sprite_.rasterized_piece(), around_.solids());
            follow_path();
            result_.hits = hits_.take();
            result_.on_floor = (blocked_y_ && delta_.y > 0) || blocked(kDown);
            result_.on_wall = blocked(kLeft) || blocked(kRight);
            result_.on_ceiling = blocked(kUp);
        } else {
            at_ = path_.delta();
        }
        const Point pixel = sprite_.anchor() + at_;
        const Vec target = sprite_.position() + delta_;
        result_.position = {resting_place(target.x, pixel.x, sprite_.snap(), dropped_x_),
                            resting_place(target.y, pixel.y, sprite_.snap(), dropped_y_)};
        check_coordinates("the end of the move", result_.position);
        return std::move(result_);
    }

  private:
    void follow_path() {
        while (!path_.finished()) {
            interrupt_.poll();
            if (path_.length() - path_.taken() > kNearSteps) skip();
            for (Coord steps = 0; steps < kNearSteps && !path_.finished(); ++steps) {
                if (!take(path_.next())) {
                    const Point left = path_.delta() - path_.offset();
                    dropped_x_ |= left.x != 0;
                    dropped_y_ |= left.y != 0;
                    return;
                }
                path_.advance();
            }
        }
    }

    // The box is grown so that it skips nothing where there is a floor to stick to.
    void skip() {
        const Point before = path_.offset();
        if (blocked_x_ || blocked_y_) {
            // Every step is dropped until the next along the other axis.
            return skip_while(path_, path_.length(), [&](const Path& ahead) {
                return blocked_x_ ? ahead.offset().y == before.y : ahead.offset().x == before.x;
            });
        }
        skip_clear_way(path_, path_.length(), around_.subject().box.grown(1) + (at_ - before),
                       around_.source());
        go(path_.offset() - before);
    }

    // Takes one move of the path, or as much of it as is open. False if the move is over.
    bool take(Point move) {
        const Point across{move.x, 0}, down{0, move.y};
        if (move.x && move.y) {
            const std::optional<Step> step = around_.blocked_step(at_, move);
            if (!step) {
                step_aside(move);
                return true;
            }
            if (!options_.slide) return blocked(across) && climb(across) ? take(down) : stop(*step);
            return take(across) && take(down);
        }
        bool& known = move.x ? blocked_x_ : blocked_y_;
        if (!known) {
            if (!blocked(move)) {
                move.x ? step_aside(move) : go(move);
                return true;
            }
            if (move.x && climb(move)) return true;
            if (!options_.slide) return stop({at_, at_ + move});
            record({at_, at_ + move});
            known = true;
            (move.x ? dropped_x_ : dropped_y_) = true;
        }
        // Nothing more can happen once every axis is either blocked here or has no steps left.
        const Point left = path_.delta() - path_.offset();
        return (!blocked_x_ && left.x) || (!blocked_y_ && left.y);
    }

    // Goes sideways. If that leaves the floor, follows it down.
    void step_aside(Point move) {
        const bool grounded = options_.stick && delta_.y >= 0 && blocked(kDown);
        go(move);
        if (!grounded) return;
        const Point level = at_;
        for (Coord drop = move.y; !blocked(kDown); ++drop) {
            if (drop >= options_.stick) return go(level - at_);
            go(kDown);
        }
    }

    // Rises until a blocked way sideways is open, and takes it. False, and no move, if it never is.
    bool climb(Point across) {
        const Point foot = at_;
        for (Coord rise = 0; rise < options_.step && !blocked(kUp); ++rise) {
            at_ = at_ + kUp;
            if (blocked(across)) continue;
            go(across);
            return true;
        }
        at_ = foot;
        return false;
    }

    void go(Point by) {
        if (by == Point{}) return;
        at_ = at_ + by;
        blocked_x_ = blocked_y_ = false;
    }

    bool blocked(Point move) { return around_.blocked(at_, move); }

    bool stop(const Step& step) {
        record(step);
        return false;
    }

    void record(const Step& step) {
        hits_.add(around_, step, progress_of(sprite_, at_, path_, path_.fraction()),
                  to_vec(path_.delta()));
    }

    const Sprite& sprite_;
    const Vec delta_;
    const MoveOptions options_;
    Path path_;
    Surroundings around_;
    Point at_;                                    // the offset reached
    bool blocked_x_ = false, blocked_y_ = false;  // the path's steps, from where the sprite is now
    bool dropped_x_ = false, dropped_y_ = false;  // whether any step was not taken
    HitList hits_;
    Move result_;
    InterruptCheck interrupt_;
};

}  // namespace

Move plan_move(const Sprite& sprite, Vec delta, MoveOptions options, const ObstacleSource& source) {
    return Mover(sprite, delta, options, source).run();
}

}  // namespace hitmask
