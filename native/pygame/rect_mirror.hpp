// Keeps the four numbers of a pygame rect on a sprite's frame, whatever moves or poses the sprite.
// pygame reads those numbers in C, so they have to be right before anyone asks.
#pragma once

#include "shape/sprite.hpp"

namespace hitmask {

class RectMirror final : Observer {
  public:
    // `numbers` are x, y, width and height, as floats if `fractional` and otherwise as 32-bit
    // integers. They must last until `stop`. The sprite need not.
    void start(Sprite& sprite, void* numbers, bool fractional);
    void stop() { detach(); }
    bool is_running() const { return shape() != nullptr; }

    // The rect's top-left, less the sprite's position. Only while it is running.
    Vec offset() const;

  private:
    void changed() override;
    void gone() override { detach(); }
    const Sprite& sprite() const { return static_cast<const Sprite&>(*shape()); }

    void* numbers_ = nullptr;
    bool fractional_ = false;
};

}  // namespace hitmask
