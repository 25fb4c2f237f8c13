#include "movers/shover.hpp"

#include "movers/trip.hpp"

namespace hitmask {
namespace {

// A rider takes the ground as its own last walk did.
Gait gait_of(const Obstacle& rider) {
    return rider.sprite->last_move() ? rider.sprite->last_move()->gait : Gait{};
}

// What holds a rider up, as `walk` finds it. Something must.
const Obstacle& floor_of(const Obstacle& rider, const ObstacleSource& source) {
    const Blockers under = blockers_of(rider, {}, kDown, source);
    if (under.size() == 1) return *under[0];
    Surroundings around(rider.sprite->body(), source);
    Stride stride(around, gait_of(rider));
    return stride.footing_at({}).first_obstacle(stride.ground());
}

Members chain_to(const Obstacle* last,
                 const std::map<const Obstacle*, const Obstacle*>& pushed_by) {
    Members chain;
    for (; last; last = pushed_by.at(last)) chain.insert(last);
    return chain;
}

}  // namespace

Blockers blockers_of(const Obstacle& rider, Point from, Point by, const ObstacleSource& source) {
    const Piece subject = rider.shape->rasterized_piece();
    const Step step{from, from + by};
    CandidateCache candidates(source, OneWay::kTopEdges);
    candidates.fetch(subject.box + step.to);
    return candidates.blocks(subject, step) ? candidates.blockers(subject, step) : Blockers{};
}

// Each had this pose and memory before, so nothing here allocates or throws.
Shover::~Shover() {
    for (const auto& [sprite, saved] : starts_) {
        sprite->set_pose(saved.pose);
        sprite->place(saved.position, sprite->snap());
        if (saved.last_move) sprite->remember(*saved.last_move);
    }
}

void Shover::save(Sprite& sprite) {
    if (starts_.count(&sprite)) return;
    const LastMove* const last = sprite.last_move();
    starts_.emplace(&sprite, Saved{sprite.position(), sprite.pose(),
                                   last ? std::optional(*last) : std::nullopt});
}

void Shover::place(Sprite& sprite, Point pixel, Vec target) {
    const Vec position = position_on(pixel, target, sprite.snap());
    save(sprite);
    if (sprite.last_move()) {
        LastMove memory = *sprite.last_move();
        memory.shift(pixel - sprite.anchor());
        sprite.remember(memory);
    }
    sprite.place(position, sprite.snap());
}

Members Shover::riders_in(const Box& window) {
    Members found;
    riders_.obstacles(window, [&](const Obstacle& one) {
        interrupt_.poll(64);
        if (&one != platform_ && one.sprite && !fixed_.count(&one)) found.insert(&one);
        return false;
    });
    return found;
}

bool Shover::is_seen_from_above(const Obstacle& rider) const {
    const LastMove* const last = rider.sprite->last_move();
    return from_above_ || (last && last->mover == Mover::kGlide);
}

Members Shover::resting_on(const Obstacle& under) {
    Members found = riders_in(under.shape->box() + kUp);
    for (auto each = found.begin(); each != found.end();) {
        const Obstacle& rider = **each;
        const bool inside =
            &rider == &under || (!under.one_way && overlaps(*rider.shape, *under.shape));
        const bool rests = !inside && !blockers_of(rider, {}, kDown, SingleObstacle(under)).empty();
        each = rests ? std::next(each) : found.erase(each);
    }
    return found;
}

Members Shover::standing_on(const Obstacle& under) {
    Members found = resting_on(under);
    for (auto each = found.begin(); each != found.end();) {
        const Obstacle& rider = **each;
        const SceneWithout others(against_, Either{&rider, platform_}, &under);
        const bool stands = !is_seen_from_above(rider) && &floor_of(rider, others) == &under;
        each = stands ? std::next(each) : found.erase(each);
    }
    return found;
}

Members Shover::passengers(std::vector<const Obstacle*> under) {
    Members found;
    while (!under.empty() && !from_above_) {
        const Obstacle& next = *under.back();
        under.pop_back();
        for (const Obstacle* rider : standing_on(next)) {
            if (found.insert(rider).second) under.push_back(rider);
        }
    }
    return found;
}

// How far a step sideways raises a rider: as far as if it walked, and of all that moves only
// its floor were there.
Coord Shover::rise_of(const Obstacle& rider, Point across) {
    if (!across.x || is_seen_from_above(rider)) return 0;
    const Box near = rider.shape->box().grown(1);
    if (!SceneWithout(against_, Either{&rider, platform_}).may_touch(near)) return 0;
    const Gait gait = gait_of(rider);
    const Coord reach = walking_unit(rider.sprite->body(), gait).times(Ground::kColumns);
    Members moving = riders_in(near.grown(reach));
    if (platform_) moving.insert(platform_);
    for (const Obstacle* under : blockers_of(rider, {}, kDown, others_of(rider))) {
        if (under->one_way || !overlaps(*rider.shape, *under->shape)) moving.erase(under);
    }
    const SceneWithout still(
        against_, [&](const Obstacle& one) { return moving.count(&one) > 0; },
        platform_ && !moving.count(platform_) ? platform_ : nullptr);
    Surroundings around(rider.sprite->body(), still, Box::of({}).grown(2));
    return -Stride(around, gait).step({}, across, false).value_or(Point{}).y;
}

// The riders that join the row are any, or only those `among` some.
Shover::Row Shover::plan(const Members& first, Point by, const Members* among, Coord rise) {
    Row row;
    row.rise = rise;
    std::map<const Obstacle*, const Obstacle*> pushed_by;
    const auto join = [&](const Obstacle* rider, const Obstacle* pusher) {
        pushed_by.emplace(rider, pusher);
        row.members.push_back(rider);
        row.own_rises.push_back(rise_of(*rider, by));
    };
    for (const Obstacle* rider : first) join(rider, nullptr);
    for (std::size_t i = 0; i < row.members.size(); ++i) {
        const Obstacle* const rider = row.members[i];
        if (row.own_rises[i] > rise) return plan(first, by, among, row.own_rises[i]);
        for (Coord up = 0; up <= rise; ++up) {
            // The platform has taken this step already, so it can only be in the way of a rise.
            const SceneWithout others(against_, Either{rider, platform_},
                                      rise && up == rise ? platform_ : nullptr);
            for (const Obstacle* blocker :
                 blockers_of(*rider, {0, -up}, up < rise ? kUp : by, others)) {
                interrupt_.poll(256);
                if (pushed_by.count(blocker)) continue;
                if (!can_move(*blocker) || !(among ? among->count(blocker) : is_rider(*blocker))) {
                    row.jammed = chain_to(rider, pushed_by);
                    return row;
                }
                join(blocker, rider);
            }
        }
    }
    return row;
}

void Shover::move(const Row& row, Point by) {
    for (const Obstacle* rider : row.members) shift(*rider->sprite, by - Point{0, row.rise});
    moved_.insert(row.members.begin(), row.members.end());
}

Members Shover::push(const Members& first, Point by) {
    const Row row = plan(first, by, nullptr, 0);
    if (!row.jammed.empty()) return row.jammed;
    const Members carried = passengers(row.members);
    move(row, by);
    take_along(carried, by, row.rise);
    for (std::size_t i = 0; i < row.members.size(); ++i) {
        for (Coord left = row.rise - row.own_rises[i]; left > 0 && sink(*row.members[i]);) --left;
    }
    return {};
}

void Shover::take_along(const Members& passengers, Point by, Coord rise) {
    for (const Obstacle* rider : passengers) {
        if (!can_move(*rider)) continue;
        const Row row = plan({rider}, by, &passengers, rise);
        if (row.jammed.empty()) move(row, by);
    }
}

void Shover::take_with_passengers(const Obstacle& rider, Point by) {
    const Members carried = passengers({&rider});
    const Row row = plan({&rider}, by, &carried, 0);
    if (!row.jammed.empty()) return;
    move(row, by);
    take_along(carried, by, row.rise);
}

// Lowers a rider by a pixel, with its passengers. False if something holds it up.
bool Shover::sink(const Obstacle& rider) {
    if (!blockers_of(rider, {}, kDown, others_of(rider)).empty()) return false;
    Members stepped = std::exchange(moved_, {});
    take_with_passengers(rider, kDown);
    moved_ = std::move(stepped);
    return true;
}

}  // namespace hitmask
