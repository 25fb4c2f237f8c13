#include "terrain/quadtree.hpp"

namespace hitmask {
namespace {

Node solid_summary(int level) {
    const Box box = Square{{}, level}.box();
    return {static_cast<std::uint64_t>(box.area()), true, box};
}

bool is_solid(const Node& node, int level) {
    return level < kSolidLevels && node.count == solid_summary(level).count;
}

}  // namespace

const NodePtr& solid_node(int level) {
    static const auto nodes = [] {
        std::array<NodePtr, kSolidLevels> made;
        TileRows rows;
        rows.fill(kSolidWord);
        made[0] = std::make_shared<Tile>(Tile{solid_summary(0), rows});
        for (std::size_t up = 1; up < made.size(); ++up) {
            const NodePtr& below = made[up - 1];
            made[up] = std::make_shared<Branch>(
                Branch{solid_summary(static_cast<int>(up)), {below, below, below, below}});
        }
        return made;
    }();
    return nodes.at(static_cast<std::size_t>(level));
}

NodePtr make_tile(const TileRows& rows) {
    const View pixels{rows.data(), kTileSide, kTileSide, kTileSide};
    const Node node{static_cast<std::uint64_t>(kernel->count(rows.data(), rows.size())), false,
                    pixels.bounds_in(pixels.box())};
    if (!node.count) return nullptr;
    return is_solid(node, 0) ? solid_node(0) : std::make_shared<Tile>(Tile{node, rows});
}

NodePtr make_branch(Children children, int level) {
    assert(level > 0);
    Node node{};
    for (std::size_t index = 0; index < 4; ++index) {
        if (!children[index]) continue;
        node.count += children[index]->count;
        node.bounds =
            node.bounds | (children[index]->bounds + Square{{}, level}.child(index).corner);
    }
    if (node.bounds.empty()) return nullptr;
    if (is_solid(node, level)) return solid_node(level);
    return std::make_shared<Branch>(Branch{node, std::move(children)});
}

bool visit_pieces(const Node* node, Square square, const Box& window, Visitor<Piece> visit) {
    while (node) {
        // Most windows are small, and lie in one child for most of the way down.
        if (const auto index = square.only_child(window); index < 4 && !node->solid) {
            node = children_of(*node)[index].get();
            square = square.child(index);
            continue;
        }
        const Box bounds = node->bounds + square.corner;
        const Box inside = bounds & window;
        if (inside.empty()) return false;
        if (node->solid) return visit(Piece::solid(bounds));
        if (square.level == 0)
            return visit({bounds, square.corner, nullptr, rows_of(*node).data()});

        const Point middle = square.child(3).corner;
        const auto index_at = [&](Coord x, Coord y) {
            return std::size_t{x >= middle.x} + 2 * std::size_t{y >= middle.y};
        };
        const std::size_t first = index_at(inside.left, inside.top);
        const std::size_t last = index_at(inside.right - 1, inside.bottom - 1);
        const Children& children = children_of(*node);
        for (std::size_t index = first; index < last; index += last - first == 2 ? 2 : 1) {
            if (visit_pieces(children[index].get(), square.child(index), window, visit))
                return true;
        }
        node = children[last].get();
        square = square.child(last);
    }
    return false;
}

}  // namespace hitmask
