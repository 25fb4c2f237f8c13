#include "world/layer.hpp"

#include <utility>

namespace hitmask {
namespace {

constexpr std::size_t kFew = 8;               // dirty members that are never worth a tree
constexpr std::size_t kReadsPerRebuild = 32;  // building costs this many reads for each member

Proxy proxy_of(const Shape& shape) {
    if (shape.single_mask()) return Proxy::of(*shape.single_mask(), shape.origin());
    // A large pose is tested through its sprite, which rasterizes it if it stays.
    constexpr Coord kSmallArea = 96 * 96;
    const Sampler* const sampler = shape.box().area() <= kSmallArea ? shape.sampler() : nullptr;
    return sampler ? Proxy::of(*sampler, shape.box()) : Proxy::of(shape.box());
}

}  // namespace

void Member::join(Layer& layer, const Obstacle& joining) {
    layer.make_room();
    leave();
    obstacle = joining;
    layer_ = &layer;
    slot_ = static_cast<std::uint32_t>(layer.slots_.size());
    layer.slots_.push_back({this, obstacle.owner, obstacle.order, false});
    layer.proxies_.emplace_back();
    observe(*obstacle.shape);
    changed();
}

void Member::leave() {
    detach();
    if (!layer_) return;
    layer_->slots_[slot_].member = nullptr;
    layer_->proxies_[slot_] = {};
    ++layer_->vacant_;
    layer_ = nullptr;
}

void Member::changed() {
    layer_->proxies_[slot_] = proxy_of(*shape());
    if (std::exchange(layer_->slots_[slot_].dirty, true)) return;
    assert(layer_->dirty_.size() < layer_->dirty_.capacity());
    layer_->dirty_.push_back(slot_);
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
    dirty_.reserve(room);
    proxies_.reserve(room);
    slots_.reserve(room);
}

void Layer::rebuild() {
    Boxes boxes;
    boxes.reserve(slots_.size() - vacant_);
    for (std::size_t i = 0; i < slots_.size(); ++i) {
        if (slots_[i].member) boxes.push_back(proxies_[i].box);
    }
    tree_ = BoxTree(boxes);  // nothing after this can fail
    std::uint32_t kept = 0;
    for (std::size_t i = 0; i < slots_.size(); ++i) {
        const Slot slot = slots_[i];
        if (!slot.member) continue;
        if (kept != i) slot.member->slot_ = kept;
        proxies_[kept] = proxies_[i];
        slots_[kept] = slot;
        slots_[kept++].dirty = false;
    }
    proxies_.resize(kept);
    slots_.resize(kept);
    dirty_.clear();
    vacant_ = dirty_reads_ = 0;
}

bool Layer::search(const Box& window, Visitor<Obstacle> visit) {
    if (dirty_.size() + vacant_ > kFew) {
        dirty_reads_ += dirty_.size();
        const bool many_vacant = 4 * vacant_ > slots_.size();
        // A tree would not repay one search of a layer that moves every frame, but may repay more.
        const std::size_t reads = 4 * dirty_.size() > slots_.size() ? 4 : kReadsPerRebuild;
        if (many_vacant || dirty_reads_ > reads * slots_.size()) rebuild();
    }
    for (const std::uint32_t slot : dirty_) {
        if (proxies_[slot].box.wide().meets(window) && visit(slots_[slot].member->obstacle))
            return true;
    }
    return tree_.search(window, [&](std::uint32_t index) {
        const Slot& slot = slots_[index];
        return !slot.dirty && slot.member && visit(slot.member->obstacle);
    });
}

}  // namespace hitmask
