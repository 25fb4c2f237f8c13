#include "routes/string_pulling.hpp"

#include "routes/free_space.hpp"
#include "sweep/path.hpp"

namespace hitmask {
namespace {

// A galloping search for a number from `low` to `high` that passes a test while the next does not.
// `low` is known to pass.
template <class Passes>
Coord last_passing(Coord low, Coord high, Passes passes) {
    bool is_growing = true;
    for (Coord stride = 1; low < high; stride *= 1 + is_growing) {
        const Coord tried = is_growing ? std::min(low + stride, high) : (low + high + 1) / 2;
        if (passes(tried)) {
            low = tried;
        } else {
            high = tried - 1;
            is_growing = false;
        }
    }
    return low;
}

bool is_clear_line(const View& free, Point from, Point to) {
    for (Path path = Path::between_centers(to - from); !path.finished(); path.advance()) {
        if (!is_clear_move(free, from + path.offset(), path.next())) return false;
    }
    return true;
}

double length_via(Point from, Point bend, Point to) {
    return to_vec(bend - from).length() + to_vec(to - bend).length();
}

// From each bend, it goes to the furthest place on the old way that it finds to be in sight.
std::vector<Point> pulled_forwards(const View& free, const std::vector<Point>& way,
                                   InterruptCheck& interrupt) {
    const auto sees = [&](Point from, Point to) {
        interrupt.poll(4 * (std::abs(to.x - from.x) + std::abs(to.y - from.y)));
        return is_clear_line(free, from, to);
    };
    const auto at = [&](Coord index) { return way[static_cast<std::size_t>(index)]; };
    const auto last = static_cast<Coord>(way.size()) - 1;
    std::vector<Point> pulled{way.front()};
    for (Coord next = 1; next <= last; ++next) {
        const Point from = pulled.back();
        next = last_passing(next, last, [&](Coord index) { return sees(from, at(index)); });
        const Point bend = at(next), after = at(std::min(next + 1, last));
        const Path leg = Path::between_centers(after - bend);
        const auto on_leg = [&](Coord steps) { return bend + leg.at(steps).offset(); };
        pulled.push_back(on_leg(last_passing(0, leg.length() - 1, [&](Coord steps) {
            const Point cell = on_leg(steps);
            return sees(from, cell) && sees(cell, after);
        })));
        if (length_via(from, pulled.back(), after) >= length_via(from, bend, after))
            pulled.back() = bend;
    }
    return pulled;
}

}  // namespace

void pull_tight(const View& free, std::vector<Point>& way) {
    InterruptCheck interrupt;
    // One pass leaves each bend past its corner, and a pass from the other end draws it back.
    for (int pass = 0; pass < 4 && way.size() > 1; ++pass) {
        way = pulled_forwards(free, way, interrupt);
        std::reverse(way.begin(), way.end());
    }
}

}  // namespace hitmask
