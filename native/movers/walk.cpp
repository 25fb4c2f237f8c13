#include "movers/walk.hpp"

#include "movers/footing.hpp"
#include "movers/path_follower.hpp"

namespace hitmask {
namespace {

class Walker : PathFollower {
  public:
    Walker(const Sprite& sprite, Vec delta, WalkOptions options, const ObstacleSource& source)
        : PathFollower(sprite, sprite.rasterized_piece(), delta, source, OneWay::kAtFeet, 7),
          step_(options.step),
          nudge_left_(options.nudge),
          ground_(around_, options.max_slope),
          most_rise_(std::max(step_, ground_.steepest_rise())) {}

    Move run() {
        if (around_.subject().box.empty()) return unhindered_move(sprite_, delta_);
        const std::optional<Point> start = way_out(sprite_, around_.source());
        if (!start) return stuck_move(sprite_);
        at_ = *start;
        follow_path([this](Point move) {
            if (move.x && !blocked_x_) step_sideways({move.x, 0});
            if (move.y && !blocked_y_) move.y > 0 ? step_down() : step_up();
            return can_go_on();
        });
        return finish();
    }

    Coord rise_of_step(Point across) {
        step_sideways(across);
        return std::max<Coord>(-at_.y, 0);
    }

  private:
    // Valid until the next call.
    const Footing& footing_at(Point at) {
        if (!footing_ || footing_->at() != at) footing_.emplace(around_, ground_, at);
        return *footing_;
    }
    bool stands_at(Point at) { return delta_.y >= 0 && footing_at(at).is_standing(); }

    void step_sideways(Point across) {
        if (blocked(across)) {
            if (const Coord rise = rise_to_pass(across)) return go(across - Point{0, rise});
            record({at_, at_ + across});
            blocked_x_ = true;
            return;
        }
        const Point before = at_;
        go(across);
        const bool loses_floor = !blocked(kDown) && stands_at(before);
        // Feet that enter a one-way slope from the side climb it. Those that were in it already, as
        // after a jump from below, climb only so as not to fall.
        const bool climbs = feet_in_one_way(at_) && (loses_floor || !feet_in_one_way(before));
        if (climbs && find_floor(kUp)) return;
        if (loses_floor) find_floor(kDown);
    }

    // The rise that takes a blocked step sideways onto floor, or zero if it is a wall.
    Coord rise_to_pass(Point across) {
        Coord rise = 0;
        do {
            if (rise == most_rise_ || around_.blocked(at_ - Point{0, rise}, kUp)) return 0;
        } while (around_.blocked(at_ - Point{0, ++rise}, across));

        const Footing& landing = footing_at(at_ + across - Point{0, rise});
        if (!landing.floor()) return 0;
        // A round sprite rises little at first, so a stair's height is measured on the ground: from
        // its foot, or else from what the sprite stands on.
        Coord lowest = -kWorldEdge;
        for (const Support& support : landing) {
            if (ground_.is_low_rise(support, -across.x, step_)) return rise;
            lowest = std::max(lowest, support.pixel.y);
        }
        const Footing& here = footing_at(at_);
        if (!here.is_standing()) return 0;  // or a jump would reach ledges higher by a stair
        const Support* const from = here.floor();
        const Coord level = from ? from->pixel.y : around_.subject().box.bottom + at_.y;
        return level - lowest <= step_ ? rise : 0;
    }

    // Goes straight up or down to the first place where it is held up, if that is near, and floor.
    bool find_floor(Point way) {
        Point at = at_;
        for (Coord gone = 0; gone < most_rise_ && !around_.blocked(at, way); ++gone) {
            at = at + way;
            if (!around_.blocked(at, kDown)) continue;
            if (!footing_at(at).is_standing()) return false;
            go(at - at_);
            return true;
        }
        return false;
    }

    bool feet_in_one_way(Point at) {
        const Piece subject = around_.subject() + at;
        const CandidateCache& candidates = around_.candidates_at(at);
        return std::any_of(candidates.begin(), candidates.end(), [&](const auto& candidate) {
            return candidate.obstacle->one_way &&
                   each_shared_pixel(subject, candidate.piece, feet_of(subject),
                                     [](Point) { return true; });
        });
    }

    void step_down() {
        if (!blocked(kDown)) return go(kDown);
        const Footing& footing = footing_at(at_);
        const Step step{at_, at_ + kDown};
        hits_.add(around_.blockers(step), step, progress(path_.fraction()),
                  [&](const Obstacle& blocker) { return footing.impact_on(blocker, ground_); });
        if (footing.slide()) return go({footing.slide(), 1});
        blocked_y_ = true;
    }

    void step_up() {
        if (!blocked(kUp) || nudge()) return go(kUp);
        record({at_, at_ + kUp});
        blocked_y_ = true;
    }

    // Corner correction: shifts it past a ceiling that only its outermost columns would hit.
    bool nudge() {
        const Piece raised = around_.subject() + (at_ + kUp);
        Box clipped;
        for (const auto& candidate : around_.candidates_at(at_)) {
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
        Point at = at_;
        for (Coord gone = 0; gone < columns; ++gone, at = at + side) {
            if (around_.blocked(at, side)) return false;
        }
        if (around_.blocked(at, kUp)) return false;
        go(at - at_);
        nudge_left_ -= columns;
        return true;
    }

    // What is a wall on one side, if anything. A slope blocks the step too, but not once it has
    // risen.
    const Obstacle* wall_on(Point side) {
        if (!blocked(side) || rise_to_pass(side)) return nullptr;
        const Blockers blockers = around_.blockers({at_, at_ + side});
        if (blockers.size() == 1) return blockers[0];
        Point top = at_;
        while (at_.y - top.y < most_rise_ && !around_.blocked(top, kUp) &&
               around_.blocked(top + kUp, side))
            top = top + kUp;
        const Blockers higher = around_.blockers({top, top + side});
        const auto tall =
            std::find_first_of(blockers.begin(), blockers.end(), higher.begin(), higher.end());
        return tall == blockers.end() ? blockers[0] : *tall;
    }

    Move finish() {
        // Or a frame that ends just under a corner would end the jump.
        if (delta_.y < 0 && !blocked_y_ && blocked(kUp)) nudge();
        Move move;
        const Progress end = progress(1);
        const Obstacle *const left = wall_on(kLeft), *const right = wall_on(kRight);
        move.wall = touch_wall(around_, at_, left, right, delta_, end);
        move.ceiling = touch(around_, at_, kUp, end);
        const Footing& footing = footing_at(at_);
        if (stands_at(at_) || (footing.slide() && !move.wall)) {
            const Obstacle& under = footing.first_obstacle(ground_);
            (footing.slide() ? move.wall : move.floor) =
                Hit{end, footing.impact_on(under, ground_), under.owner};
        }
        const bool stops_x = delta_.x < 0 ? left || footing.slide() > 0
                                          : delta_.x > 0 && (right || footing.slide() < 0);
        const bool stops_y = move.floor || (move.ceiling && delta_.y < 0);
        move.position = end_position(sprite_, sprite_.position() + delta_, at_, stops_x, stops_y);
        move.velocity = {stops_x ? 0 : delta_.x, stops_y ? 0 : delta_.y};
        move.angle = sprite_.pose().angle;
        move.hits = hits_.take();
        return move;
    }

    const Coord step_;
    Coord nudge_left_;
    Ground ground_;
    const Coord most_rise_;  // for one step sideways, up or down
    std::optional<Footing> footing_;
};

}  // namespace

Move plan_walk(const Sprite& sprite, Vec delta, WalkOptions options, const ObstacleSource& source) {
    assert(options.step >= 0 && options.nudge >= 0);
    return Walker(sprite, delta, options, source).run();
}

Coord rise_of_step(const Sprite& sprite, Point across, const ObstacleSource& source) {
    assert(!sprite.bounds().empty() && (across == kLeft || across == kRight));
    return Walker(sprite, {}, {}, source).rise_of_step(across);
}

}  // namespace hitmask
