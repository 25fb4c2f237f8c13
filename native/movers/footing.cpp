#include "movers/footing.hpp"

namespace hitmask {
namespace {

// Zero if something is in the way, or if there is no drop in reach.
Coord columns_to_drop(Surroundings& around, Point from, Coord side, Coord reach) {
    for (Point by; std::abs(by.x) < reach && !around.blocked(from + by, {side, 0});) {
        by.x += side;
        if (!around.blocked(from + by, kDown)) return by.x;
    }
    return 0;
}

}  // namespace

Footing::Footing(Surroundings& around, Ground& ground, Point at) : at_(at) {
    if (!around.blocked(at, kDown)) return;
    const Piece lowered = around.subject() + (at + kDown);
    const Box contact = around.contact_box({at, at + kDown});
    for (const auto& candidate : around.candidates_at(at)) {
        const Obstacle& obstacle = *candidate.obstacle;
        const Box window = obstacle.one_way ? feet_of(lowered) : contact;
        each_shared_pixel(lowered, candidate.piece, window, [&](Point pixel) {
            if (!obstacle.one_way || is_top_edge(*obstacle.shape, pixel))
                supports_.push_back({pixel, &obstacle});
            return false;
        });
    }
    assert(!supports_.empty());
    bool left = false, right = false;
    for (const Support& support : supports_) {
        if (floor_ && floor_->pixel.y >= support.pixel.y) continue;
        const Coord side = ground.downhill(support);
        if (!side) floor_ = support;
        left |= side < 0;
        right |= side > 0;
    }
    if (!floor_ && left != right)
        slide_ = columns_to_drop(around, at, left ? -1 : 1, ground.reach());
}

const Obstacle& Footing::first_obstacle(Ground& ground) const {
    if (supports_[0].obstacle == supports_.back().obstacle) return *supports_[0].obstacle;
    // The foot of a cliff is floor only thanks to the shape beside it, which therefore comes first.
    enum Rank { kFloor, kFootOfCliff, kSteep };
    const Obstacle* first = supports_[0].obstacle;
    Rank best = kSteep;
    for (const Support& support : supports_) {
        const bool earlier = added_earlier(support.obstacle, first);
        if (best == kFloor && !earlier) continue;
        const Rank rank = ground.downhill(support)         ? kSteep
                          : ground.is_steep_alone(support) ? kFootOfCliff
                                                           : kFloor;
        if (rank > best || (rank == best && !earlier)) continue;
        best = rank;
        first = support.obstacle;
    }
    return *first;
}

Impact Footing::impact_on(const Obstacle& obstacle, Ground& ground) const {
    SmallList<Point, 32> pixels;
    for (const Support& support : supports_) {
        if (support.obstacle == &obstacle) pixels.push_back(support.pixel);
    }
    Support middle{middle_of(pixels), &obstacle};
    // At the foot of a cliff it touches that too, but stands on the floor.
    if (floor_ && floor_->obstacle == &obstacle && ground.downhill(middle)) middle = *floor_;
    const bool wedged = !floor_ && !slide_;
    return {middle.pixel, wedged ? to_vec(kUp) : ground.normal(middle)};
}

}  // namespace hitmask
