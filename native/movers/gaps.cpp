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
    const Piece& body = around_.subject();
    const Coord half_length = (into_.x ? body.box.width() : body.box.height()) / 2;
    const Coord breadth = into_.x ? body.box.height() : body.box.width();
    const SolidObstacles solids(around_.source(), OneWay::kTopEdges);
    for (const Point side : {Point{-into_.y, into_.x}, Point{into_.y, -into_.x}}) {
        // Mostly there is no rim on the far side.
        if (around_.blocked(at_, side) || !solids.overlaps(body + (at_ + side * (breadth / 2))))
            continue;
        // Down this rim, until the body's widest part lies in the passage.
        Point at = at_;
        Coord depth = 0;
        for (Coord aside = 1; aside <= breadth / 4 && !around_.blocked(at, side); ++aside) {
            at = at + side;
            for (; depth < half_length && !around_.blocked(at, into_); ++depth) at = at + into_;
            if (depth < half_length) continue;
            if (has_wall_near(at, side) && is_open(at_, side, aside) &&
                is_open(at_ + side * aside, into_, half_length))
                return side * aside;
            break;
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

bool Gaps::is_open(Point at, Point way, Coord steps) {
    for (; steps; --steps, at = at + way) {
        if (around_.blocked(at, way)) return false;
    }
    return true;
}

}  // namespace hitmask
