// Terrain as bytes, for pickles. Users keep these, so the format must stay readable.
//
// All numbers are little-endian and of 64 bits. Empty terrain is no bytes at all. Otherwise the
// root's x and y and the number of nodes come first, and then the nodes, each after its children
// and the root last:
//
//     a tile      0, then its 64 rows
//     a branch    its level, then four children: 0 for none, or k for the k-th node of the list
#include <unordered_map>

#include "terrain/terrain.hpp"

namespace hitmask {
namespace {

constexpr std::uint64_t kMaxLevel = 36;  // well above what growing to the world's size can need

class Writer {
  public:
    void put(std::uint64_t number) {
        for (int shift = 0; shift < 64; shift += 8)
            bytes.push_back(static_cast<char>(number >> shift));
    }

    std::uint64_t put_node(const Node* node, int level) {
        if (!node) return 0;
        if (const auto known = numbers_.find(node); known != numbers_.end()) return known->second;
        if (level == 0) {
            put(0);
            for (const Word row : rows_of(*node)) put(row);
        } else {
            std::uint64_t children[4];
            for (std::size_t index = 0; index < 4; ++index) {
                children[index] = put_node(children_of(*node)[index].get(), level - 1);
            }
            put(static_cast<std::uint64_t>(level));
            for (const std::uint64_t child : children) put(child);
        }
        return numbers_.emplace(node, numbers_.size() + 1).first->second;
    }

    std::string bytes;

  private:
    std::unordered_map<const Node*, std::uint64_t> numbers_;
};

void require(bool condition, const char* fault) {
    if (!condition) throw FormatError(std::string("the saved terrain is damaged: ") + fault);
}

std::uint64_t take(std::string_view& rest) {
    require(rest.size() >= 8, "it is cut off");
    std::uint64_t number = 0;
    for (std::size_t i = 0; i < 8; ++i) {
        number |= std::uint64_t{static_cast<unsigned char>(rest[i])} << 8 * i;
    }
    rest.remove_prefix(8);
    return number;
}

Coord take_coordinate(std::string_view& rest) {
    const auto value = static_cast<Coord>(take(rest));
    const Coord limit = kTileSide << kMaxLevel;
    require(-limit <= value && value <= limit, "it lies outside the world");
    return value;
}

struct Loaded {
    NodePtr node;
    int level;
};

Loaded take_node(std::string_view& rest, const std::vector<Loaded>& earlier) {
    const std::uint64_t stated = take(rest);
    require(stated <= kMaxLevel, "a square is too large");
    const auto level = static_cast<int>(stated);
    if (level == 0) {
        TileRows rows;
        for (Word& row : rows) row = take(rest);
        return {make_tile(rows), level};
    }
    Children children;
    for (NodePtr& child : children) {
        const std::uint64_t number = take(rest);
        if (number == 0) continue;
        require(number <= earlier.size() && earlier[number - 1].level == level - 1,
                "a square names a part that does not fit it");
        child = earlier[number - 1].node;
    }
    NodePtr node = make_branch(std::move(children), level);
    require(!node || std::max(node->bounds.width(), node->bounds.height()) <= kEverywhere.width(),
            "it is wider than the world");
    return {std::move(node), level};
}

}  // namespace

std::string Terrain::save() const {
    if (!root_) return {};
    Writer writer, nodes;
    writer.put(static_cast<std::uint64_t>(square_.corner.x));
    writer.put(static_cast<std::uint64_t>(square_.corner.y));
    writer.put(nodes.put_node(root_.get(), square_.level));
    return writer.bytes + nodes.bytes;
}

void Terrain::load(std::string_view state) {
    if (state.empty()) return replace(nullptr, {});
    const Point corner{take_coordinate(state), take_coordinate(state)};
    const std::uint64_t count = take(state);
    std::vector<Loaded> nodes;
    do {
        nodes.push_back(take_node(state, nodes));
    } while (!state.empty());
    require(nodes.size() == count, "it has the wrong number of squares");
    const auto& [root, level] = nodes.back();
    require(root && kEverywhere.contains(root->bounds + corner), "it lies outside the world");
    replace(root, {corner, level});
}

}  // namespace hitmask
