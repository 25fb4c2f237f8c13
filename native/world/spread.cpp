#include "world/spread.hpp"

#include "base/interrupt.hpp"
#include "batch/shoves.hpp"
#include "movers/glide.hpp"
#include "movers/start.hpp"
#include "movers/walk.hpp"

namespace hitmask {
namespace {

void take_shove(Sprite& sprite, Vec shove, const ObstacleSource& solid) {
    const LastMove before = sprite.last_move() ? *sprite.last_move() : LastMove{};
    const bool walks = before.mover == Mover::kWalk;
    const bool stands = walks && remembers_floor(&before, sprite.anchor());
    if (stands) {
        walk(sprite, {{shove.x, 0}, 1, {}}, before.gait, Gait::kByBody, {&solid});
    } else {
        glide(sprite, {shove, 1, {}}, 0, Gait::kByBody, {&solid});
    }
    LastMove after = *sprite.last_move();
    after.mover = before.mover;
    after.velocity = before.velocity;
    after.pull = before.pull;
    if (walks && !stands) after.floor = 0;  // only a walk finds a walker's floor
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
        outlines.emplace_back(*body.mask(), body.pose(), body.position());
        interrupt.poll(256);
    }
    std::vector<Vec> shoves(sprites.size());
    find_shoves(proxies, outlines, shoves.data());
    for (std::size_t i = 0; i < sprites.size(); ++i, interrupt.poll(4096)) {
        if (!(shoves[i] == Vec{})) take_shove(*sprites[i], shoves[i], solid);
    }
}

}  // namespace hitmask
