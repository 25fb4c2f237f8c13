#include "movers/straight_ball.hpp"

namespace hitmask {
namespace {

// Rounding must never add speed.
Vec no_faster(Vec velocity, Vec before) {
    const double most = before.length() * (1 - 0x1p-50), speed = velocity.length();
    return speed > most ? velocity * (most / speed) : velocity;
}

// How far from a surface a ball may end the frame in which it loses speed on it. The game adds a
// whole frame's gravity before the impact and none after, so an early impact gains height for free.
// Under a gravity g, a gain of (1 - e) v ((1 + e) v / g - 1) / 2 would keep it bouncing for ever.
double most_rise(double speed, double gravity, double restitution, double approach) {
    if (speed <= gravity) return 0;
    const double frames_aloft = (1 + restitution) * speed / (1.5 * gravity);
    return approach + (1 - restitution) * speed * std::max(frames_aloft - 1, 0.0) / 2;
}

}  // namespace

StraightBall::StraightBall(Sprite& sprite, const Motion& motion, Material material,
                           const Scene& scene)
    : Ball(sprite, motion, material, scene),
      last_bounce_(sprite.last_move()),
      remaining_(motion.way()) {
    if (last_bounce_ && last_bounce_->mover != Mover::kBounce) last_bounce_ = nullptr;
    if (last_bounce_) memory_.pull = motion.velocity - last_bounce_->velocity;
}

void StraightBall::fly() {
    start_ = place_.position;
    for (bool jammed = false; !jammed && !(remaining_ == Vec{});) {
        leg_start_ = place_.position;
        const std::optional<Collision> collision = advance(remaining_);
        if (!collision) return;
        jammed = is_jammed(remaining_.length() * collision->fraction);
        time_left_ *= 1 - collision->fraction;
        remaining_ = collision->remaining;
        respond(*collision);
    }
}

void StraightBall::respond(const Collision& collision) {
    const Contour& contour = collision.contour;
    const Vec into = to_vec(contour.into()), incoming = velocity_;
    const bool sticks = velocity_.length() * motion_.dt <= 2 * resting_speed(contour.normal()) &&
                        is_in_pit(contour, velocity_);
    rebound_in_frame(collision.step(), contour.normal(), contour.is_face(), sticks);
    if (is_in_slot(contour)) remaining_ = remaining_ - into * remaining_.dot(into);
    if (contour.is_face()) return;
    velocity_ = no_faster(velocity_, incoming);
    // It has left the slope's line, but one of its stairs may still be in the way.
    if (remaining_.dot(into) > 0 && !clear_stair(contour))
        rebound_in_frame(collision.step(), into * -1, false, false);
}

// In pixels a frame, the most that the game's own gravity can press it into a surface. A kick is no
// gravity, so beyond what games commonly use, a pull counts only when it comes again, in
// the same direction.
double StraightBall::resting_speed(Vec normal) const {
    constexpr double kCommon = 1;
    if (!last_bounce_) return kCommon;
    const Vec now = memory_.pull, before = last_bounce_->pull;
    if (now.dot(normal) >= 0) return 0;
    // The margins are for rounding, and for frames of uneven length.
    const double both = now.length() * before.length();
    const bool steady = now.dot(before) > 0.9999 * both && now.length() < 3 * before.length();
    return std::max(kCommon, steady ? -1.01 * now.dot(normal) * motion_.dt : 0);
}

void StraightBall::rebound_in_frame(const Step& step, Vec normal, bool is_face, bool sticks) {
    const double speed = std::max(-velocity_.dot(normal), 0.0) * motion_.dt;
    const double depth = std::max(-remaining_.dot(normal), 0.0);
    const Vec here = place_.position;
    const double approach =
        std::max({(start_ - here).dot(normal), (leg_start_ - here).dot(normal), 0.0});
    const bool lay_on_it = approach <= (is_face ? 0 : 0x1p-10 * std::min(speed, 1.0));
    const double gravity = resting_speed(normal);
    const bool resting = lay_on_it && speed <= gravity;

    const double restitution = restitution_when(resting);
    double rise = restitution * depth;
    if (gravity > 0 && (!is_elastic() || resting))
        rise = std::min(rise, most_rise(speed, gravity, restitution, approach));
    double kept = rebound(step, normal, resting, 1 - time_left_);
    if (sticks) {
        kept = 0;
        velocity_ = normal * (restitution * speed / motion_.dt);
    }
    remaining_ = (remaining_ + normal * depth) * kept + normal * rise;
}

}  // namespace hitmask
