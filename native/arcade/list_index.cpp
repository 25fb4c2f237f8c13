#include "arcade/list_index.hpp"

namespace hitmask {
namespace {

// Where an item is in a list, or the list's size. It looks in ever wider spans around a guess,
// because inserting or removing a few items moves the others only a little.
std::size_t index_in(const void* item, Span<const void* const> list, std::size_t guess) {
    guess = std::min(guess, list.size());
    if (guess < list.size() && list[guess] == item) return guess;
    for (std::size_t radius = 8;; radius *= 8) {
        const auto first = list.begin() + (guess - std::min(guess, radius));
        const auto last = list.begin() + std::min(guess + radius, list.size());
        const auto found = std::find(first, last, item);
        if (found != last) return static_cast<std::size_t>(found - list.begin());
        if (radius >= list.size()) return list.size();
    }
}

}  // namespace

std::size_t ListIndex::entry_of(const void* item) const {
    const auto found = numbers_.find(item);
    return found == numbers_.end() ? size() : found->second;
}

std::size_t ListIndex::set(const void* item, const Box& box, std::size_t place) {
    const std::size_t number = entry_of(item);
    if (number == size()) {
        Entry& added = entries_.emplace_back();
        added.item = item;
        added.place = place;
        added.member.join(layer_, {&added.box, &added});
        numbers_.emplace(item, number);
    }
    SolidBox& held = entries_[number].box;
    if (!(held.box() == box)) held.place(box);
    return number;
}

const std::vector<std::size_t>& ListIndex::search(const Box& window, Span<const void* const> list) {
    near_.clear();
    layer_.search(window, Seen::kFootprints, [&](const Obstacle& obstacle) {
        near_.push_back(static_cast<Entry*>(obstacle.owner));
        return false;
    });
    places_.clear();
    for (Entry* const entry : near_) {
        const std::size_t place = index_in(entry->item, list, entry->place);
        if (place == list.size()) {
            entry->box.place({});  // It has left the list, so no later search should find it.
        } else {
            entry->place = place;
            places_.push_back(place);
        }
    }
    std::sort(places_.begin(), places_.end());
    return places_;
}

}  // namespace hitmask
