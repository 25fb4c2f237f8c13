#include "motion/carry.hpp"

#include <map>
#include <set>

#include "motion/outcome.hpp"
#include "motion/traversal.hpp"
#include "motion/walk.hpp"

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

// What can block one rider: the others of a source, with or without the platform.
class InTheWay final : public ObstacleSource {
  public:
    InTheWay(const ObstacleSource& source, const Obstacle& rider, const Obstacle& platform,
             bool with_platform)
        : source_(source), rider_(rider), platform_(platform), with_platform_(with_platform) {}

    bool obstacles(const Box& window, Visitor<Obstacle> visit) const override {
        if (with_platform_ && platform_.shape->box().meets(window) && visit(platform_)) return true;
        return source_.obstacles(window, [&](const Obstacle& one) {
            return one.shape != rider_.shape && one.shape != platform_.shape && visit(one);
        });
    }

  private:
    const ObstacleSource& source_;
    const Obstacle &rider_, &platform_;
    bool with_platform_;
};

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
        const InTheWay others(riders_, platform_, platform_, false);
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
        sprite.place(end_position(sprite, sprite.position(), by, false, false), sprite.snap());
    }

    // Frees those that start inside it, as their own next walk would. Gives those that stay.
    Members push_out_of_platform() {
        Members buried;
        for (const Obstacle* rider : riders_in(platform_.shape->box())) {
            if (!is_in_platform(*rider)) continue;
            const auto out =
                way_out(*sprite_of(*rider), InTheWay(against_, *rider, platform_, true));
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

    // Those whose floor is the platform, or one of them. Of several floors, the first added counts.
    Members passengers() {
        Members found;
        for (std::vector<const Obstacle*> todo{&platform_}; !todo.empty();) {
            const Obstacle& under = *todo.back();
            todo.pop_back();
            for (const Obstacle* rider : resting_on(under)) {
                const Blockers floors =
                    blockers_of(*rider, {{}, kDown}, InTheWay(against_, *rider, platform_, false));
                if (!floors.empty() && added_earlier(floors[0], &under)) continue;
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
            if (is_free_to_move(*rider)) shove(*rider, by, 0, &carried);
        }
    }

    bool is_free_to_move(const Obstacle& rider) const {
        return !moved_.count(&rider) && !fixed_.count(&rider);
    }

    void push(const Obstacle& rider, Point by) {
        if (!is_free_to_move(rider)) return;
        const Members jammed = shove(rider, by, 0, nullptr);
        if (jammed.empty() || platform_.one_way) return;
        // Sideways, it gives way up a slope or a low stair too.
        for (Coord rise = 1; by.x && rise <= WalkOptions{}.step; ++rise) {
            if (shove(rider, by, rise, nullptr).empty()) return;
        }
        crushed_.insert(jammed.begin(), jammed.end());
        fixed_.insert(jammed.begin(), jammed.end());
    }

    // Moves a rider up by `rise` and then one step, with the riders that this runs into: any, or
    // only those `among` some. If one of them is blocked none moves, and it gives the chain up to
    // that one.
    Members shove(const Obstacle& first, Point by, Coord rise, const Members* among) {
        std::vector<const Obstacle*> group{&first};
        std::map<const Obstacle*, const Obstacle*> pushed_by{{&first, nullptr}};
        for (std::size_t i = 0; i < group.size(); ++i) {
            const Obstacle* const rider = group[i];
            for (Coord up = 0; up <= rise; ++up) {
                const Point from{0, -up};
                const InTheWay others(against_, *rider, platform_, rise && up == rise);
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
