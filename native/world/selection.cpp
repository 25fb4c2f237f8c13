#include "world/selection.hpp"

#include <functional>
#include <tuple>
#include <utility>

#include "broad_phase/sweep_and_prune.hpp"

namespace hitmask {
namespace {

// The members of some layers in the order of adding, with gaps. One layer is read where it lies.
class MergedLayers {
  public:
    MergedLayers(Layer* const* layers, std::size_t count) {
        if (count == 1) {
            proxies = layers[0]->proxies();
            slots = layers[0]->slots();
            return;
        }
        // A slot's number in the order of adding, its layer and its place there.
        std::vector<std::tuple<std::uint64_t, std::uint32_t, std::uint32_t>> places;
        for (std::uint32_t layer = 0; layer < count; ++layer) {
            const auto before = static_cast<std::ptrdiff_t>(places.size());
            const Span<const Slot> own = layers[layer]->slots();
            for (std::uint32_t i = 0; i < own.size(); ++i)
                places.emplace_back(own[i].order, layer, i);
            std::inplace_merge(places.begin(), places.begin() + before, places.end());
        }
        merged_proxies_.reserve(places.size());
        merged_slots_.reserve(places.size());
        for (const auto& [order, layer, i] : places) {
            merged_proxies_.push_back(layers[layer]->proxies()[i]);
            merged_slots_.push_back(layers[layer]->slots()[i]);
        }
        proxies = merged_proxies_;
        slots = merged_slots_;
    }

    const Shape& shape(std::uint32_t index) const { return *slots[index].member->obstacle().shape; }
    // If so, threads may share them: only other shapes fill caches when they are tested.
    bool all_have_pixels() const {
        return std::all_of(proxies.begin(), proxies.end(), [](const Proxy& proxy) {
            return proxy.pixels || proxy.box.wide().empty();
        });
    }

    Proxies proxies;
    Span<const Slot> slots;

  private:
    std::vector<Proxy> merged_proxies_;
    std::vector<Slot> merged_slots_;
};

}  // namespace

void Selection::add(Layer& layer) {
    if (!layers_.contains(&layer)) layers_.push_back(&layer);
}

void Selection::ignore(const void* owner) {
    ignored_.push_back(owner);
    scans_left_ = kScans;
}

void Selection::ignore_as(const Selection& other) {
    for (const void* owner : other.ignored_) ignore(owner);
}

bool Selection::is_ignored(const void* owner) const {
    if (!scans_left_)
        return std::binary_search(ignored_.begin(), ignored_.end(), owner, std::less<>());
    if (!--scans_left_) std::sort(ignored_.begin(), ignored_.end(), std::less<>());
    return std::find(ignored_.begin(), ignored_.end(), owner) != ignored_.end();
}

bool Selection::obstacles(const Box& window, Visitor<Obstacle> visit) const {
    const auto unless_ignored = [&](const Obstacle& obstacle) {
        return !is_ignored(obstacle.owner) && visit(obstacle);
    };
    for (Layer* layer : layers_) {
        if (layer->search(window, seen_, unless_ignored)) return true;
    }
    return false;
}

std::size_t Selection::size() const {
    std::size_t count = 0;
    for (const Layer* layer : layers_) count += layer->slots().size();
    return count;
}

Owners Selection::overlapping(const Shape& shape) const {
    SmallList<const Obstacle*, 16> found;
    obstacles(shape.box(), [&](const Obstacle& obstacle) {
        if (overlaps(shape, *obstacle.shape)) found.push_back(&obstacle);
        return false;
    });
    std::sort(found.begin(), found.end(), added_earlier);
    Owners owners;
    owners.reserve(found.size());
    for (const Obstacle* obstacle : found) owners.push_back(obstacle->owner);
    return owners;
}

Owners Selection::pairs(const Selection* other) const {
    assert(ignored_.empty());
    const MergedLayers first(layers_.begin(), layers_.size());
    std::optional<MergedLayers> across;
    const MergedLayers& second =
        other ? across.emplace(other->layers_.begin(), other->layers_.size()) : first;
    const auto collide = [&](Indices pair) {
        return overlaps(first.shape(pair.first), second.shape(pair.second));
    };
    const bool thread_safe = first.all_have_pixels() && (!other || second.all_have_pixels());
    const Keys pairs =
        find_pairs(first.proxies, other ? &second.proxies : nullptr, collide, thread_safe);
    Owners owners;
    owners.reserve(2 * pairs.size());
    for (const std::uint64_t pair : pairs) {
        owners.push_back(first.slots[first_of(pair)].owner);
        owners.push_back(second.slots[second_of(pair)].owner);
    }
    return owners;
}

Scene MoverLayers::scene() {
    solid.see_bodies();
    pushed.see_bodies();
    const auto if_chosen = [&](Selection& selection) -> const ObstacleSource* {
        if (!selection.has_layers()) return nullptr;
        selection.ignore_as(solid);
        return &selection;
    };
    return {&solid, if_chosen(pushed), if_chosen(sensed)};
}

}  // namespace hitmask
