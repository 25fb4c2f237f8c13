// One call of a mover. Every mover is the same three stages, and has only the second to itself:
//
//     start()      puts the body where it can move from        start.hpp, way_out.hpp
//     its steps    along a path, or in free flight             path_follower.hpp, flight.hpp
//     finish()     says what it touches, and moves the sprite  touches.hpp
//
// If the start fails, crawl() takes the place of the other two. If anything throws, nothing has
// moved.
#pragma once

#include <memory>
#include <optional>
#include <vector>

#include "movers/hit_list.hpp"
#include "movers/motion.hpp"
#include "movers/touches.hpp"
#include "sweep/path.hpp"

namespace hitmask {

class Pusher;
class Sensor;

// What a mover meets. The last two may be null.
struct Scene {
    const ObstacleSource* solid = nullptr;  // with those that are pushed
    const ObstacleSource* pushed = nullptr;
    const ObstacleSource* sensed = nullptr;
};

struct Move {
    Move() {}  // with `= default`, GCC would clear all of its room for hits

    Vec position, velocity;
    std::vector<Hit> hits;
    std::optional<Hit> floor, wall, ceiling;
    std::vector<void*> sensed;  // owners
    bool stuck = false;
};

// The real position that lies on a pixel. It keeps the fractions of `target`, except on an axis
// that is to end whole. Throws LimitError.
Vec position_on(Point pixel, Vec target, Snap snap, bool whole_x = false, bool whole_y = false);

// The offsets that a way passes first.
inline Box lookahead_for(Vec way) {
    const auto near = [](double length) {
        return static_cast<Coord>(std::clamp<double>(length, -kNearSteps, kNearSteps));
    };
    return Box::of({}) | Box::of({near(way.x), near(way.y)});
}

class Trip {
  protected:
    struct Place {
        Point at;  // the offset whose cell it is in
        Vec position;
    };

    // `lookahead` and `unit` are as for `Surroundings`.
    Trip(Mover mover, Sprite& sprite, const Motion& motion, const Scene& scene,
         const Box& lookahead, Unit unit);
    ~Trip();

    // False if it is stuck.
    bool start();
    // Turns by as much of an angle as there is room for.
    void turn(double degrees);
    // `ground` is the impact on a walker's floor, or on what it slides down.
    Move finish(Vec velocity, const Touches& touches, std::optional<Impact>&& ground = {});
    Move crawl();

    // Sets `place_` to an offset, with the same fractions.
    void shift_to(Point at);
    // For `sense`: it has gone straight from one offset to another, or along a path that began at
    // one, from step `first` up to the path's place.
    void went(Point from, Point to) {
        if (sensor_) went(from, Path::between_centers(to - from).at(4 * kWorldEdge), 0);
    }
    void went(Point from, const Path& path, Coord first);

    // For `push`: shoves what blocks a step from an offset, or from up to `rise` above it. False if
    // there is nothing to push, or if it jams.
    bool push(Point at, Point by, Coord rise = 0) {
        return scene_.pushed && shove(at, by, rise, true);
    }
    bool can_push(Point at, Point by, Coord rise = 0) {
        return scene_.pushed && shove(at, by, rise, false);
    }

    Point anchor() const { return sprite_.anchor(); }
    Progress progress(double fraction) const {
        return {to_vec(anchor() + place_.at), figure().pose().angle, fraction, fraction * length_};
    }

    Sprite& sprite_;  // which stays where it is until the finish
    const Motion motion_;
    Place place_;
    HitList hits_;
    LastMove memory_;  // what the sprite will remember. A mover fills in what is its own.

  private:
    // The sprite as it is turned by now.
    const Sprite& figure() const { return turned_ ? *turned_ : sprite_; }
    bool shove(Point at, Point by, Coord rise, bool for_real);
    Hit touch(const Obstacle& obstacle, Point toward);
    void remember(const Move& move, const Obstacle* floor);

    const Scene scene_;
    const double length_;
    bool stuck_ = false;
    std::unique_ptr<Sprite> turned_;
    std::unique_ptr<Pusher> pusher_;
    std::unique_ptr<Sensor> sensor_;

  protected:
    Surroundings around_;  // last, as it ends with room that is seldom all used
};

}  // namespace hitmask
