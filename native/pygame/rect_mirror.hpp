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

    // Moves the sprite to where others have put the rect, or else puts the rect back: it then gives
    // false for a new size, and throws LimitError for a place that is too far or is no number.
    bool move_sprite();

  private:
    struct Numbers {
        Vec corner, size;
    };

    Numbers read() const;
    Vec offset() const;  // the rect's top-left, less the sprite's position
    void changed() override;
    void gone() override { detach(); }

    Sprite* sprite_ = nullptr;
    void* numbers_ = nullptr;
    bool fractional_ = false;
    Numbers written_;
};

}  // namespace hitmask
