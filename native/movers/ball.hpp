// What a ball does at an impact, with or without gravity.
#pragma once

#include "movers/flight.hpp"

namespace hitmask {

struct Material {
    double restitution = 1, friction = 0;
};

class Ball : protected Flight {
  public:
    // Each runs the whole move: with all that it touches, or for just its end.
    Move move() {
        keeps_hits_ = true;
        if (!start()) return crawl();
        fly();
        land();
        return finish(velocity_, {around_, place_.at});
    }
    FlightEnd end() {
        if (!start()) return end_of_crawl();
        fly();
        land();
        return {place_.position, velocity_};
    }

  protected:
    Ball(Sprite& sprite, const Motion& motion, Material material, const Scene& scene)
        : Flight(Mover::kBounce, sprite, motion, scene),
          material_(material),
          velocity_(motion.velocity) {
        assert(0 <= material.restitution && material.restitution <= 1 && material.friction >= 0);
    }
    ~Ball() = default;

    virtual void fly() = 0;

    bool is_elastic() const { return material_.restitution == 1; }

    // Call it at each collision, with the way since the last. After too many in a row with next to
    // none between them, the ball is jammed, and the rest of its time is dropped.
    bool is_jammed(double way) {
        constexpr double kHeadway = 0.25, kPatience = 12;
        idle_ = way < kHeadway ? idle_ + 1 : 0;
        return idle_ >= unit().times(kPatience);
    }
    void has_room() { idle_ = 0; }

    // In a slot of its own width, it would cross to and fro in no time.
    bool is_in_slot(const Contour& contour) {
        return contour.is_face() && around_.blocked(contour.at(), -contour.into());
    }

    // Normals are blurred at the bottom of a pit, and would keep a slow ball astir there.
    bool is_in_pit(const Contour& contour, Vec heading) const {
        return !is_elastic() && !contour.is_face() && !contour.slopes_downhill(heading, heading);
    }

    // The share of a sliding velocity that is left after friction, given the normal impulse.
    double left_by_friction(Vec sliding, double impulse) const {
        const double grip = material_.friction * impulse;
        return grip == 0 ? 1 : std::max(1 - grip / sliding.length(), 0.0);
    }

    // Applies an impact's impulse, and gives the share of its sliding that is left. A ball that is
    // `resting` makes no hit, and bounces only if it is elastic.
    double rebound(const Step& step, Vec normal, bool resting, double fraction) {
        const double speed = -velocity_.dot(normal);
        if (speed <= 0) return 1;
        const double restitution = restitution_when(resting);
        const Vec sliding = velocity_ + normal * speed;
        const double kept = left_by_friction(sliding, (1 + restitution) * speed);
        velocity_ = sliding * kept + normal * (restitution * speed);
        if (!resting) record(step, normal, fraction);
        return kept;
    }
    double restitution_when(bool resting) const {
        return resting && !is_elastic() ? 0 : material_.restitution;
    }

    const Material material_;
    Vec velocity_;

  private:
    void record(const Step& step, Vec normal, double fraction) {
        if (impacts_++ == kMaxImpacts) {
            throw LimitError("velocity would take more than " + limit_text(kMaxImpacts) +
                             " impacts");
        }
        if (!keeps_hits_) return;
        const Blockers blockers = around_.blockers(step);
        hits_.append(hit_at_point(
            progress(fraction),
            around_.impact_on(nullptr, blockers, step, to_vec(step.to - step.from), normal),
            blockers));
    }

    Coord idle_ = 0;
    std::size_t impacts_ = 0;
};

}  // namespace hitmask
