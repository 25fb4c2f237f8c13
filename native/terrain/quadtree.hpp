// The storage behind terrain: a persistent region quadtree, whose leaves are 64x64 tiles.
//
// A clear square is a null pointer, and all solid squares of a size are one node. Nodes never
// change, so they can be shared: an edit copies only the path to what it touches, a copy of the
// whole tree is one pointer, and the long edge of a huge rectangle is one node for each level.
#pragma once

#include <array>
#include <memory>

#include "base/visitor.hpp"
#include "shape/piece.hpp"

namespace hitmask {

struct Node {
    std::uint64_t count : 63;  // of solid pixels
    std::uint64_t solid : 1;   // throughout
    Box bounds;                // tight, from the node's own top-left
};
using NodePtr = std::shared_ptr<const Node>;

using TileRows = std::array<Word, kTileSide>;
using Children = std::array<NodePtr, 4>;  // in reading order

// A node is a Tile at level 0, and a Branch above that.
struct Tile : Node {
    TileRows rows;
};
struct Branch : Node {
    Children children;
};

inline const TileRows& rows_of(const Node& node) { return static_cast<const Tile&>(node).rows; }
inline const Children& children_of(const Node& node) {
    return static_cast<const Branch&>(node).children;
}

// Where a node lies.
struct Square {
    Point corner;
    int level = 0;

    Coord side() const { return kTileSide << level; }
    Box box() const { return Box::at(corner, side(), side()); }
    // The one child that a window can meet, or 4 if there are several or this is a tile.
    std::size_t only_child(const Box& window) const {
        const Point middle = child(3).corner;
        const bool right = window.left >= middle.x, below = window.top >= middle.y;
        const bool one =
            (right | (window.right <= middle.x)) & (below | (window.bottom <= middle.y));
        return one && level > 0 ? std::size_t{right} + 2 * std::size_t{below} : 4;
    }
    Square child(std::size_t index) const {
        assert(index < 4);
        const Coord half = (kTileSide / 2) << level;
        return {corner + Point{half * static_cast<Coord>(index & 1),
                               half * static_cast<Coord>(index >> 1)},
                level - 1};
    }
};

// The levels at which a square can be solid, which it cannot if it is wider than the world.
constexpr int kSolidLevels = 26;
static_assert((kTileSide << kSolidLevels) > 2 * kWorldEdge);

const NodePtr& solid_node(int level);
// These give null for a clear square, and the shared node for a solid one.
NodePtr make_tile(const TileRows& rows);
NodePtr make_branch(Children children, int level);

// The tile or solid square that holds a pixel of a tree's square. Its box is empty if there is
// none.
inline Piece leaf_at(const Node* node, Square square, Point pixel) {
    assert(square.box().contains(pixel));
    const Point tile{strip_of(pixel.x - square.corner.x), strip_of(pixel.y - square.corner.y)};
    int level = square.level;
    while (node && level && !node->solid) {
        --level;
        node =
            children_of(
                *node)[static_cast<std::size_t>((tile.x >> level & 1) + 2 * (tile.y >> level & 1))]
                .get();
    }
    if (!node) return {};
    const Point corner = square.corner + Point{(tile.x >> level << level) * kTileSide,
                                               (tile.y >> level << level) * kTileSide};
    return {node->bounds + corner, corner, nullptr, node->solid ? nullptr : rows_of(*node).data()};
}

// Visits the tiles and solid squares whose bounds meet the window.
bool visit_pieces(const Node* node, Square square, const Box& window, Visitor<Piece> visit);

struct Subtree {
    const Node* node;
    Square square;
};

// Visits boxes around the pixels of a window that are solid in just one of two trees.
void visit_differences(Subtree a, Subtree b, const Box& window, Visitor<Box> visit);

}  // namespace hitmask
