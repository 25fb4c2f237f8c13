#include "movers/way_out.hpp"

#include "base/interrupt.hpp"
#include "movers/body.hpp"
#include "narrow_phase/separation.hpp"
#include "sweep/one_way.hpp"
#include "sweep/path.hpp"

namespace hitmask {
namespace {

// Where the middle can get to, within a window. It may leave the shapes that it starts in.
class MiddleWays {
  public:
    MiddleWays(Point middle, const Box& window, const ObstacleSource& source)
        : corner_(window.corner()),
          start_(middle - corner_),
          holding_(window.width(), window.height()),
          others_(holding_) {
        assert(window.contains(middle));
        source.obstacles(window, [&](const Obstacle& obstacle) {
            interrupt_.poll(64 + window.area() / kWordBits);
            const Shape& shape = *obstacle.shape;
            if (!obstacle.one_way)
                shape.paint(shape.contains(middle) ? holding_ : others_, corner_);
            return false;
        });
    }

    // In a straight line, under the corner rule.
    bool leads_to(Point pixel) const {
        int state = kStillInside;
        Path path = Path::between_centers(pixel - corner_ - start_);
        for (; state && !path.finished(); path.advance()) {
            const Point at = start_ + path.offset(), move = path.next();
            if (move.x && move.y)
                state = enter(at + Point{move.x, 0}, state) | enter(at + Point{0, move.y}, state);
            state = enter(at + move, state);
        }
        return state;
    }

    // By any steps that never turn back, which rules out most of the rest at once. A pixel depends
    // on its two neighbours on the middle's side, so this is dynamic programming in each quadrant.
    Bitmap may_lead_to() {
        Bitmap reached(holding_.width(), holding_.height());
        for (const Point way : {Point{1, 1}, {-1, 1}, {1, -1}, {-1, -1}}) {
            const Coord columns = way.x > 0 ? reached.width() - start_.x : start_.x + 1;
            std::vector<int> row(static_cast<std::size_t>(columns), kUnreached);
            row[0] = kStillInside;
            for (Coord y = start_.y; 0 <= y && y < reached.height(); y += way.y) {
                interrupt_.poll(4 * columns);
                int before = kUnreached;
                Point pixel{start_.x, y};
                for (int& state : row) {
                    before = state = enter(pixel, state | before);
                    if (state) reached.set(pixel);
                    pixel.x += way.x;
                }
            }
        }
        return reached;
    }

  private:
    static constexpr int kUnreached = 0, kStillInside = 1, kOutside = 2;

    // The middle's state at a pixel, from those that it can have on the pixel before.
    int enter(Point pixel, int before) const {
        if (!before || others_.view().contains(pixel)) return kUnreached;
        return holding_.view().contains(pixel) ? before & kStillInside : kOutside;
    }

    const Point corner_, start_;
    Bitmap holding_, others_;  // the shapes that it starts in, and the rest
    InterruptCheck interrupt_;
};

// The shortest way among some offsets.
std::optional<Point> way_among(const Box& offsets, const Piece& body, Point middle, Point stand_in,
                               const ObstacleSource& source) {
    const SolidObstacles each_solid(source, OneWay::kTopEdges);
    // Drawn as one mask, a crowd is no slower to search than a wall, and the search gives up at the
    // same point whatever the order of the shapes. There is room for a body of 2,000 a side.
    constexpr Coord kLargestDrawing = 1 << 24;
    const Box near = (body.box + offsets.corner()) |
                     (body.box + Point{offsets.right - 1, offsets.bottom - 1}) | Box::of(middle);
    std::optional<PlacedMask> drawn;
    if (near.area() <= kLargestDrawing && std::max(near.width(), near.height()) <= kMaxSide)
        drawn.emplace(make_mask(each_solid.render(near)), near.corner());
    const Region& solids = drawn ? static_cast<const Region&>(*drawn) : each_solid;

    // Mostly the nearest free offset will do, or there is none.
    const std::optional<Point> nearest = separation_among(body, solids, offsets);
    if (!nearest) return std::nullopt;
    const Box way = Box::of(middle) | Box::of(stand_in + *nearest);
    if (!solids.may_touch(way) || MiddleWays(middle, way, source).leads_to(stand_in + *nearest))
        return nearest;

    const Box ends = offsets + stand_in, window = Box::of(middle) | ends;
    MiddleWays ways(middle, window, source);
    const Bitmap candidates = crop(ways.may_lead_to().view(), ends - window.corner());
    const auto is_allowed = [&](Point offset) { return ways.leads_to(stand_in + offset); };
    const OffsetFilter filter{candidates.view(), is_allowed};
    return separation_among(body, solids, offsets, &filter);
}

// How far it may go along each axis.
Point longest_way(const Piece& body, Point lag) {
    return {std::min(body.box.width() + std::abs(lag.x), kLongestWayOut),
            std::min(body.box.height() + std::abs(lag.y), kLongestWayOut)};
}

}  // namespace

std::optional<Point> way_out_sideways(const Piece& body, Point middle,
                                      const ObstacleSource& source) {
    const Point stand_in = nearest_pixel(body, middle);
    const Coord across = longest_way(body, stand_in - middle).x;
    return way_among({-across, 0, across + 1, 1}, body, middle, stand_in, source);
}

std::optional<Point> way_out(const Piece& body, Point middle, const ObstacleSource& source) {
    const Point stand_in = nearest_pixel(body, middle);
    const auto [across, upright] = longest_way(body, stand_in - middle);
    const Box offsets{-across, -upright, across + 1, drop_to_one_way(body, upright, source) + 1};
    const std::optional<Point> way = way_among(offsets, body, middle, stand_in, source);
    if (!way || !way->x) return way;
    // Near the mouth of a duct, a tall body would go round the end of a thin ceiling and onto it.
    // If straight on is shorter, though too far as yet, it has no way out.
    const Coord shorter = whole_root(static_cast<Coord>(way->length_squared()) - 1);
    const bool straight_on = shorter > across && way_among({-shorter, 0, shorter + 1, 1}, body,
                                                           middle, stand_in, source);
    return straight_on ? std::nullopt : way;
}

}  // namespace hitmask
