// How a move ends, whichever mover made it.
#pragma once

#include <optional>
#include <vector>

#include "movers/surroundings.hpp"

namespace hitmask {

// A mover works this out, but leaves the sprite where it is.
struct Move {
    Move() {}  // with `= default`, GCC would clear all of its room for hits

    Vec position, velocity;
    double angle = 0;
    std::vector<Hit> hits;
    std::optional<Hit> floor, wall, ceiling;
    bool stuck = false;
};

// Depenetration: the shortest offset at which a sprite is free of the solid shapes, if that is at
// most half its shorter side.
std::optional<Point> way_out(const Sprite& sprite, const ObstacleSource& source);
// For a sprite that starts inside something and cannot get out.
Move stuck_move(const Sprite& sprite);
// For a sprite with no solid pixel.
Move unhindered_move(const Sprite& sprite, Vec delta);

// The real position of a sprite that aimed at `target`, and ends at an offset. It keeps the
// target's fractions, except on an axis that is to end whole. Throws LimitError.
Vec end_position(const Sprite& sprite, Vec target, Point at, bool whole_x, bool whole_y);
// Moves a sprite by whole pixels, keeping its fractions. Throws LimitError.
void shift_sprite(Sprite& sprite, Point by);

// The hit on the first added of what blocks one step from an offset, if anything does.
std::optional<Hit> touch(Surroundings& around, Point at, Point toward, const Progress& progress);
// The hit on the first added of the walls to either side, which may be null. If one shape is on
// both, it takes the side ahead.
std::optional<Hit> touch_wall(Surroundings& around, Point at, const Obstacle* left,
                              const Obstacle* right, Vec heading, const Progress& progress);
// Sets a move's floor, wall and ceiling to whatever is below, beside and above.
void touch_all(Move& move, Surroundings& around, Point at, Vec heading, const Progress& progress);

}  // namespace hitmask
