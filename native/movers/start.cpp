#include "movers/start.hpp"

#include "movers/body.hpp"
#include "movers/way_out.hpp"

namespace hitmask {
namespace {

// Finds the floor that a sprite stood on. A walker goes up or down to any floor nearby, but is
// lifted onto no one-way shape other than its own. The other movers only rise with their own.
class FloorSearch {
  public:
    FloorSearch(Surroundings& around, const LastMove& last)
        : around_(around), last_(last), planted_(last.mover == Mover::kWalk) {}

    Point from(Point at) {
        if (holds(at)) return at;
        const bool starts_inside = around_.is_inside(at);
        bool can_rise = true;
        for (Coord gone = 1, most = reach(); gone <= most; ++gone) {
            const Point above = at - Point{0, gone}, below = at + Point{0, gone};
            can_rise = can_rise && (starts_inside || !around_.is_inside(above));
            const bool freed = planted_ && starts_inside && !around_.is_inside(above);
            if (freed || (can_rise && is_on_one_way(above, last_.floor))) return above;
            if (planted_ && holds(below)) return below;
        }
        return at;
    }

  private:
    static constexpr std::uint64_t kAnyShape = 0;

    // On a slope, a new frame can stand on another foot, at another height.
    Coord reach() const {
        constexpr double kSteepest = 2;
        const Box& box = around_.subject().box;
        const Coord step = length_or_stair(last_.gait.step, unit_of(around_.body()));
        return std::max(box.height() / 4, step) +
               ceil_coord(std::min(last_.slope, kSteepest) * static_cast<double>(box.width()));
    }

    bool holds(Point at) {
        return around_.blocked(at, kDown) &&
               (!around_.is_inside(at) || is_on_one_way(at, kAnyShape));
    }

    bool is_on_one_way(Point at, std::uint64_t order) {
        if (!around_.blocked(at, kDown)) return false;
        const Blockers under = around_.blockers({at, at + kDown});
        return std::any_of(under.begin(), under.end(), [&](const Obstacle* one) {
            return one->one_way && (order == kAnyShape || one->order == order);
        });
    }

    Surroundings& around_;
    const LastMove& last_;
    const bool planted_;
};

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

}  // namespace

Start find_start(Surroundings& around, const LastMove* last) {
    const Piece& body = around.subject();
    const bool had_floor = remembers_floor(last, around.body().anchor());
    const bool planted = had_floor && last->mover == Mover::kWalk;
    Point at;
    if (last) at.y = planted ? last->feet - body.box.bottom : -rise_of_grown_feet(around, *last);
    Point middle = middle_at(at, around, last);
    if (had_floor) at = FloorSearch(around, *last).from(at);
    if (!around.is_inside(at) && body.contains(middle - at)) return {at, middle};

    if (!(body.box + at).grown(kLongestWayOut).contains(middle)) middle = middle_pixel(body) + at;
    const std::optional<Point> out = way_out(body + at, middle, around.source());
    if (!out) return {at, middle, true};
    at = at + *out;
    if (planted) at = FloorSearch(around, *last).from(at);
    return {at, middle_pixel(body) + at};
}

}  // namespace hitmask
