#include "movers/way_out.hpp"

#include "base/interrupt.hpp"
#include "movers/body.hpp"
#include "narrow_phase/separation.hpp"
#include "sweep/one_way.hpp"

namespace hitmask {
namespace {

// The pixels of a window that the middle can get to. Each depends on its two neighbours on the
// middle's side, so this is dynamic programming over the four quadrants.
Bitmap reach_of(Point middle, const Box& window, const ObstacleSource& source) {
    assert(window.contains(middle));
    Bitmap holding(window.width(), window.height()), others = holding, reached = holding;
    InterruptCheck interrupt;
    source.obstacles(window, [&](const Obstacle& obstacle) {
        interrupt.poll(64 + window.area() / kWordBits);
        const Shape& shape = *obstacle.shape;
        if (!obstacle.one_way)
            shape.paint(shape.contains(middle) ? holding : others, window.corner());
        return false;
    });
    enum State : std::uint8_t { kUnreached = 0, kStillInside = 1, kOutside = 2 };
    const View inside = holding.view(), walls = others.view();
    const Point start = middle - window.corner();
    for (const Point way : {Point{1, 1}, {-1, 1}, {1, -1}, {-1, -1}}) {
        const Coord columns = way.x > 0 ? window.width() - start.x : start.x + 1;
        std::vector<State> row(static_cast<std::size_t>(columns), kUnreached);
        row[0] = kStillInside;
        for (Coord y = start.y; 0 <= y && y < window.height(); y += way.y) {
            interrupt.poll(4 * columns);
            State before = kUnreached;
            Point pixel{start.x, y};
            for (State& state : row) {
                const int from = state | before;
                if (!from || walls.contains(pixel)) {
                    state = kUnreached;
                } else if (inside.contains(pixel)) {
                    state = from & kStillInside ? kStillInside : kUnreached;
                } else {
                    state = kOutside;
                }
                if (state) reached.set(pixel);
                before = state;
                pixel.x += way.x;
            }
        }
    }
    return reached;
}

}  // namespace

std::optional<Point> way_out(const Piece& body, Point middle, const ObstacleSource& source) {
    const Point stand_in = nearest_pixel(body, middle), lag = stand_in - middle;
    const Coord across = std::min(body.box.width() + std::abs(lag.x), kLongestWayOut);
    const Coord upright = std::min(body.box.height() + std::abs(lag.y), kLongestWayOut);
    const Box offsets{-across, -upright, across + 1, drop_to_one_way(body, upright, source) + 1};
    const SolidObstacles solids(source, OneWay::kTopEdges);

    // Mostly the nearest free offset will do, or there is none.
    const std::optional<Point> nearest = separation_among(body, solids, offsets);
    if (!nearest) return std::nullopt;
    const Box way = Box::of(middle) | Box::of(stand_in + *nearest);
    if (!solids.may_touch(way) ||
        reach_of(middle, way, source).view().contains(stand_in + *nearest - way.corner()))
        return nearest;

    const Box ends = offsets + stand_in, window = Box::of(middle) | ends;
    const Bitmap allowed = crop(reach_of(middle, window, source).view(), ends - window.corner());
    const View view = allowed.view();
    return separation_among(body, solids, offsets, &view);
}

}  // namespace hitmask
