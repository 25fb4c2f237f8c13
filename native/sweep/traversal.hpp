// Following a path until it is blocked: what sweeps, rays and moves share.
//
// It skips each stretch whose box touches nothing, doubling the stretch while that holds and
// halving it when it does not (skip_while, in path.hpp). Near a mask, advancement.hpp says how many
// more steps are safe. Only the last few are tested one by one.
#pragma once

#include "shape/sprite.hpp"
#include "sweep/candidates.hpp"
#include "sweep/hit.hpp"
#include "sweep/path.hpp"

namespace hitmask {

// The path of a sprite that moves by `delta`. Throws LimitError.
Path path_of(Vec position, Snap snap, Vec delta);
inline Path path_of(const Sprite& sprite, Vec delta) {
    return path_of(sprite.position(), sprite.snap(), delta);
}

// For a sprite that is at an offset, with `fraction` of its path behind it.
inline Progress progress_of(const Sprite& sprite, Point at, const Path& path, double fraction) {
    return {to_vec(sprite.anchor() + at), sprite.pose().angle, fraction,
            fraction * to_vec(path.delta()).length()};
}

// Fetches the candidates for a step that stays on one offset, and tests it.
bool blocked_in_place(const Piece& subject, const Step& step, CandidateCache& candidates);

// Skips for as long as a box that travels with the path certainly touches nothing.
void skip_clear_way(Path& path, Coord last, const Box& box, const ObstacleSource& source);

// Moves a path on, up to `last` steps, and gives the step at which it is blocked, if it is.
std::optional<Step> traverse(const Piece& subject, Path& path, Coord last,
                             CandidateCache& candidates);

// A sweep as users see it: a line from a real position.
struct RealWay {
    Piece subject;  // where the path begins
    Vec position;
    Snap snap;
    Vec delta;
    double begin = 0;  // the fraction at which it does
};

// The path joins the centres of pixels, so the real line can run up to a pixel beside it, and be
// inside something at the fraction where the path has stopped. This gives that fraction, or the
// nearest before it at which `position + fraction * delta` is free, and on the path's side of
// walls.
double free_fraction(const RealWay& way, const Path& stopped, double fraction,
                     CandidateCache& candidates);

// The obstacles that a box may touch as it travels along the rest of a path, up to `last` steps.
// They are in the order of adding.
std::vector<const Obstacle*> obstacles_along(const Path& path, Coord last, const Box& box,
                                             const ObstacleSource& source);

}  // namespace hitmask
