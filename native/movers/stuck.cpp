#include "movers/stuck.hpp"

namespace hitmask {
namespace {

// The pixels of the body that lie in a region, counted from its box.
Mask buried_part(const Piece& body, const Region& region) {
    const Bitmap solid = region.render(body.box);
    return Mask(intersect(solid.view(), solid.box(), body.view(), body.box.corner() - body.origin));
}

}  // namespace

bool may_crawl(const Piece& body, Point middle, Point by, const ObstacleSource& source) {
    const Piece moved = body + by;
    bool enters_a_shape = false;
    const bool barred =
        source.obstacles(moved.box | Box::of(middle + by), [&](const Obstacle& one) {
            const Shape& shape = *one.shape;
            if (one.one_way) return one_way_blocks(shape, body, {}, by);
            if (shape.contains(middle)) return false;
            enters_a_shape = enters_a_shape || (!shape.overlaps(body) && shape.overlaps(moved));
            return shape.contains(middle + by);
        });
    if (barred) return false;
    const SolidObstacles solids(source, OneWay::kTopEdges);
    if (enters_a_shape && solids.contains(middle)) return false;
    const Mask before = buried_part(body, solids);
    if (before.count() == body.mask->count()) return !enters_a_shape;
    const Mask after = buried_part(moved, solids);
    // The next tile of a low ceiling is no new shape, as it buries only what was buried already.
    if (enters_a_shape) return before.overlap_area(after, {}) == after.count();
    return after.count() <= before.count();
}

std::optional<Support> floor_under_buried(const Piece& body, const ObstacleSource& source) {
    const Piece lowered = body + kDown;
    const Obstacle* first = nullptr;
    SmallList<Point, 32> pixels;
    source.obstacles(lowered.box, [&](const Obstacle& one) {
        if (first && added_earlier(first, &one)) return false;
        const Box window = one.one_way ? feet_of(lowered) : lowered.box;
        return one.shape->pieces(window, [&](const Piece& piece) {
            return each_shared_pixel(lowered, piece, window, [&](Point pixel) {
                if (body.contains(pixel) || !is_top_edge(*one.shape, pixel)) return false;
                if (std::exchange(first, &one) != &one) pixels.clear();
                pixels.push_back(pixel);
                return false;
            });
        });
    });
    if (!first) return std::nullopt;
    return Support{middle_of(pixels), first};
}

}  // namespace hitmask
