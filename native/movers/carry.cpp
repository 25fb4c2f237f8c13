#include "movers/carry.hpp"

#include "movers/body.hpp"
#include "movers/shover.hpp"
#include "movers/start.hpp"
#include "movers/way_out.hpp"
#include "sweep/traversal.hpp"
#include "sweep/turn.hpp"

namespace hitmask {
namespace {

class Carrier {
  public:
    Carrier(const Obstacle& platform, const ObstacleSource& riders, const ObstacleSource& against)
        : platform_(platform),
          sprite_(*platform.sprite),
          anchor_(sprite_.anchor()),
          others_(riders, {&platform}),
          shover_(riders, against, &platform, false) {}

    std::vector<void*> run(Vec delta, double degrees) {
        const Vec end = sprite_.position() + delta;
        Path path = path_of(sprite_, delta);
        shover_.save(sprite_);
        const Members buried = start_riders();
        shover_.fix(buried);
        if (degrees != 0) turn_along(path, Turn(sprite_, degrees));
        follow(path, path.length());
        shover_.place(sprite_, anchor_ + path.delta(), end);
        for (const Obstacle* rider : buried) {
            if (is_in_platform(*rider)) crushed_.insert(rider);
        }
        std::vector<void*> owners;
        for (const Obstacle* rider : crushed_) owners.push_back(rider->owner);
        shover_.keep();
        return owners;
    }

  private:
    bool is_in_platform(const Obstacle& rider) const {
        return !platform_.one_way && overlaps(*rider.shape, *platform_.shape);
    }

    // Riders that have changed since their last move, or are inside the platform, start as their
    // own next move would. Gives those that are still inside.
    Members start_riders() {
        constexpr Coord kMostShrinking = 256;  // of a body whose feet are still found
        const Box box = platform_.shape->box();
        Members buried;
        for (const Obstacle* rider : shover_.riders_in(box | (box - Point{0, kMostShrinking}))) {
            if (!is_in_platform(*rider) && !has_lost_footing(*rider)) continue;
            start(*rider);
            if (is_in_platform(*rider)) buried.insert(rider);
        }
        return buried;
    }

    bool has_lost_footing(const Obstacle& rider) const {
        const LastMove* const last = rider.sprite->last_move();
        const Box body = last ? rider.sprite->body().bounds() : Box{};
        if (body.empty()) return false;
        const bool had_floor = remembers_floor(last, rider.sprite->anchor());
        if (body.bottom != last->feet && (had_floor || body.meets(platform_.shape->box())))
            return true;
        return had_floor && last->floor == platform_.order &&
               blockers_of(rider, {}, kDown, SingleObstacle(platform_)).empty();
    }

    void start(const Obstacle& rider) {
        Sprite& sprite = *rider.sprite;
        const SceneWithout<Either> scene = shover_.others_of(rider);
        Surroundings around(sprite.body(), scene);
        const Start found = find_start(around, sprite.last_move());
        shover_.shift(sprite, found.at);
        if (!sprite.last_move()) return;
        LastMove memory = *sprite.last_move();
        if (!remembers_floor(&memory, sprite.anchor())) memory.floor = 0;
        memory.anchor = sprite.anchor();
        memory.middle = found.middle;
        memory.feet = sprite.body().bounds().bottom;
        sprite.remember(memory);
    }

    // Takes the platform along its path, up to `last` steps.
    void follow(Path& path, Coord last) {
        const Box box = (platform_.shape->box() - path.offset()).grown(1);
        while (path.taken() < last) {
            interrupt_.poll(512);
            skip_clear_way(path, last, box, others_);
            shover_.shift(sprite_, anchor_ + path.offset() - sprite_.anchor());
            if (path.taken() >= last) break;
            const Point move = path.next();
            if (move.x) step({move.x, 0});
            if (move.y) step({0, move.y});
            path.advance();
        }
    }

    void step(Point by) {
        const Members carried = shover_.passengers({&platform_});
        Members pushed = platform_.one_way && by == kUp ? shover_.resting_on(platform_) : Members{};
        shover_.shift(sprite_, by);
        pushed.merge(riders_inside());
        shover_.next_step();
        for (const Obstacle* rider : pushed) {
            if (shover_.can_move(*rider)) crush(shover_.push({rider}, by));
        }
        shover_.take_along(carried, by);
    }

    Members riders_inside() {
        Members found;
        for (const Obstacle* rider : shover_.riders_in(platform_.shape->box())) {
            if (is_in_platform(*rider)) found.insert(rider);
        }
        return found;
    }

    void crush(const Members& jammed) {
        if (platform_.one_way) return;
        crushed_.insert(jammed.begin(), jammed.end());
        shover_.fix(jammed);
    }

    // Takes a share of the path, then a step of the turn, and so on.
    void turn_along(Path& path, const Turn& turn) {
        const Box reach = (turn.reach() | (turn.reach() + path.delta())).grown(1);
        if (sprite_.has_body_mask() || !others_.may_touch(reach))
            return sprite_.set_pose(turn.pose_after(turn.steps()));
        for (Coord done = 1; done <= turn.steps(); ++done) {
            interrupt_.poll(1024 + sprite_.box().area());
            follow(path, path.length() * done / turn.steps());
            turn_to(turn.pose_after(done));
        }
    }

    // No point of the platform moves by more than a pixel.
    void turn_to(const Pose& pose) {
        const Members standing = shover_.standing_on(platform_);
        std::vector<Vec> spots;
        for (const Obstacle* rider : standing) spots.push_back(sprite_.to_local(feet_of(*rider)));
        const Members just_above = platform_.one_way ? riders_just_above() : Members{};
        sprite_.set_pose(pose);

        auto spot = spots.begin();
        for (const Obstacle* rider : standing) {
            Sprite& sprite = *rider->sprite;
            const Vec target{
                sprite.position().x + (sprite_.to_world(*spot++).x - feet_of(*rider).x),
                sprite.position().y};
            const Point across{snap_coord(target.x, sprite.snap()) - sprite.anchor().x, 0};
            if (ride(*rider, {across.x, drop_onto_platform(*rider, across).value_or(0)}))
                shover_.place(sprite, sprite.anchor(), {target.x, sprite.position().y});
        }
        for (const Obstacle* rider : just_above)
            ride(*rider, {0, std::min<Coord>(drop_onto_platform(*rider, {}).value_or(0), 0)});
        for (const Obstacle* rider : riders_inside()) push_out(*rider);
    }

    // The middle of the bottom of its body, with the fraction of its position.
    static Vec feet_of(const Obstacle& rider) {
        const Box box = rider.sprite->body().bounds();
        const double fraction = rider.sprite->position().x - to_vec(rider.sprite->anchor()).x;
        return {static_cast<double>(box.left + box.right) / 2 + fraction,
                static_cast<double>(box.bottom)};
    }

    // How far a step of the turn can move the platform's surface, up or down, under a rider.
    Coord most_swing() const { return unit_of(sprite_).stair() + 2; }

    // How far below an offset the platform holds a rider up, if that is near. Above is negative.
    std::optional<Coord> drop_onto_platform(const Obstacle& rider, Point at) const {
        const SingleObstacle platform(platform_);
        const Coord most = most_swing();
        if (!blockers_of(rider, at - Point{0, most}, {}, platform).empty()) return std::nullopt;
        for (Coord drop = -most; drop <= most; ++drop) {
            if (!blockers_of(rider, at + Point{0, drop}, kDown, platform).empty()) return drop;
        }
        return std::nullopt;
    }

    Members riders_just_above() {
        Members found;
        for (const Obstacle* rider :
             shover_.riders_in(platform_.shape->box().grown(most_swing()))) {
            if (drop_onto_platform(*rider, {}).value_or(-1) >= 0) found.insert(rider);
        }
        return found;
    }

    // Takes a rider up, across and down, with its passengers. False if it is blocked across.
    bool ride(const Obstacle& rider, Point by) {
        const Coord goal = rider.sprite->anchor().x + by.x;
        for (const Point leg :
             {Point{0, std::min<Coord>(by.y, 0)}, {by.x, 0}, {0, std::max<Coord>(by.y, 0)}}) {
            for (Path path = Path::between_centers(leg); !path.finished(); path.advance()) {
                shover_.next_step();
                shover_.take_with_passengers(rider, path.next());
            }
        }
        return rider.sprite->anchor().x == goal;
    }

    // The platform has turned into a rider. That takes the shortest way out of it, and pushes what
    // it runs into. If that jams, it slips out between the two where it can.
    void push_out(const Obstacle& rider) {
        if (!is_in_platform(rider)) return;
        const Piece body = rider.shape->rasterized_piece();
        const std::optional<Point> out =
            way_out(body, middle_pixel(body), SingleObstacle(platform_));
        Members jammed = out ? Members{} : Members{&rider};
        for (const Point leg : {Point{0, out ? out->y : 0}, Point{out ? out->x : 0, 0}}) {
            for (Path path = Path::between_centers(leg); jammed.empty() && !path.finished();
                 path.advance()) {
                shover_.next_step();
                if (shover_.can_move(rider)) jammed = shover_.push({&rider}, path.next());
            }
        }
        if (!is_in_platform(rider)) return;
        const Piece pinched = rider.shape->rasterized_piece();
        const std::optional<Point> slip =
            way_out(pinched, middle_pixel(pinched), shover_.others_of(rider));
        const Coord most = 2 * most_swing();
        if (slip && std::max(std::abs(slip->x), std::abs(slip->y)) <= most)
            return shover_.shift(*rider.sprite, *slip);
        jammed.insert(&rider);
        crush(jammed);
    }

    const Obstacle& platform_;
    Sprite& sprite_;
    const Point anchor_;                 // the platform's, at the start
    const SceneWithout<Either> others_;  // the riders
    Shover shover_;
    Members crushed_;
    InterruptCheck interrupt_;
};

}  // namespace

std::vector<void*> carry(const Obstacle& platform, Vec delta, double turn,
                         const ObstacleSource& riders, const ObstacleSource& against) {
    assert(platform.sprite);
    return Carrier(platform, riders, against).run(delta, turn);
}

}  // namespace hitmask
