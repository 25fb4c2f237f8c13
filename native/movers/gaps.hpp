// The openings in a level or upright face that a gliding body is helped into. In configuration
// space, a doorway of the body's own width is a slot one cell wide:
//
//     . . o > . . . . .         . free     # blocked     o the body, heading down and right
//     # # # # # . # # #
//     # # # # # . # # #
#pragma once

#include <optional>

#include "movers/surroundings.hpp"

namespace hitmask {

class Gaps {
  public:
    // The body is at `at`, and presses towards `into`.
    Gaps(Surroundings& around, Point at, Point into) : around_(around), at_(at), into_(into) {}

    // Corner correction: the shift along the face, by at most `most`, that takes a body heading
    // along `delta` past a corner.
    std::optional<Point> nudge(Vec delta, Coord most);
    // For a round body that has halted on the rim of a narrow passage: the shift to its middle.
    std::optional<Point> off_the_rim();
    // The first offset at which the face ends, within so many steps along it.
    std::optional<Point> end_of_face(Point along, Coord steps);
    // Whether a passage opens there that is only just wide enough, so that it ends within a stair.
    bool is_narrow_passage(Point at, Point along) {
        return is_passage(at) && has_wall_near(at + into_, along);
    }

  private:
    // A dent, or a stair of a slanted wall, is none.
    bool is_passage(Point at) { return !has_wall_near(at, into_); }
    bool has_wall_near(Point at, Point way) {
        return !is_open(at, way, around_.unit().stair() + 1);
    }
    bool is_open(Point at, Point way, Coord steps);

    Surroundings& around_;
    const Point at_, into_;
};

}  // namespace hitmask
