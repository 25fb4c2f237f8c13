// Following a path until it is blocked: what sweeps, rays and moves share.
#pragma once

#include "shape/sprite.hpp"
#include "sweep/candidates.hpp"
#include "sweep/hit.hpp"
#include "sweep/path.hpp"

namespace hitmask {

// The path of a sprite that moves by `delta`. Throws LimitError.
Path path_of(const Sprite& sprite, Vec delta);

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

}  // namespace hitmask
