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
    // The step from `at` by `into` meets a face.
    Gaps(Surroundings& around, Point at, Point into) : around_(around), at_(at), into_(into) {}

    // Corner correction: the shift along the face, by at most `most`, that takes a body heading
    // along `delta` past a corner.
    std::optional<Point> nudge(Vec delta, Coord most);
    // The offset of the first opening within so many steps along the face.
    std::optional<Point> next_opening(Point along, Coord steps);
    // Whether the passage at an opening is only just wide enough, so that it ends within a stair.
    bool is_narrow(Point opening, Point along) { return has_wall_near(opening + into_, along); }

  private:
    bool is_opening(Point at);
    bool has_wall_near(Point at, Point way);

    Surroundings& around_;
    const Point at_, into_;
};

}  // namespace hitmask
