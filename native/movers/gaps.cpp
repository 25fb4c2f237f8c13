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

std::optional<Point> Gaps::off_the_rim() {
    const Box& body = around_.subject().box;
    const Coord length = into_.x ? body.width() : body.height();
    const Coord breadth = into_.x ? body.height() : body.width();
    for (const Point side : {Point{-into_.y, into_.x}, Point{into_.y, -into_.x}}) {
        Point at = at_;
        for (Coord left = breadth / 4; left && !around_.blocked(at, side); --left) {
            at = at + side;
            const Point inside = at + into_ * (length / 2);
            // It lies in the passage once its widest part does.
            if (around_.is_inside(inside) || !is_open(at, length / 2)) continue;
            if (has_wall_near(inside, side) && has_wall_near(inside, -side)) return at - at_;
        }
    }
    return std::nullopt;
}

std::optional<Point> Gaps::end_of_face(Point along, Coord steps) {
    for (Point at = at_; steps > 0 && !around_.blocked(at, along); --steps) {
        at = at + along;
        if (!around_.blocked(at, into_)) return at;
    }
    return std::nullopt;
}

bool Gaps::is_open(Point at, Coord depth) {
    for (; depth; --depth, at = at + into_) {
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
