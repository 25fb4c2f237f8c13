// One layer of a world: its members in the order of adding, and an index that follows them.
#pragma once

#include <vector>

#include "broad_phase/box_tree.hpp"
#include "broad_phase/proxy.hpp"
#include "sweep/obstacle.hpp"

namespace hitmask {

class Layer;

// A shape's place in a layer. The member, its shape and its layer may be destroyed in any order,
// which is up to Python's garbage collector.
class Member final : public Observer {
  public:
    ~Member() { leave(); }

    // Leaves any layer that it is in, unless this throws.
    void join(Layer& layer, const Obstacle& obstacle);
    void leave();

    const Obstacle& obstacle() const { return obstacle_; }
    void set_one_way(bool one_way);
    // As movers see it.
    const Obstacle& body() {
        if (!obstacle_.sprite || !obstacle_.sprite->has_body_mask()) return obstacle_;
        body_.shape = &obstacle_.sprite->body();
        return body_;
    }

  private:
    friend class Layer;
    void changed() override;
    void gone() override { leave(); }

    Layer* layer_ = nullptr;
    std::uint32_t slot_ = 0;
    Obstacle obstacle_, body_;
};

// What a layer keeps about a member, so that a pass over all of them need not visit each.
struct Slot {
    Member* member;  // null if it has left
    void* owner;
    std::uint64_t order;
    std::uint64_t revision;  // of the layer, when the member last changed
    bool dirty;
};

// Which shape of a sprite a search gives. Movers meet bodies, and all else meets footprints.
enum class Seen { kFootprints, kBodies };

// The index is a tree of the members as they once stood, and a list of the dirty ones, which have
// changed since. A search reads both. The tree is built again once reading the list has cost a
// good part of what building would.
class Layer {
  public:
    Layer() = default;
    Layer(const Layer&) = delete;
    Layer& operator=(const Layer&) = delete;
    ~Layer();

    bool search(const Box& window, Seen seen, Visitor<Obstacle> visit);
    // Parallel arrays, in the order of adding. A member that has left has an empty proxy.
    Span<const Slot> slots() const { return slots_; }
    Proxies proxies() const { return proxies_; }
    // Rises whenever a member joins, changes or leaves.
    std::uint64_t revision() const { return revision_; }

  private:
    friend class Member;

    void make_room();
    void rebuild();
    // Around a member's footprint and its body.
    Box box_of(std::size_t slot) const;

    std::vector<Slot> slots_;
    std::vector<Proxy> proxies_;
    std::size_t vacant_ = 0;
    std::uint64_t revision_ = 0;
    bool has_body_masks_ = false;  // or has had
    BoxTree tree_;
    std::vector<std::uint32_t> dirty_;  // has room for every slot, so that marking one cannot fail
    std::size_t dirty_reads_ = 0;
};

}  // namespace hitmask
