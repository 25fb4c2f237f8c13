#include "routes/heading.hpp"

#include "routes/free_space.hpp"

namespace hitmask {
namespace {

// The first cells of a way to the goal, by steps along the axes. It never turns back on an axis.
class Trace {
  public:
    static constexpr int kSteps = 12;

    Trace(const Wavefront& wave, Point start) : wave_(wave), time_(wave.time_at(start)) {
        cells_[0] = start;
        while (steps_ < kSteps && end() != wave.goal() && (go_direct() || go_back_in_time())) {
        }
    }

    int steps() const { return steps_; }
    Point at(int step) const { return cells_[step]; }
    Point end() const { return cells_[steps_]; }
    // Whether it has kept to the line to the goal.
    bool is_straight() const { return is_straight_; }

  private:
    bool go_direct() {
        if (time_ != wave_.time_in_the_open(end())) return false;
        const Point line = wave_.goal() - at(0), done = end() - at(0), left = wave_.goal() - end();
        const Point along_x{sign(left.x), 0}, along_y{0, sign(left.y)};
        const bool x_first = std::abs(line.y) * (2 * std::abs(done.x) + 1) <=
                             std::abs(line.x) * (2 * std::abs(done.y) + 1);
        for (const Point step : {x_first ? along_x : along_y, x_first ? along_y : along_x}) {
            const Wavefront::Time time = wave_.time_at(end() + step);
            if (step != Point{} && time == wave_.time_in_the_open(end() + step) && take(step, time))
                return true;
            is_straight_ = false;
        }
        return false;
    }

    // It takes the axes in turn where both lead back, and so follows a diagonal.
    bool go_back_in_time() {
        is_straight_ = false;
        const Point first = last_.x ? Point{0, 1} : Point{1, 0}, second{first.y, first.x};
        for (const Point step : {first, -first, second, -second}) {
            if (turns_back(step)) continue;
            const Wavefront::Time time = wave_.time_at(end() + step);
            if (Wavefront::is_earlier(time, time_)) return take(step, time);
        }
        return false;
    }

    static Coord sign(Coord value) { return (value > 0) - (value < 0); }
    bool turns_back(Point step) const {
        const Point done = end() - at(0);
        return step.x * done.x + step.y * done.y < 0;
    }
    bool take(Point step, Wavefront::Time time) {
        if (turns_back(step)) return false;
        cells_[steps_ + 1] = end() + step;
        ++steps_;
        last_ = step;
        time_ = time;
        return true;
    }

    const Wavefront& wave_;
    Wavefront::Time time_;
    Point cells_[kSteps + 1], last_;
    int steps_ = 0;
    bool is_straight_ = true;
};

}  // namespace

Vec heading_at(const View& free, const Wavefront& wave, Point cell) {
    if (cell == wave.goal() || wave.time_at(cell) == Wavefront::kNever) return {};
    const Trace trace(wave, cell);
    assert(trace.steps() > 0);
    if (trace.is_straight()) return to_vec(wave.goal() - cell).unit();
    int aim = trace.steps();
    if (!is_clear_line(free, cell, trace.end())) {
        for (aim = 2; is_clear_line(free, cell, trace.at(aim));) ++aim;
    }
    return to_vec(trace.at(aim) - cell).unit();
}

}  // namespace hitmask
