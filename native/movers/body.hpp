// What the movers measure on a sprite's body.
#pragma once

#include "shape/sprite.hpp"
#include "sweep/unit.hpp"

namespace hitmask {

// From its size, scaled but not turned.
Unit unit_of(const Sprite& body);
// The same, but at most its shortest run of equal rows or columns. A contour shows the stairs of
// the body as well as the wall's, so for a smooth body it is smooth, and is judged pixel by pixel.
Unit contour_unit_of(const Sprite& body);

// A length that was given, or else the default for that unit.
inline Coord length_or_stair(Coord given, Unit unit) {
    return given == Gait::kByBody ? unit.stair() : given;
}

// The solid pixel of a rasterized body that is nearest to a pixel. The body is not empty.
inline Point nearest_pixel(const Piece& body, Point to) {
    return *body.view().nearest(to - body.origin, body.box - body.origin) + body.origin;
}
inline Point middle_pixel(const Piece& body) { return nearest_pixel(body, body.box.middle()); }

}  // namespace hitmask
