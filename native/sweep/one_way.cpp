#include "sweep/one_way.hpp"

#include "sweep/unit.hpp"

namespace hitmask {
namespace {

// Whether a foot that steps sideways onto a solid pixel goes under a surface that it was just
// above. The surface may rise by at most `most` between the two columns.
bool crosses_slope(const Shape& shape, Point from, Point solid, Coord most) {
    if (shape.contains(from)) return false;
    Coord rise = 1;
    for (; rise <= most && !is_top_edge(shape, solid); solid = solid + kUp) ++rise;
    for (; rise <= most && !shape.contains(from + kDown); from = from + kDown) ++rise;
    return rise <= most;
}

}  // namespace

Box feet_of(const Piece& subject) {
    const Box& box = subject.box;
    Box row{box.left, box.bottom - 1, box.right, box.bottom};
    // Only a sampler's box is loose.
    while (subject.sampler && row.top > box.top && !overlaps(subject, Piece::solid(row)))
        row = row + kUp;
    return row;
}

bool each_one_way_stop(const Shape& shape, const Piece& piece, const Piece& subject,
                       const Step& step, Visitor<Point> visit) {
    const Point by = step.to - step.from;
    const bool sideways = by.x && !by.y;
    if (by != kDown && !sideways && !step.turned_from) return false;
    const Piece moved = subject + step.to;
    if (!moved.box.meets(piece.box)) return false;
    Box feet = feet_of(moved);
    if (step.turned_from) feet.top = feet_of(*step.turned_from + step.from).bottom;
    return each_shared_pixel(moved, piece, feet, [&](Point pixel) {
        if (!sideways) return is_top_edge(shape, pixel) && visit(pixel);
        const Unit unit(to_vec({subject.box.width(), subject.box.height()}));
        return crosses_slope(shape, pixel - by, pixel, unit.stair()) && visit(pixel);
    });
}

bool one_way_blocks(const Shape& shape, const Piece& subject, Point from, Point by, Coord steps) {
    const Box way = (subject.box + (from + by)) | (subject.box + (from + by * steps));
    return shape.pieces(way, [&](const Piece& piece) {
        for (Coord done = 0; done < steps; ++done) {
            const Step step{from + by * done, from + by * (done + 1)};
            if (each_one_way_stop(shape, piece, subject, step, [](Point) { return true; }))
                return true;
        }
        return false;
    });
}

Coord drop_to_one_way(const Piece& subject, Coord most, const ObstacleSource& source) {
    const Box feet = feet_of(subject);
    source.obstacles(feet | (feet + Point{0, most}), [&](const Obstacle& obstacle) {
        for (Coord drop = 0; obstacle.one_way && drop < most; ++drop) {
            if (one_way_blocks(*obstacle.shape, subject, {0, drop}, kDown)) most = drop;
        }
        return false;
    });
    return most;
}

}  // namespace hitmask
