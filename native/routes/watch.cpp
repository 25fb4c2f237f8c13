#include "routes/watch.hpp"

namespace hitmask {

Watch::Watch(const std::vector<Layer*>& layers, const Box& window, const void* ignored)
    : window_(window), ignored_(ignored) {
    for (Layer* layer : layers) watched_.push_back({layer, 0, {}});
}

void Watch::look(Visitor<Box> report) {
    for (Watched& watched : watched_) {
        if (watched.revision != watched.layer->revision()) look_at(watched, report);
    }
}

// The sightings and the layer's slots are in one order, so this is a merge.
void Watch::look_at(Watched& watched, Visitor<Box> report) const {
    std::vector<Sighting> sightings;
    sightings.reserve(watched.sightings.size());
    auto old = watched.sightings.cbegin();
    const auto end = watched.sightings.cend();
    for (const Slot& slot : watched.layer->slots()) {
        if (!slot.member) continue;
        for (; old != end && old->order < slot.order; ++old) report(old->box);
        const Sighting* const before = old != end && old->order == slot.order ? &*old++ : nullptr;
        if (slot.revision <= watched.revision) {
            if (before) sightings.push_back(*before);
            continue;
        }
        const std::optional<Sighting> now = sight(slot);
        if (now) sightings.push_back(*now);
        if (before && now && now->terrain) {
            now->terrain->differences(*before->terrain, window_, report);
            continue;
        }
        if (before) report(before->box);
        if (now) report(now->box);
    }
    for (; old != end; ++old) report(old->box);
    watched.sightings = std::move(sightings);
    watched.revision = watched.layer->revision();
}

std::optional<Watch::Sighting> Watch::sight(const Slot& slot) const {
    const Obstacle& body = slot.member->body();
    const Box box = body.shape->box() & window_;
    if (box.empty() || body.one_way || body.owner == ignored_) return std::nullopt;
    const auto* const terrain = dynamic_cast<const Terrain*>(body.shape);
    return Sighting{slot.order, box, terrain ? std::make_shared<Terrain>(*terrain) : nullptr};
}

}  // namespace hitmask
