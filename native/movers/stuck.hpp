// What a body may do that starts inside something and has no way out.
#pragma once

#include "movers/ground.hpp"

namespace hitmask {

// Whether it may take a step along one axis. That must bury no more of it, and take it into no new
// shape. Its middle may leave a shape, but enters none.
bool may_crawl(const Piece& body, Point middle, Point by, const ObstacleSource& source);

// A top edge that lies just under the body, and not in it.
std::optional<Support> floor_under_buried(const Piece& body, const ObstacleSource& source);

}  // namespace hitmask
