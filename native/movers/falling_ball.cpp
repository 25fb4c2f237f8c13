#include "movers/falling_ball.hpp"

namespace hitmask {
namespace {

// The velocity after a displacement under a steady acceleration, by Torricelli's equation. The
// time that it took only says whether it has passed the top of its arc.
Vec velocity_after(Vec velocity, Vec acceleration, Vec moved, double time) {
    const double strength = acceleration.length();
    if (strength == 0) return velocity;
    const Vec down = acceleration.unit();
    const double before = velocity.dot(down);
    const double speed = std::sqrt(std::max(before * before + 2 * acceleration.dot(moved), 0.0));
    return velocity + down * ((before + strength * time < 0 ? -speed : speed) - before);
}

}  // namespace

void FallingBall::fly() {
    const int legs = motion_.legs();
    for (int leg = 0; leg < legs; ++leg) take_leg(motion_.dt / legs, 1.0 * leg / legs, 1.0 / legs);
}

void FallingBall::take_leg(const double whole_time, double fraction_before,
                           double fraction_of_leg) {
    has_room();
    Plan plan = plan_in_air(whole_time);
    double time = whole_time;
    while (!(plan.way == Vec{})) {
        const Vec from = place_.position;
        check_coordinates("position + velocity", from + plan.way);
        const std::optional<Collision> collision = advance(plan.way);
        if (!collision) break;
        const Vec change = plan.end_velocity - plan.start_velocity;
        velocity_ = plan.hop + velocity_after(plan.start_velocity, change * (1 / time),
                                              place_.position - from, time * collision->fraction);
        // Some time is always left, for what a face leaves of the way.
        time = std::max(time * (1 - collision->fraction), whole_time * 0x1p-20);
        const bool jammed = is_jammed(plan.way.length() * collision->fraction);
        plan = plan_after(*collision, plan.way, time,
                          fraction_before + fraction_of_leg * (1 - time / whole_time));
        if (!jammed) continue;
        if (!is_elastic()) velocity_ = {};
        return;
    }
    velocity_ = plan.end_velocity + plan.hop;
}

FallingBall::Plan FallingBall::plan_in_air(double time) const {
    const Vec gravity = motion_.gravity;
    return {way_of(velocity_, gravity, time), velocity_, velocity_ + gravity * time, {}};
}

// A ball that meets a surface no faster than by a fall of one unit is rolling over its stairs.
bool FallingBall::is_resting_on(Vec normal) const {
    const double speed = std::max(-velocity_.dot(normal), 0.0);
    return speed * speed <= -2 * motion_.gravity.dot(normal) * unit().pixels();
}

FallingBall::Plan FallingBall::plan_after(const Collision& collision, Vec way, double time,
                                          double fraction) {
    const Contour& contour = collision.contour;
    const Vec gravity = motion_.gravity, normal = contour.normal(), into = to_vec(contour.into());
    const double slow = std::sqrt(gravity.length() * unit().pixels());
    const bool resting = is_resting_on(normal);
    if (resting && velocity_.length() <= 2 * slow &&
        is_in_pit(contour, velocity_ + gravity * (slow / gravity.length()))) {
        velocity_ = {};
        return {};
    }

    // A face is met at the whole position, which can be a little before the collision was found.
    const double speed = -velocity_.dot(normal);
    const double past = (collision.remaining - way * (1 - collision.fraction)).dot(into);
    const double late = !resting && speed > 0 ? std::clamp(past / speed, 0.0, motion_.dt) : 0;
    rebound(collision.step(), normal, resting, fraction);
    Plan plan = plan_on(normal, time, late);
    if (is_in_slot(contour)) plan.way = plan.way - into * plan.way.dot(into);
    if (plan.way.dot(into) <= 0) return plan;

    // It has left the slope's line, but one of its stairs is still in the way.
    const Vec from = place_.position;
    if (!clear_stair(contour)) {
        rebound(collision.step(), into * -1, is_resting_on(into * -1), fraction);
        return plan_on(into * -1, time, 0);
    }
    // An elastic ball pays for that rise, if it can.
    const double before = velocity_.dot(velocity_);
    const double after = before + 2 * gravity.dot(place_.position - from);
    if (is_elastic() && before > 0 && after > 0) velocity_ = velocity_ * std::sqrt(after / before);
    return plan_on(normal, time, 0);
}

// It leaves a surface, `late` by some time, or else slides along it.
FallingBall::Plan FallingBall::plan_on(Vec normal, double time, double late) const {
    const Vec gravity = motion_.gravity;
    const double speed = velocity_.dot(normal), weight = -gravity.dot(normal);
    const double rise = (speed - weight * (time + late) / 2) * (time + late);
    if (rise > 0 || weight <= 0) {
        Plan plan = plan_in_air(time);
        plan.way = plan.way + normal * (std::max(rise, 0.0) - plan.way.dot(normal));
        plan.end_velocity = plan.end_velocity - normal * (weight * late);
        return plan;
    }
    const Vec sliding = velocity_ - normal * speed;
    Vec end = sliding + (gravity + normal * weight) * time;
    end = end * left_by_friction(end, weight * time);
    return {(sliding + end) * (time / 2), sliding, end, normal * (is_elastic() ? speed : 0)};
}

}  // namespace hitmask
