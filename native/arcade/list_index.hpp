// A spatial index of a list that it does not own, and that may change between searches.
#pragma once

#include <deque>
#include <unordered_map>
#include <vector>

#include "world/layer.hpp"

namespace hitmask {

// An item is known by its address, which is compared and never followed. So the index keeps no item
// alive, and need not be told when one leaves the list or when the order changes.
class ListIndex {
  public:
    // Entries are numbered from 0, and never removed. A new item at an old address takes its entry.
    std::size_t size() const { return entries_.size(); }
    // The number of an item's entry, or size() if it has none.
    std::size_t entry_of(const void* item) const;

    // Gives an item a box, and returns its entry. `place` guesses a new item's list index.
    std::size_t set(const void* item, const Box& box, std::size_t place);

    // The places in `list` of the items whose boxes meet a window, in order.
    const std::vector<std::size_t>& search(const Box& window, Span<const void* const> list);

  private:
    struct Entry {
        SolidBox box;
        Member member;
        const void* item = nullptr;
        std::size_t place = 0;  // where it was last seen in the list
    };

    Layer layer_;
    std::deque<Entry> entries_;  // a deque, because `layer_` points into it
    std::unordered_map<const void*, std::size_t> numbers_;
    std::vector<Entry*> near_;  // this and `places_` are kept only so that no search allocates
    std::vector<std::size_t> places_;
};

}  // namespace hitmask
