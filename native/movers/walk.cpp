#include "movers/walk.hpp"

#include "movers/path_follower.hpp"

namespace hitmask {
namespace {

class Walker : PathFollower {
  public:
    Walker(Sprite& sprite, const Motion& motion, const Gait& gait, Coord nudge, const Scene& scene,
           Unit unit)
        : PathFollower(Mover::kWalk, sprite, motion, scene, unit.times(Ground::kFittedColumns + 1)),
          legs_(motion.legs()),
          nudge_left_(length_or_stair(nudge, unit)),
          velocity_(motion.velocity),
          stride_(around_, gait) {
        memory_.gait = gait;
    }

    Move run() {
        if (!start()) return crawl();
        Touches touches;
        for (InterruptCheck interrupt; leg_ < legs_; ++leg_, interrupt.poll(1024))
            touches = take_leg(motion_.dt / legs_);
        const Obstacle* const under = touches.floor ? touches.floor : touches.steep;
        if (!under) return finish(velocity_, touches);
        return finish(velocity_, touches,
                      stride_.footing_at(at()).impact_on(*under, stride_.ground()));
    }

  private:
    Touches take_leg(double time) {
        const Vec velocity{motion_.velocity.x, velocity_.y};
        rising_ = velocity.y + motion_.gravity.y * (time / 2) < 0;
        held_until_.reset();
        follow_path(way_of(velocity, motion_.gravity, time), [this](Point move) {
            if (move.x && !blocked_x_) step_sideways({move.x, 0});
            if (move.y && !blocked_y_) move.y > 0 ? step_down() : step_up();
            return can_go_on();
        });
        // Nudge now. Otherwise the corner counts as a ceiling, and ends the jump.
        if (delta_.y < 0 && !blocked_y_ && blocked(kUp)) nudge();
        Touches touches(around_, at(), &stride_);
        if (rising_) touches.floor = nullptr;
        if (time == 0) return touches;

        const bool stops_x = is_stopped_sideways(touches);
        const bool stops_y = touches.floor || (touches.ceiling && rising_);
        end_path(stops_x, stops_y);
        velocity_ = {stops_x ? 0 : velocity.x, stops_y ? 0 : velocity.y + motion_.gravity.y * time};
        if (!stops_y && held_until_ && motion_.gravity.y > 0)
            velocity_.y = motion_.gravity.y * time * (1 - *held_until_);
        return touches;
    }

    bool is_stopped_sideways(const Touches& touches) {
        const Point ahead{sign_of(delta_.x), 0};
        if (!ahead.x) return false;
        if (touches.downhill * ahead.x < 0) return true;
        return (ahead.x < 0 ? touches.left : touches.right) &&
               !can_push(at(), ahead, stride_.most_rise());
    }

    void step_sideways(Point across) {
        std::optional<Point> to = stride_.step(at(), across, rising_);
        if (!to && push(at(), across, stride_.most_rise())) {
            stride_.refresh();
            to = stride_.step(at(), across, rising_);
        }
        if (!to) {
            hits_.add(around_, {at(), at() + across}, progress_now(), delta_);
            blocked_x_ = true;
            return;
        }
        if (motion_.gravity.y > 0 && !rising_ && !around_.blocked(*to, kDown) &&
            stride_.footing_at(at()).is_standing())
            held_until_ = path_->fraction();
        go(*to - at());
    }

    void step_down() {
        if (!blocked(kDown)) return go(kDown);
        const Footing& footing = stride_.footing_at(at());
        const Step step{at(), at() + kDown};
        hits_.add(around_.blockers(step), step, progress_now(), [&](const Obstacle& blocker) {
            return footing.impact_on(blocker, stride_.ground());
        });
        if (footing.slide()) return go({footing.slide(), 1});
        blocked_y_ = true;
    }

    void step_up() {
        if (!blocked(kUp) || nudge()) return go(kUp);
        hits_.add(around_, {at(), at() + kUp}, progress_now(), delta_);
        blocked_y_ = true;
    }

    // Corner correction: shifts it past a ceiling that only its outermost columns would hit.
    bool nudge() {
        const Piece raised = around_.subject() + (at() + kUp);
        Box clipped;
        for (const auto& candidate : around_.candidates_at(at())) {
            if (candidate.obstacle->one_way) continue;
            each_shared_pixel(raised, candidate.piece, raised.box, [&](Point pixel) {
                clipped = clipped | Box::of(pixel);
                return false;
            });
        }
        const Coord right = clipped.right - raised.box.left, left = raised.box.right - clipped.left;
        const Coord columns = std::min(left, right);
        if (left == right || columns > nudge_left_) return false;
        const Point side = left < right ? kLeft : kRight;
        Point to = at();
        for (Coord gone = 0; gone < columns; ++gone, to = to + side) {
            if (around_.blocked(to, side)) return false;
        }
        if (around_.blocked(to, kUp)) return false;
        go(to - at());
        nudge_left_ -= columns;
        return true;
    }

    Progress progress_now() const { return progress((leg_ + path_->fraction()) / legs_); }

    const int legs_;
    int leg_ = 0;
    Coord nudge_left_;
    Vec velocity_;
    bool rising_ = false;
    std::optional<double> held_until_;  // the share of this leg after which it left a ledge
    Stride stride_;
};

}  // namespace

Move walk(Sprite& sprite, const Motion& motion, const Gait& gait, Coord nudge, const Scene& scene) {
    assert(motion.dt >= 0 && motion.gravity.x == 0);
    motion.check("position + delta", sprite.position());
    return Walker(sprite, motion, gait, nudge, scene, walking_unit(sprite.body(), gait)).run();
}

}  // namespace hitmask
