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

void visit_differences(Subtree a, Subtree b, const Box& window, Visitor<Box> visit) {
    if (a.square.level < b.square.level) std::swap(a, b);
    const bool level_with = a.square.level == b.square.level;
    const bool lines_up =
        level_with ? a.square.corner == b.square.corner : a.square.box().contains(b.square.corner);
    if (!a.node || !b.node || !lines_up) {
        for (const Subtree& tree : {a, b}) {
            visit_pieces(tree.node, tree.square, window,
                         [&](const Piece& piece) { return visit(piece.box), false; });
        }
        return;
    }
    if ((level_with && a.node == b.node) || !(a.square.box() | b.square.box()).meets(window))
        return;
    if (a.square.level == 0) {
        TileRows rows;
        for (std::size_t y = 0; y < rows.size(); ++y)
            rows[y] = rows_of(*a.node)[y] ^ rows_of(*b.node)[y];
        const View differing{rows.data(), kTileSide, kTileSide, kTileSide};
        const Box bounds = differing.bounds_in(differing.box());
        if (!bounds.empty()) visit(bounds + a.square.corner);
        return;
    }
    for (std::size_t index = 0; index < 4; ++index) {
        const Subtree child{children_of(*a.node)[index].get(), a.square.child(index)};
        Subtree other{nullptr, child.square};
        if (level_with) other.node = children_of(*b.node)[index].get();
        if (!level_with && child.square.box().contains(b.square.corner)) other = b;
        visit_differences(child, other, window, visit);
    }
}

}  // namespace hitmask
