// The rule of one-way shapes, for every sweep and mover: a subject's feet, which are its lowest
// row, do not cross a top edge from above. Nothing else of either counts.
//
//     a step down       a step into a slope        a step into its side
//        F F                  F>#                       # # #
//     # # # # #           # # # #                     F># # #
//      blocked              blocked                     open
#pragma once

#include "sweep/obstacle.hpp"
#include "sweep/step.hpp"

namespace hitmask {

// The row that holds the lowest solid pixels of a piece.
Box feet_of(const Piece& subject);

// A solid pixel of a shape is a top edge if the one above it is clear.
inline bool is_top_edge(const Shape& shape, Point solid) { return !shape.contains(solid + kUp); }

// Calls visit(pixel) for each pixel of a one-way shape's piece that blocks a step. Stops if that
// returns true.
bool each_one_way_stop(const Shape& shape, const Piece& piece, const Piece& subject,
                       const Step& step, Visitor<Point> visit);

// Whether a one-way shape blocks a step from an offset, or any of so many in a row.
bool one_way_blocks(const Shape& shape, const Piece& subject, Point from, Point by,
                    Coord steps = 1);

// How far a subject can drop, up to `most`, before a one-way shape blocks it.
Coord drop_to_one_way(const Piece& subject, Coord most, const ObstacleSource& source);

}  // namespace hitmask
