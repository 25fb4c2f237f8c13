#include "world/layer.hpp"

#include <utility>

namespace hitmask {
namespace {

constexpr std::size_t kFew = 8;               // loose members that are never worth a tree
constexpr std::size_t kReadsPerRebuild = 32;  // building costs this many reads for each member

}  // namespace

void Member::join(Layer& layer, const Obstacle& joining) {
    layer.make_room();
    leave();
    obstacle = joining;
    layer_ = &layer;
    slot_ = static_cast<std::uint32_t>(layer.slots_.size());
    layer.slots_.push_back({this, obstacle.owner, obstacle.order, false});
    layer.items_.emplace_back();
    watch(*obstacle.shape);
    changed();
}

void Member::leave() {
    unwatch();
    if (!layer_) return;
    layer_->slots_[slot_].member = nullptr;
    layer_->items_[slot_] = {};
    ++layer_->vacant_;
    layer_ = nullptr;
}

void Member::changed() {
    const Shape& own = *shape();
    layer_->items_[slot_] =
        own.plain() ? Item::of(*own.plain(), own.origin()) : Item::of(own.box());
    if (std::exchange(layer_->slots_[slot_].loose, true)) return;
    layer_->loose_.push_back(slot_);
}

Layer::~Layer() {
    for (const Slot& slot : slots_) {
        if (slot.member) slot.member->leave();
    }
}

// After this, one member can join without any allocation.
void Layer::make_room() {
    if (vacant_ > kFew + slots_.size() / 2) rebuild();
    if (slots_.size() < slots_.capacity()) return;
    const std::size_t room = 2 * slots_.size() + kFew;
    loose_.reserve(room);
    items_.reserve(room);
    slots_.reserve(room);
}

void Layer::rebuild() {
    Boxes boxes;
    boxes.reserve(slots_.size() - vacant_);
    for (std::size_t i = 0; i < slots_.size(); ++i) {
        if (slots_[i].member) boxes.push_back(items_[i].box);
    }
    tree_ = BoxTree(boxes);  // nothing after this can fail
    std::uint32_t kept = 0;
    for (std::size_t i = 0; i < slots_.size(); ++i) {
        const Slot slot = slots_[i];
        if (!slot.member) continue;
        if (kept != i) slot.member->slot_ = kept;
        items_[kept] = items_[i];
        slots_[kept] = slot;
        slots_[kept++].loose = false;
    }
    items_.resize(kept);
    slots_.resize(kept);
    loose_.clear();
    vacant_ = loose_reads_ = 0;
}

bool Layer::search(const Box& window, Visitor<Obstacle> visit) {
    if (loose_.size() + vacant_ > kFew) {
        loose_reads_ += loose_.size();
        const bool many_vacant = 4 * vacant_ > slots_.size();
        // A tree would not repay one search of a layer that moves every frame, but may repay more.
        const std::size_t reads = 4 * loose_.size() > slots_.size() ? 4 : kReadsPerRebuild;
        if (many_vacant || loose_reads_ > reads * slots_.size()) rebuild();
    }
    for (const std::uint32_t slot : loose_) {
        if (items_[slot].box.wide().meets(window) && visit(slots_[slot].member->obstacle))
            return true;
    }
    return tree_.search(window, [&](std::uint32_t index) {
        const Slot& slot = slots_[index];
        return !slot.loose && slot.member && visit(slot.member->obstacle);
    });
}

}  // namespace hitmask
