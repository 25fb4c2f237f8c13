"""Four ways to put a sprite on a 16-colour screen, as QBasic did, and what goes wrong.

It draws with ``hitmask.raster``. Tab switches between XOR, PSET, an AND mask with XOR, and a clear
colour.
"""

import sys

import numpy as np
import pygame
from pygame import Vector2

from hitmask.demos._kit import Demo, Keys, Sound, image, run, write
from hitmask.raster import Canvas, MaskedSprite

MODES = {
    "XOR": "the colours distort",
    "PSET": "a square shows",
    "AND mask, then XOR": "true colours, and no square",
    "Clear colour": "the same, by skipping magenta",
}
XOR, PSET, AND_MASK, CLEAR_COLOR = range(4)
MAGENTA = 15
CLICK = Sound(700, 1000, 0.05, volume=0.2)


class Masked(Demo):
    controls = "Arrows: fly, Tab: switch the way of drawing"

    def start(self) -> None:
        # Colour 0 is clear, so the butterfly's black is colour 8, which this palette makes black.
        palette = np.array(image("meadow palette"))[0, :, :3]
        self.canvas = Canvas.from_image(image("meadow"), depth=4, palette=palette)
        self.butterfly = Canvas.from_image(image("butterfly"), depth=4, palette=palette)
        self.sprite = MaskedSprite(self.butterfly)
        self.on_magenta = self.butterfly.copy()
        self.on_magenta.pixels[self.butterfly.pixels == 0] = MAGENTA
        self.position = Vector2(40, 84)
        self.mode = XOR
        self.put()

    def update(self, keys: Keys) -> None:
        if keys.arrows or "tab" in keys.pressed:
            self.erase()
            x, y = self.position + keys.arrows * 2
            self.position = Vector2(min(max(x, -30), 352), min(max(y, -30), 174))
            if "tab" in keys.pressed:
                self.mode = (self.mode + 1) % len(MODES)
                self.sounds.append(CLICK)
            self.put()

    def put(self) -> None:
        if self.mode == XOR:
            self.canvas.put(self.butterfly, self.position, verb="xor")
        elif self.mode == AND_MASK:
            self.sprite.draw(self.canvas, self.position)
        else:
            self.behind = self.canvas.get((*map(int, self.position), *self.butterfly.size))
            if self.mode == PSET:
                self.canvas.put(self.butterfly, self.position, verb="pset")
            else:
                self.canvas.blit(self.on_magenta, self.position, key=MAGENTA)

    def erase(self) -> None:
        """The meadow is never repainted: each way has to give back what it covered."""
        if self.mode == XOR:
            self.canvas.put(self.butterfly, self.position, verb="xor")
        elif self.mode == AND_MASK:
            self.sprite.erase()
        else:
            self.canvas.put(self.behind, self.position, verb="pset")

    def draw(self, screen: pygame.Surface) -> None:
        indexed = pygame.image.frombytes(self.canvas.pixels.tobytes(), self.canvas.size, "P")
        indexed.set_palette(self.canvas.palette.tolist())
        screen.blit(indexed)
        name, effect = list(MODES.items())[self.mode]
        write(screen, name, (8, 8), "#ffd44d")
        write(screen, effect, (8, 17))

    def autoplay(self) -> set[str]:
        """Zigzag there and back, with the next mode every second and a half."""
        keys = {"left" if self.frame // 135 % 2 else "right"}
        keys |= [{"up"}, set(), {"down"}, {"down"}, set(), {"up"}][self.frame // 24 % 6]
        return keys | {"tab"} if self.frame % 90 == 89 else keys


def main(argv: list[str]) -> int:
    return run(Masked, argv)


if __name__ == "__main__":
    raise SystemExit(main(sys.argv[1:]))
