#include "terrain/terrain.hpp"

#include <map>
#include <tuple>

#include "base/interrupt.hpp"
#include "mask/components.hpp"

namespace hitmask {
namespace {

// A node after an edit, and what changed in it, from its own top-left.
struct Edited {
    NodePtr node;
    Change change;
};

// Hash consing: equal tiles share a node, as tile maps repeat. The table is direct-mapped, so it
// may miss some.
class TilePool {
  public:
    NodePtr make(const TileRows& rows) {
        if (++made_ < kWorthwhile) return make_tile(rows);
        recent_.resize(std::size_t{1} << kHashBits);
        NodePtr& slot = recent_[hash_words(rows.data(), rows.size()) >> (64 - kHashBits)];
        if (!slot || rows_of(*slot) != rows) slot = make_tile(rows);
        return slot;
    }

  private:
    static constexpr std::size_t kWorthwhile = 1024;
    static constexpr int kHashBits = 14;
    std::size_t made_ = 0;
    std::vector<NodePtr> recent_;
};

// Edits by path copying: only the nodes above a change are made anew.
class Editor {
  public:
    Editor(const Brush& brush, bool solid) : brush_(brush), solid_(solid) {}

    Edited edit(const NodePtr& node, Square square) {
        const Box box = square.box();
        const bool can_be_solid = square.level < kSolidLevels;
        const bool full = can_be_solid && node == solid_node(square.level);
        if (solid_ ? full : !node) return {node, {}};
        const Brush::Coverage coverage = brush_.coverage(box);
        if (coverage == Brush::Coverage::kNone) return {node, {}};
        if (coverage == Brush::Coverage::kAll && !(solid_ && node)) {
            const NodePtr& swapped = solid_ ? solid_node(square.level) : node;
            return {solid_ ? swapped : nullptr, {swapped->count, swapped->bounds}};
        }
        interrupt_.poll(256);
        if (!brush_.is_rectangle()) return edit_inside(node, square);

        // The squares along a rectangle's edge are all alike, so each kind is worked out once.
        const Box part = (brush_.box() & box) - square.corner;
        const Key key{node.get(), square.level, part.left, part.top, part.right, part.bottom};
        auto found = alike_.find(key);
        if (found == alike_.end()) found = alike_.emplace(key, edit_inside(node, square)).first;
        return found->second;
    }

  private:
    using Key = std::tuple<const Node*, int, Coord, Coord, Coord, Coord>;

    Edited edit_inside(const NodePtr& node, Square square) {
        return square.level == 0 ? edit_tile(node, square.corner) : edit_branch(node, square);
    }

    Edited edit_tile(const NodePtr& node, Point corner) {
        Word* const changed = scratch_.strip(0);
        std::fill_n(changed, kTileSide, 0);
        brush_.paint(scratch_, corner);
        TileRows rows = node ? rows_of(*node) : TileRows{};
        for (std::size_t y = 0; y < rows.size(); ++y) {
            changed[y] &= solid_ ? ~rows[y] : rows[y];
            rows[y] ^= changed[y];
        }
        const auto count = static_cast<std::uint64_t>(kernel->count(changed, rows.size()));
        if (!count) return {node, {}};
        return {pool_.make(rows), {count, scratch_.view().bounds_in(scratch_.box())}};
    }

    Edited edit_branch(const NodePtr& node, Square square) {
        Children children = node ? children_of(*node) : Children{};
        Change change;
        for (std::size_t index = 0; index < 4; ++index) {
            const Square child = square.child(index);
            Edited edited = edit(children[index], child);
            children[index] = std::move(edited.node);
            change.count += edited.change.count;
            change.bounds = change.bounds | (edited.change.bounds + (child.corner - square.corner));
        }
        return {change.count ? make_branch(std::move(children), square.level) : node, change};
    }

    const Brush& brush_;
    const bool solid_;
    Bitmap scratch_{kTileSide, kTileSide};
    TilePool pool_;
    std::map<Key, Edited> alike_;
    InterruptCheck interrupt_;
};

// Doubles the tree until it holds a box: towards the box where need be, and else towards zero.
void grow(NodePtr& root, Square& square, const Box& box) {
    if (!root) square = {{strip_of(box.left) * kTileSide, strip_of(box.top) * kTileSide}, 0};
    while (!square.box().contains(box)) {
        const Box now = square.box();
        const bool left = box.left < now.left || (box.right <= now.right && now.middle().x > 0);
        const bool up = box.top < now.top || (box.bottom <= now.bottom && now.middle().y > 0);
        Children children;
        children[std::size_t{left} + 2 * std::size_t{up}] = std::move(root);
        square = {now.corner() - Point{left * now.width(), up * now.height()}, square.level + 1};
        root = make_branch(std::move(children), square.level);
    }
}

}  // namespace

Change Terrain::edit(const Brush& brush, bool solid) {
    if (brush.box().empty()) return {};
    NodePtr root = root_;
    Square square = square_;
    if (solid) grow(root, square, brush.box());
    const Edited edited = Editor(brush, solid).edit(root, square);
    if (edited.change.count) replace(edited.node, square);
    return {edited.change.count, edited.change.bounds + square.corner};
}

void Terrain::replace(NodePtr root, Square square) {
    root_ = std::move(root);
    square_ = square;
    snapshot_.reset();
    changed(root_ ? root_->bounds + square_.corner : Box{});
}

std::vector<MaskAt> Terrain::islands(const Box& window) const {
    const Box inside = window & box();
    if (inside.empty()) return {};
    check_size("the terrain inside rect", inside);
    // A part that goes on outside the window has a pixel in this margin.
    const Box with_margin = inside.grown(1);
    std::vector<MaskAt> found;
    for (MaskAt& part : components(render(with_margin).view())) {
        part.position = part.position + with_margin.corner();
        if (inside.contains(part.mask->bounds() + part.position)) found.push_back(std::move(part));
    }
    return found;
}

}  // namespace hitmask
