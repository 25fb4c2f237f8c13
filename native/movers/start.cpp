#include "movers/start.hpp"

#include "movers/body.hpp"
#include "movers/floor_search.hpp"
#include "movers/way_out.hpp"

namespace hitmask {
namespace {

// How far up feet go that have grown down through a one-way edge. What was assigned to y is no
// growth: that is how a sprite drops through a platform.
Coord rise_of_grown_feet(Surroundings& around, const LastMove& last) {
    const Coord leap = std::max<Coord>(around.body().anchor().y - last.anchor.y, 0);
    const Coord growth = std::min(around.subject().box.bottom - (last.feet + leap), kMaxSide);
    if (growth <= 0) return 0;
    return growth - drop_to_one_way(around.subject() + Point{0, -growth}, growth, around.source());
}

// The remembered one, unless the sprite has leapt away from it.
Point middle_at(Point at, const Surroundings& around, const LastMove* last) {
    const Piece& body = around.subject();
    if (last && (body.contains(last->middle - at) || body.contains(last->middle)))
        return last->middle;
    if (last && last->anchor == around.body().anchor() &&
        (body.box + at).grown(kLongestWayOut).contains(last->middle))
        return last->middle;
    return middle_pixel(body) + at;
}

// A walker that has swung into something backs away along its floor, if there is room.
std::optional<Point> back_away(Surroundings& around, FloorSearch& floor, Point at, Point middle) {
    const Piece& body = around.subject();
    const std::optional<Point> way = way_out_sideways(body + at, middle, around.source());
    if (!way) return std::nullopt;
    const Point side{sign_of(static_cast<double>(way->x)), 0};
    Point out = at + *way;
    // On a one-way slope it may have to go a little further, to have room to get back on top.
    for (Coord left = std::min(body.box.width(), kLongestWayOut) - std::abs(way->x);; --left) {
        if (const std::optional<Point> stance = floor.stance(out)) return stance;
        if (!floor.one_way_stance(out)) return at + *way;  // off a ledge
        if (left <= 0 || !side.x || around.is_inside(out + side)) return std::nullopt;
        out = out + side;
    }
}

// The way out for one that stood on floor.
std::optional<Point> way_out_on_floor(Surroundings& around, FloorSearch& floor, Point at,
                                      Point middle) {
    if (floor.floor_has_stayed()) {
        if (const std::optional<Point> out = back_away(around, floor, at, middle)) return out;
    }
    const std::optional<Point> way = way_out(around.subject() + at, middle, around.source());
    if (!way) return std::nullopt;
    if (const std::optional<Point> stance = floor.stance(at + *way)) return stance;
    const std::optional<Point> edge = floor.one_way_stance(at + *way);
    const bool under_its_floor = edge && edge->y < at.y + way->y;
    return under_its_floor ? std::nullopt : std::optional(at + *way);
}

}  // namespace

Start find_start(Surroundings& around, const LastMove* last) {
    const Piece& body = around.subject();
    std::optional<FloorSearch> floor;
    if (remembers_floor(last, around.body().anchor())) floor.emplace(around, *last);
    const bool planted = floor && last->mover == Mover::kWalk;
    Point at;
    if (last) at.y = planted ? last->feet - body.box.bottom : -rise_of_grown_feet(around, *last);
    Point middle = middle_at(at, around, last);
    if (floor) {
        const std::optional<Point> stance = floor->stance(at);
        if (stance) at = *stance;
        if (!stance && (around.is_inside(at) || floor->floor_has_stayed()))
            at = floor->one_way_stance(at).value_or(at);
    }
    if (!around.is_inside(at) && body.contains(middle - at)) return {at, middle};

    if (!(body.box + at).grown(kLongestWayOut).contains(middle)) middle = middle_pixel(body) + at;
    std::optional<Point> out;
    if (floor) {
        out = way_out_on_floor(around, *floor, at, middle);
    } else if ((out = way_out(body + at, middle, around.source()))) {
        out = at + *out;
    }
    return out ? Start{*out, middle_pixel(body) + *out} : Start{at, middle, true};
}

}  // namespace hitmask
