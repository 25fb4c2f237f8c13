#include "routes/trace.hpp"

namespace hitmask {

Trace::Trace(const Wavefront& wave, Point start)
    : wave_(wave), start_(start), time_(wave.time_at(start)) {
    while (steps_ < kMostSteps && end() != wave.goal()) {
        if (!go_direct() && !go_back_in_time()) break;
    }
    assert(steps_ > 0);
}

bool Trace::go_direct() {
    if (time_ != wave_.time_in_the_open(end())) return false;
    const Point line = wave_.goal() - start_, done = offsets_[steps_];
    const Point sign = signs_of(wave_.goal() - end()), along_x{sign.x, 0}, along_y{0, sign.y};
    const bool x_first = std::abs(line.y) * (2 * std::abs(done.x) + 1) <=
                         std::abs(line.x) * (2 * std::abs(done.y) + 1);
    for (const Point step : {x_first ? along_x : along_y, x_first ? along_y : along_x}) {
        const Wavefront::Time time = wave_.time_at(end() + step);
        if (step != Point{} && time == wave_.time_in_the_open(end() + step) && take(step, time))
            return true;
    }
    return false;
}

// It takes the axes in turn where both lead back, and so follows a diagonal.
bool Trace::go_back_in_time() {
    const Point first = last_step_.x ? Point{0, 1} : Point{1, 0}, second{first.y, first.x};
    for (const Point step : {first, -first, second, -second}) {
        const Wavefront::Time time = wave_.time_at(end() + step);
        if (Wavefront::is_earlier(time, time_) && take(step, time)) return true;
    }
    return false;
}

bool Trace::take(Point step, Wavefront::Time time) {
    const Point done = offsets_[steps_];
    if (step.x * done.x + step.y * done.y < 0) return false;
    offsets_[++steps_] = done + step;
    last_step_ = step;
    time_ = time;
    return true;
}

}  // namespace hitmask
