#include "movers/carry.hpp"

#include <map>
#include <set>

#include "movers/footing.hpp"
#include "movers/outcome.hpp"
#include "movers/walk.hpp"
#include "sweep/traversal.hpp"

namespace hitmask {
namespace {

struct AddedEarlier {
    bool operator()(const Obstacle* a, const Obstacle* b) const { return added_earlier(a, b); }
};
using Members = std::set<const Obstacle*, AddedEarlier>;

// Null for other shapes. A world's sprites belong to the user, and are there to be moved.
Sprite* sprite_of(const Obstacle& member) {
    return const_cast<Sprite*>(dynamic_cast<const Sprite*>(member.shape));
}

// A source without some of its members, and with one more if `extra` is set.
class Amended final : public ObstacleSource {
  public:
    Amended(const ObstacleSource& source, Members without, const Obstacle* extra = nullptr)
        : source_(source), without_(std::move(without)), extra_(extra) {}

    bool obstacles(const Box& window, Visitor<Obstacle> visit) const override {
        if (extra_ && extra_->shape->box().meets(window) && visit(*extra_)) return true;
        return source_.obstacles(window, [&](const Obstacle& one) {
            const bool is_extra = extra_ && one.shape == extra_->shape;
            return !is_extra && !without_.count(&one) && visit(one);
        });
    }

  private:
    const ObstacleSource& source_;
    const Members without_;
    const Obstacle* const extra_;
};

// What holds a rider up, as `walk` finds it with the default slope. Something must.
const Obstacle& floor_of(const Obstacle& rider, const ObstacleSource& source) {
    const Sprite& sprite = *sprite_of(rider);
    Surroundings around(sprite, sprite.rasterized_piece(), source, OneWay::kAtFeet, Box::of({}));
    Ground ground(around, WalkOptions{}.max_slope);
    return Footing(around, ground, {}).first_obstacle(ground);
}

Blockers blockers_of(const Obstacle& rider, const Step& step, const ObstacleSource& source) {
    const Piece subject = rider.shape->rasterized_piece();
    CandidateCache candidates(source, OneWay::kAtFeet);
    candidates.fetch(subject.box + step.to);
    return candidates.blocks(subject, step) ? candidates.blockers(subject, step) : Blockers{};
}

class Carrier {
  public:
    Carrier(const Obstacle& platform, const ObstacleSource& riders, const ObstacleSource& against)
        : platform_(platform), riders_(riders), against_(against) {}

    std::vector<void*> run(Vec delta) {
        Sprite& platform = *sprite_of(platform_);
        const Vec start = platform.position();
        const Point anchor = platform.anchor();
        const Box box = platform.box();
        Path path = path_of(platform, delta);
        starts_.emplace(&platform, start);
        const Members buried = push_out_of_platform();
        fixed_ = buried;
        const Amended others(riders_, {&platform_});
        for (; !path.finished(); path.advance(), interrupt_.poll(512)) {
            skip_clear_way(path, path.length(), box.grown(1), others);
            if (path.finished()) break;
            platform.place(to_vec(anchor + path.offset()), platform.snap());
            const Point move = path.next();
            if (move.x) step({move.x, 0});
            if (move.y) step({0, move.y});
        }
        platform.place(start + delta, platform.snap());
        for (const Obstacle* rider : buried) {
            if (is_in_platform(*rider)) crushed_.insert(rider);
        }
        std::vector<void*> owners;
        for (const Obstacle* rider : crushed_) owners.push_back(rider->owner);
        return owners;
    }

    void undo() {
        for (const auto& [sprite, position] : starts_) sprite->place(position, sprite->snap());
    }

  private:
    Members riders_in(const Box& window) {
        Members found;
        riders_.obstacles(window, [&](const Obstacle& one) {
            interrupt_.poll(64);
            if (one.shape != platform_.shape && sprite_of(one) && !fixed_.count(&one))
                found.insert(&one);
            return false;
        });
        return found;
    }

    bool is_in_platform(const Obstacle& rider) const {
        return !platform_.one_way && overlaps(*rider.shape, *platform_.shape);
    }

    void shift(const Obstacle& member, Point by) {
        Sprite& sprite = *sprite_of(member);
        starts_.emplace(&sprite, sprite.position());
        shift_sprite(sprite, by);
    }

    // Frees those that start inside it, as their own next walk would. Gives those that stay.
    Members push_out_of_platform() {
        Members buried;
        for (const Obstacle* rider : riders_in(platform_.shape->box())) {
            if (!is_in_platform(*rider)) continue;
            const auto out = way_out(*sprite_of(*rider), Amended(against_, {rider}, &platform_));
            if (out) shift(*rider, *out);
            if (!out) buried.insert(rider);
        }
        return buried;
    }

    Members resting_on(const Obstacle& under) {
        Members found;
        for (const Obstacle* rider : riders_in(under.shape->box() + kUp)) {
            const bool inside =
                rider == &under || (!under.one_way && overlaps(*rider->shape, *under.shape));
            if (!inside && !blockers_of(*rider, {{}, kDown}, SingleObstacle(under)).empty())
                found.insert(rider);
        }
        return found;
    }

    // Those whose floor is the platform, or one of them.
    Members passengers() {
        Members found;
        for (std::vector<const Obstacle*> todo{&platform_}; !todo.empty();) {
            const Obstacle& under = *todo.back();
            todo.pop_back();
            for (const Obstacle* rider : resting_on(under)) {
                if (&floor_of(*rider, Amended(against_, {rider}, &under)) != &under) continue;
                if (found.insert(rider).second) todo.push_back(rider);
            }
        }
        return found;
    }

    void step(Point by) {
        const Members carried = passengers();
        Members pushed = platform_.one_way && by == kUp ? resting_on(platform_) : Members{};
        shift(platform_, by);
        for (const Obstacle* rider : riders_in(platform_.shape->box())) {
            if (is_in_platform(*rider)) pushed.insert(rider);
        }
        moved_.clear();
        for (const Obstacle* rider : pushed) push(*rider, by);
        for (const Obstacle* rider : carried) {
            if (is_free_to_move(*rider)) shove(*rider, by, &carried);
        }
    }

    bool is_free_to_move(const Obstacle& rider) const {
        return !moved_.count(&rider) && !fixed_.count(&rider);
    }

    void push(const Obstacle& rider, Point by) {
        if (!is_free_to_move(rider)) return;
        const Members jammed = shove(rider, by, nullptr);
        if (jammed.empty() || platform_.one_way) return;
        crushed_.insert(jammed.begin(), jammed.end());
        fixed_.insert(jammed.begin(), jammed.end());
    }

    // How far a rider that is pushed sideways gives way upwards: as far as it would if it walked,
    // and the other riders were not there.
    Coord rise_of(const Obstacle& rider, Point across) {
        Members moving = riders_in(rider.shape->box().grown(Ground::kReach));
        moving.insert(&platform_);
        return rise_of_step(*sprite_of(rider), across, Amended(against_, std::move(moving)));
    }

    // Moves a rider up by `rise` and then one step, with the riders that this runs into: any, or
    // only those `among` some. If one of them is blocked none moves, and it gives the chain up to
    // that one. A row that is pushed sideways rises as far as any of it must.
    Members shove(const Obstacle& first, Point by, const Members* among, Coord rise = 0) {
        std::vector<const Obstacle*> group{&first};
        std::map<const Obstacle*, const Obstacle*> pushed_by{{&first, nullptr}};
        for (std::size_t i = 0; i < group.size(); ++i) {
            const Obstacle* const rider = group[i];
            const Coord needed = by.x && !among ? rise_of(*rider, by) : 0;
            if (needed > rise) return shove(first, by, among, needed);
            for (Coord up = 0; up <= rise; ++up) {
                const Point from{0, -up};
                const Amended others(against_, {rider, &platform_},
                                     rise && up == rise ? &platform_ : nullptr);
                for (const Obstacle* blocker :
                     blockers_of(*rider, {from, from + (up < rise ? kUp : by)}, others)) {
                    interrupt_.poll(256);
                    if (pushed_by.count(blocker)) continue;
                    if (!can_join(*blocker, among)) return chain_to(rider, pushed_by);
                    pushed_by.emplace(blocker, rider);
                    group.push_back(blocker);
                }
            }
        }
        for (const Obstacle* rider : group) shift(*rider, by - Point{0, rise});
        moved_.insert(group.begin(), group.end());
        return {};
    }

    bool can_join(const Obstacle& blocker, const Members* among) {
        if (!is_free_to_move(blocker)) return false;
        return among ? among->count(&blocker) : riders_in(blocker.shape->box()).count(&blocker);
    }

    static Members chain_to(const Obstacle* last,
                            const std::map<const Obstacle*, const Obstacle*>& pushed_by) {
        Members chain;
        for (; last; last = pushed_by.at(last)) chain.insert(last);
        return chain;
    }

    const Obstacle& platform_;
    const ObstacleSource &riders_, &against_;
    Members crushed_;
    Members fixed_;  // those that are crushed or buried, and so move no more
    Members moved_;  // in this step
    std::map<Sprite*, Vec> starts_;
    InterruptCheck interrupt_;
};

}  // namespace

std::vector<void*> carry(const Obstacle& platform, Vec delta, const ObstacleSource& riders,
                         const ObstacleSource& against) {
    assert(sprite_of(platform));
    Carrier carrier(platform, riders, against);
    try {
        return carrier.run(delta);
    } catch (...) {
        carrier.undo();
        throw;
    }
}

}  // namespace hitmask
