#include "movers/bounce.hpp"

#include "movers/flight.hpp"

namespace hitmask {
namespace {

// In pixels a frame, about the strongest gravity that games use. A ball that lies on a surface, and
// meets it no faster than this, is resting on it.
constexpr double kSlow = 1;

// Rounding must never add speed.
Vec no_faster(Vec velocity, Vec before) {
    const double most = before.length() * (1 - 0x1p-50), speed = velocity.length();
    return speed > most ? velocity * (most / speed) : velocity;
}

// How far from a surface a ball may end the frame in which it loses speed on it. The caller adds a
// whole frame's gravity before the impact and none after, so an early impact gains height for free.
// Under a gravity g, a gain of (1 - e) v ((1 + e) v / g - 1) / 2 would keep it bouncing for ever.
double most_rise(double speed, double restitution, double approach) {
    if (speed <= kSlow) return 0;
    const double frames_aloft = (1 + restitution) * speed / (1.5 * kSlow);
    return approach + (1 - restitution) * speed * std::max(frames_aloft - 1, 0.0) / 2;
}

class Ball {
  public:
    Ball(const Sprite& sprite, Vec velocity, Material material, const ObstacleSource& source)
        : flight_(sprite, velocity, source),
          material_(material),
          velocity_(velocity),
          rest_(velocity) {}

    Move move() {
        keeps_hits_ = true;
        if (!fly()) return stuck_move(flight_.around().sprite());
        return flight_.finish(velocity_, std::move(hits_));
    }

    BallState state() {
        if (!fly()) return {flight_.around().sprite().position(), {}};
        return {flight_.land(), velocity_};
    }

  private:
    // After so many collisions in a row with less than this way between them, it is jammed, and the
    // rest of the frame is dropped.
    static constexpr int kPatience = 12;
    static constexpr double kHeadway = 0.25;

    // False if it is stuck.
    bool fly() {
        if (!flight_.start()) return false;
        start_ = flight_.place().position;
        for (int idle = 0; idle < kPatience && !(rest_ == Vec{});) {
            leg_start_ = flight_.place().position;
            const std::optional<Collision> collision = flight_.advance(rest_);
            if (!collision) break;
            idle = rest_.length() * collision->fraction < kHeadway ? idle + 1 : 0;
            time_left_ *= 1 - collision->fraction;
            rest_ = collision->rest;
            respond(*collision);
        }
        return true;
    }

    void respond(const Collision& collision) {
        const Contour& contour = collision.contour;
        const Vec into = to_vec(contour.into()), incoming = velocity_;
        rebound(collision.step(), contour.normal(), settles(contour));
        if (contour.is_face()) {
            // In a slot of its own width, it would cross to and fro in no time.
            const bool slot = flight_.around().blocked(contour.at(), -contour.into());
            if (slot) rest_ = rest_ - into * rest_.dot(into);
            return;
        }
        velocity_ = no_faster(velocity_, incoming);
        if (rest_.dot(into) <= 0) return;
        // It has left the slope's line, but one of its stairs is still in the way.
        if (!flight_.clear_stair(contour)) rebound(collision.step(), into * -1, false);
    }

    // Normals are blurred at the bottom of a pit, and would keep a slow ball astir there.
    bool settles(const Contour& contour) const {
        return material_.restitution < 1 && !contour.is_face() && velocity_.length() <= 2 * kSlow &&
               !contour.leads_on(velocity_, velocity_);
    }

    void rebound(const Step& step, Vec normal, bool sticks) {
        const double speed = std::max(-velocity_.dot(normal), 0.0);
        const double depth = std::max(-rest_.dot(normal), 0.0);
        const Vec here = flight_.place().position;
        const double approach =
            std::max({(start_ - here).dot(normal), (leg_start_ - here).dot(normal), 0.0});
        const bool resting = speed <= kSlow && approach < 0x1p-10;
        const bool elastic = material_.restitution == 1;
        const double restitution = resting && !elastic ? 0 : material_.restitution;

        double rise = restitution * depth;
        if (!elastic || resting) rise = std::min(rise, most_rise(speed, restitution, approach));

        const Vec sliding = velocity_ + normal * speed;
        const double grip = material_.friction * ((1 + restitution) * speed);
        const double kept = sticks ? 0 : grip == 0 ? 1 : std::max(1 - grip / sliding.length(), 0.0);
        velocity_ = sliding * kept + normal * (restitution * speed);
        rest_ = (rest_ + normal * depth) * kept + normal * rise;
        if (speed > 0 && !resting) record(step, normal);
    }

    void record(const Step& step, Vec normal) {
        if (impacts_++ == kMaxImpacts) {
            throw LimitError("velocity would take more than " + limit_text(kMaxImpacts) +
                             " impacts");
        }
        if (!keeps_hits_) return;
        Surroundings& around = flight_.around();
        const Blockers blockers = around.blockers(step);
        hits_.push_back(hit_at_point(flight_.progress(1 - time_left_),
                                     around.impact(blockers, step, normal), blockers));
    }

    Flight flight_;
    const Material material_;
    Vec velocity_;
    Vec rest_;  // of this frame's way
    double time_left_ = 1;
    Vec start_, leg_start_;  // its position as the frame began, and after the last collision
    std::size_t impacts_ = 0;
    bool keeps_hits_ = false;
    std::vector<Hit> hits_;
};

}  // namespace

Move plan_bounce(const Sprite& sprite, Vec velocity, Material material,
                 const ObstacleSource& source) {
    assert(0 <= material.restitution && material.restitution <= 1 && material.friction >= 0);
    check_coordinates("position + velocity", sprite.position() + velocity);
    if (sprite.bounds().empty()) return unhindered_move(sprite, velocity);
    return Ball(sprite, velocity, material, source).move();
}

BallState state_after_bounce(const Sprite& sprite, Vec velocity, Material material,
                             const ObstacleSource& source) {
    assert(0 <= material.restitution && material.restitution <= 1 && material.friction >= 0);
    assert(in_limits(sprite.position() + velocity));
    if (sprite.bounds().empty()) return {sprite.position() + velocity, velocity};
    return Ball(sprite, velocity, material, source).state();
}

bool flies_clear(const Box& box, BallState ball, const ObstacleSource& source) {
    const Vec start = ball.position, end = start + ball.velocity;
    assert(in_limits(end));
    // Across zero, Snap::kTrunc can make the position give way.
    if ((start.x < 0) != (end.x < 0) || (start.y < 0) != (end.y < 0)) return false;
    // The last cell is within two of the velocity's floor, and a face is met from the cell before.
    constexpr Coord kMargin = 3;
    return !source.may_touch((box | (box + floor_point(ball.velocity))).grown(kMargin));
}

}  // namespace hitmask
