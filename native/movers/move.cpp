#include "movers/move.hpp"

#include "movers/path_follower.hpp"
#include "narrow_phase/separation.hpp"

namespace hitmask {
namespace {

class Mover : PathFollower {
  public:
    Mover(const Sprite& sprite, Vec delta, MoveOptions options, const ObstacleSource& source)
        : PathFollower(sprite, sprite.piece(), delta, source, OneWay::kFromAbove,
                       options.step ? 5 : 2),
          options_(options) {}

    Move run() {
        if (around_.subject().box.empty()) return unhindered_move(sprite_, delta_);
        if (blocked({})) at_ = *separation(sprite_.rasterized_piece(), around_.solids());
        follow_path([this](Point move) { return take(move); });
        return finish();
    }

  private:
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
        return can_go_on();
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

    // The rise that opens a blocked way sideways, or zero if none does.
    Coord rise_to_pass(Point across) {
        for (Coord rise = 0; rise < options_.step && !around_.blocked(at_ - Point{0, rise}, kUp);) {
            if (!around_.blocked(at_ - Point{0, ++rise}, across)) return rise;
        }
        return 0;
    }

    bool climb(Point across) {
        const Coord rise = rise_to_pass(across);
        if (rise) go(across - Point{0, rise});
        return rise;
    }

    bool stop(const Step& step) {
        record(step);
        return false;
    }

    Move finish() {
        const Point left = path_.delta() - path_.offset(), ahead{sign_of(delta_.x), 0};
        Move move;
        move.position = end_position(sprite_, sprite_.position() + delta_, at_,
                                     dropped_x_ || left.x, dropped_y_ || left.y);
        move.angle = sprite_.pose().angle;
        move.hits = hits_.take();
        touch_all(move, around_, at_, delta_, progress(1));
        const bool at_wall =
            move.wall && ahead.x && (blocked_x_ || (blocked(ahead) && !rise_to_pass(ahead)));
        const bool held = delta_.y > 0 ? move.floor.has_value() : move.ceiling.has_value();
        move.velocity = {at_wall ? 0 : delta_.x, held ? 0 : delta_.y};
        return move;
    }

    const MoveOptions options_;
    bool dropped_x_ = false, dropped_y_ = false;  // whether any step was not taken
};

}  // namespace

Move plan_move(const Sprite& sprite, Vec delta, MoveOptions options, const ObstacleSource& source) {
    return Mover(sprite, delta, options, source).run();
}

}  // namespace hitmask
