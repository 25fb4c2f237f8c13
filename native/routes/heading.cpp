#include "routes/heading.hpp"

#include "movers/glide.hpp"
#include "routes/free_space.hpp"
#include "sweep/path.hpp"

namespace hitmask {
namespace {

constexpr double kTopSpeed = 4;  // in pixels a frame, for which a heading must hold

// Whether `glide` might nudge a body that is in this cell off its way: see movers/gaps.hpp.
bool invites_nudge(const View& free, Point cell, Vec way) {
    const Point along_x{sign_of(way.x), 0}, along_y{0, sign_of(way.y)};
    const auto at_wall = [&](Point into, Point along) {
        if (free.contains(cell + into) || !free.box().contains(cell + into)) return false;
        const bool head_on = 2 * way.dot(to_vec(along)) <= way.dot(to_vec(into));
        return head_on || (free.contains(cell - along) && free.contains(cell - along + into));
    };
    return at_wall(along_x, along_y) || at_wall(along_y, along_x);
}

// Whether a glide goes just where it is sent.
bool is_plain_glide(const View& free, const Spot& spot, Vec way) {
    for (Path path = Path::from_within(spot.within, way); !path.finished(); path.advance()) {
        const Point cell = spot.cell + path.offset();
        if (invites_nudge(free, cell, way) || !is_clear_move(free, cell, path.next())) return false;
    }
    return true;
}

// Whether the first stretch of the straight line to the goal is clear, and is no detour.
bool can_go_straight(const View& free, const Wavefront& wave, const Spot& spot) {
    if (!wave.came_straight_to(spot.cell)) return false;
    const Vec line = to_vec(wave.goal() - spot.cell);
    const Vec way = line * std::min(2 * kTopSpeed / line.length(), 1.0);
    return is_plain_glide(free, spot, way) &&
           wave.came_straight_to(spot.cell + Path::from_within(spot.within, way).delta());
}

// To just past the middle of the border that a step of the trace crosses.
Vec way_through(const Trace& trace, int step, const Spot& spot) {
    const Vec border = to_vec(trace.offset(step - 1) + trace.offset(step)) * 0.5;
    return (border - spot.within) * (1 + 0x1p-10);
}

// Glides from one spot, to see which headings lead on from it.
class Trial {
  public:
    Trial(const View& free, const Wavefront& wave, const Spot& spot, Point first_step, Sprite& body,
          const ObstacleSource& obstacles)
        : free_(free),
          wave_(wave),
          spot_(spot),
          first_step_(first_step),
          body_(body),
          obstacles_(obstacles) {}

    // Keeps the first heading with the fewest faults. True once it has one with none.
    bool offer(Vec way) {
        // One that starts by sliding may stand still at a speed that is not tried.
        const Point first_move = Path::from_within(spot_.within, way.unit() * 2).next();
        int faults = !is_clear_move(free_, spot_.cell, first_move);
        for (const double speed : {0.25, 1.0, kTopSpeed, 3.0, 2.0, 3.5, 2.5, 1.5}) {
            if (faults >= least_faults_) return false;
            // A slow body would try the same again in the next frame, so that fault counts most.
            if (!leads_on(way.unit() * speed)) faults += speed <= 1 ? 16 : 2;
        }
        if (faults >= least_faults_) return false;
        best_ = way.unit();
        least_faults_ = faults;
        return faults == 0;
    }
    Vec best() const { return best_; }

  private:
    bool leads_on(Vec delta) {
        // A glide that ends past the limit throws.
        constexpr double kMargin = 1 << 16;
        if (std::max(std::abs(spot_.position.x), std::abs(spot_.position.y)) >
            kMaxCoordinate - kMargin)
            return is_plain_glide(free_, spot_, delta);
        body_.place(spot_.position, body_.snap());
        const Point anchor = body_.anchor();
        const Vec end = end_of_glide(body_, {delta, 1, {}}, obstacles_).position;
        const Point moved = snap_point(end, body_.snap()) - anchor;
        if (wave_.is_nearer(spot_.cell + moved, spot_.cell)) return true;
        // A slow one need only go on towards the next cell.
        return delta.length() < 1.25 && (moved == Point{} || moved == first_step_) &&
               (end - spot_.position).dot(to_vec(first_step_)) > delta.length() / 4;
    }

    const View& free_;
    const Wavefront& wave_;
    const Spot& spot_;
    const Point first_step_;
    Sprite& body_;
    const ObstacleSource& obstacles_;
    Vec best_;
    int least_faults_ = INT32_MAX;
};

}  // namespace

std::optional<Vec> plain_heading(const View& free, const Wavefront& wave, const Spot& spot) {
    if (can_go_straight(free, wave, spot)) return to_vec(wave.goal() - spot.cell).unit();
    const Trace trace(wave, spot.cell);
    Vec way = to_vec(trace.offset(trace.steps()));
    for (int step = trace.steps(); way.length() > kTopSpeed;
         way = way_through(trace, step--, spot)) {
        if (is_plain_glide(free, spot, way)) return way.unit();
    }
    return std::nullopt;
}

Vec tried_heading(const View& free, const Wavefront& wave, const Spot& spot, Sprite& body,
                  const ObstacleSource& obstacles) {
    constexpr int kFurthestAim = 6;
    const Trace trace(wave, spot.cell);
    Trial trial(free, wave, spot, trace.offset(1), body, obstacles);
    for (int step = std::min(trace.steps(), kFurthestAim); step > 1; --step) {
        if (trial.offer(to_vec(trace.offset(step))) || trial.offer(way_through(trace, step, spot)))
            return trial.best();
    }
    const Vec ahead = to_vec(trace.offset(1)), side{-ahead.y, ahead.x};
    for (const double lean : {0.0, 0.6, -0.6, 1.5, -1.5}) {
        if (trial.offer(ahead + side * lean)) break;
    }
    return trial.best();
}

}  // namespace hitmask
