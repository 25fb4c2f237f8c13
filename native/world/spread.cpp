#include "world/spread.hpp"

#include "base/interrupt.hpp"
#include "batch/shoves.hpp"
#include "movers/glide.hpp"
#include "movers/start.hpp"
#include "movers/walk.hpp"

namespace hitmask {
namespace {

bool stands(const Sprite& sprite) {
    const LastMove* const last = sprite.last_move();
    return remembers_floor(last, sprite.anchor()) && last->mover == Mover::kWalk;
}

// A sprite as it was before its shove.
struct Unshoved {
    explicit Unshoved(Sprite& own) : sprite(&own), position(own.position()) {
        if (own.last_move()) memory = *own.last_move();
    }
    void restore() const {
        sprite->place(position, sprite->snap());
        memory ? sprite->remember(*memory) : sprite->forget();
    }

    Sprite* sprite;
    Vec position;
    std::optional<LastMove> memory;
};

void take_shove(Sprite& sprite, const LastMove& before, Vec shove, const ObstacleSource& solid) {
    const bool stood = stands(sprite);
    if (stood) {
        walk(sprite, {{shove.x, 0}, 1, {}}, before.gait, Gait::kByBody, {&solid});
    } else {
        glide(sprite, {shove, 1, {}}, 0, Gait::kByBody, {&solid});
    }
    LastMove after = *sprite.last_move();
    after.mover = before.mover;
    after.velocity = before.velocity;
    after.pull = before.pull;
    if (before.mover == Mover::kWalk && !stood) after.floor = 0;  // only a walk finds its floor
    sprite.remember(after);
}

}  // namespace

void spread(const Layer& layer, const ObstacleSource& solid) {
    std::vector<Sprite*> sprites;
    std::vector<Proxy> proxies;
    std::vector<Outline> outlines;
    InterruptCheck interrupt;
    for (const Slot& slot : layer.slots()) {
        Sprite* const sprite = slot.member ? slot.member->obstacle().sprite : nullptr;
        if (!sprite) continue;
        const Sprite& body = sprite->body();
        const Piece pixels = body.footprint_piece();
        sprites.push_back(sprite);
        proxies.push_back(Proxy::of(*pixels.mask, pixels.origin));
        outlines.emplace_back(*body.mask(), body.pose(), body.position()).stands = stands(*sprite);
        interrupt.poll(256);
    }
    std::vector<Vec> shoves(sprites.size());
    find_shoves(proxies, outlines, shoves.data());
    std::vector<Unshoved> moved;
    moved.reserve(sprites.size());
    try {
        for (std::size_t i = 0; i < sprites.size(); ++i, interrupt.poll(4096)) {
            if (shoves[i] == Vec{}) continue;
            const LastMove before = moved.emplace_back(*sprites[i]).memory.value_or(LastMove{});
            take_shove(*sprites[i], before, shoves[i], solid);
        }
    } catch (...) {
        for (const Unshoved& each : moved) each.restore();
        throw;
    }
}

}  // namespace hitmask
