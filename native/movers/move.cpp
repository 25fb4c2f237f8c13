#include "movers/move.hpp"

#include "movers/path_follower.hpp"

namespace hitmask {
namespace {

class Slider : PathFollower {
  public:
    Slider(Sprite& sprite, const Motion& motion, MoveOptions options, const Scene& scene)
        : PathFollower(Mover::kMove, sprite, motion, scene, options.step ? 5 : 2),
          options_(options) {}

    Move run() {
        if (!start()) return crawl();
        follow_path(motion_.velocity, [this](Point move) { return take(move); });
        end_path(dropped_x_ || steps_left().x, dropped_y_ || steps_left().y);
        const Touches touches(around_, at());
        const Point ahead{sign_of(delta_.x), 0};
        const bool at_wall = ahead.x && (ahead.x < 0 ? touches.left : touches.right) &&
                             (blocked_x_ || !rise_to_pass(ahead));
        const bool held = delta_.y > 0 ? touches.floor : touches.ceiling;
        return finish({at_wall ? 0 : delta_.x, held ? 0 : delta_.y}, touches);
    }

  private:
    // Takes one move of the path, or as much of it as is open. False if the move is over.
    bool take(Point move) {
        const Point across{move.x, 0}, down{0, move.y};
        if (move.x && move.y) {
            const std::optional<Step> step = around_.blocked_step(at(), move);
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
            if (!options_.slide) return stop({at(), at() + move});
            record({at(), at() + move});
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
        const Point level = at();
        for (Coord drop = move.y; !blocked(kDown); ++drop) {
            if (drop >= options_.stick) return go(level - at());
            go(kDown);
        }
    }

    // The rise that opens a blocked way sideways, or zero if none does.
    Coord rise_to_pass(Point across) {
        for (Coord rise = 0;
             rise < options_.step && !around_.blocked(at() - Point{0, rise}, kUp);) {
            if (!around_.blocked(at() - Point{0, ++rise}, across)) return rise;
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

    void record(const Step& step) { hits_.add(around_, step, progress(path_->fraction()), delta_); }

    const MoveOptions options_;
    bool dropped_x_ = false, dropped_y_ = false;  // whether any step was not taken
};

}  // namespace

Move move(Sprite& sprite, Vec delta, MoveOptions options, const ObstacleSource& source) {
    check_coordinates("position + delta", sprite.position() + delta);
    return Slider(sprite, {delta, 1, {}}, options, {&source}).run();
}

}  // namespace hitmask
