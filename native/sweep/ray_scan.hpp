// Finds the first solid pixel near a ray, a row at a time and not a pixel at a time. In each row
// the ray covers one run of pixels, so the test is one AND with that row's word, and four rows are
// first tried at once:
//
//     row j       . . r r r . . . . . . .      r  the ray's run in each row
//     row j + 1   . . . . r r r . . . . .
//     row j + 2   . . . . . . r r r # # .      (row j | ... | row j + 3) & the four runs' span
//     row j + 3   . . . . . . . . r R r #      is not zero, so the rows are read one by one: R
//
// It needs no distance field or other structure, so an edit of terrain costs it nothing. The runs
// are a little too wide, so that they hold the pixels beside any corner too: the answer is a
// candidate.
#pragma once

#include "sweep/path.hpp"
#include "terrain/terrain.hpp"

namespace hitmask {

// Pixels are counted in steps along each axis from the ray's first, as in Path.
class RayScan {
  public:
    RayScan(const Path& path, Point first);

    // Starts a search of the pixels between two, both included.
    void start(Point from, Point to) {
        steps_ = {from.x, from.y, to.x + 1, to.y + 1};
        found_.reset();
    }
    // Those pixels, in the world.
    Box window() const;

    void scan(const Shape& shape);
    // No pixel of the path that is three or more steps earlier is solid in what was scanned. If the
    // path enters this one by a plain step, no earlier one is at all.
    const std::optional<Point>& found() const { return found_; }

  private:
    struct Range {
        Coord begin, end;
    };

    Box in_steps(const Box& box) const;
    Point in_world(Point steps) const {
        return first_ + Point{steps.x * sign_.x, steps.y * sign_.y};
    }
    Range rows_over(Range columns, const Box& within) const;

    template <class Visit>
    bool each_square(const Box& box, Point grid, Visit visit) const;
    bool scan_square(const Piece& piece, const Box& square);
    void keep(Point steps);

    const Point first_, sign_;
    Path::Crossings rows_, columns_;
    Box steps_;  // what is left to search
    std::optional<Point> found_;
};

}  // namespace hitmask
