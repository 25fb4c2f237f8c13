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
    obstacle_ = body_ = joining;
    layer_ = &layer;
    slot_ = static_cast<std::uint32_t>(layer.slots_.size());
    layer.slots_.push_back({this, joining.owner, joining.order, 0, false});
    layer.proxies_.emplace_back();
    observe(*joining.shape);
    changed();
}

void Member::leave() {
    detach();
    if (!layer_) return;
    layer_->slots_[slot_].member = nullptr;
    layer_->proxies_[slot_] = {};
    ++layer_->vacant_;
    ++layer_->revision_;
    layer_ = nullptr;
}

void Member::set_one_way(bool one_way) {
    if (one_way == obstacle_.one_way) return;
    obstacle_.one_way = body_.one_way = one_way;
    if (layer_) changed();
}

void Member::changed() {
    layer_->proxies_[slot_] = proxy_of(*shape());
    layer_->slots_[slot_].revision = ++layer_->revision_;
    if (obstacle_.sprite && obstacle_.sprite->has_body_mask()) layer_->has_body_masks_ = true;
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

inline Box Layer::box_of(std::size_t slot) const {
    const Box box = proxies_[slot].box.wide();
    if (!has_body_masks_ || !slots_[slot].member) return box;
    return box | slots_[slot].member->body().shape->box();
}

void Layer::rebuild() {
    Boxes boxes;
    boxes.reserve(slots_.size() - vacant_);
    for (std::size_t i = 0; i < slots_.size(); ++i) {
        if (slots_[i].member) boxes.push_back(SmallBox::of(box_of(i)));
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

bool Layer::search(const Box& window, Seen seen, Visitor<Obstacle> visit) {
    if (dirty_.size() + vacant_ > kFew) {
        dirty_reads_ += dirty_.size();
        const bool many_vacant = 4 * vacant_ > slots_.size();
        // A tree would not repay one search of a layer that moves every frame, but may repay more.
        const std::size_t reads = 4 * dirty_.size() > slots_.size() ? 4 : kReadsPerRebuild;
        if (many_vacant || dirty_reads_ > reads * slots_.size()) rebuild();
    }
    const auto visit_member = [&](Member& member) {
        if (!has_body_masks_) return visit(member.obstacle());
        const Obstacle& obstacle = seen == Seen::kBodies ? member.body() : member.obstacle();
        return obstacle.shape->box().meets(window) && visit(obstacle);
    };
    for (const std::uint32_t slot : dirty_) {
        if (box_of(slot).meets(window) && visit_member(*slots_[slot].member)) return true;
    }
    return tree_.search(window, [&](std::uint32_t index) {
        const Slot& slot = slots_[index];
        return !slot.dirty && slot.member && visit_member(*slot.member);
    });
}

}  // namespace hitmask
