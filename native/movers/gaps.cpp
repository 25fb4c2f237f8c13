#include "movers/gaps.hpp"

namespace hitmask {

std::optional<Point> Gaps::nudge(Vec delta, Coord most) {
    const Point along{-into_.y, into_.x};
    const double lean = delta.dot(to_vec(along));
    const bool head_on = 2 * std::abs(lean) <= delta.dot(to_vec(into_));
    std::optional<Point> shifts[2];
    for (const Coord sign : {-1, 1}) {
        const Point side = along * sign;
        const bool backwards = sign_of(lean) == -sign;
        // At a slant it slides on to the next opening, and goes back only for a narrow one that it
        // has missed by a pixel.
        if (!head_on && !backwards) continue;
        const std::optional<Point> opening =
            end_of_face(side, head_on ? most : std::min<Coord>(most, 1));
        if (!opening || !(head_on ? is_passage(*opening) : is_narrow_passage(*opening, side)))
            continue;
        // One that has just turned into a narrow passage stays in it.
        if (backwards && has_wall_near(at_, -into_)) continue;
        shifts[sign > 0] = *opening - at_;
    }
    if (!shifts[0] || !shifts[1]) return shifts[0] ? shifts[0] : shifts[1];
    if (*shifts[0] == -*shifts[1]) return lean == 0 ? std::nullopt : shifts[lean > 0];
    return shifts[shifts[1]->length_squared() < shifts[0]->length_squared()];
}

std::optional<Point> Gaps::end_of_face(Point along, Coord steps) {
    for (Point at = at_; steps > 0 && !around_.blocked(at, along); --steps) {
        at = at + along;
        if (!around_.blocked(at, into_)) return at;
    }
    return std::nullopt;
}

// A dent, or a stair of a slanted wall, is none.
bool Gaps::is_passage(Point at) {
    for (Coord left = around_.unit().stair() + 1; left; --left, at = at + into_) {
        if (around_.blocked(at, into_)) return false;
    }
    return true;
}

bool Gaps::has_wall_near(Point at, Point way) {
    for (Coord left = around_.unit().stair() + 1; left; --left, at = at + way) {
        if (around_.blocked(at, way)) return true;
    }
    return false;
}

}  // namespace hitmask
