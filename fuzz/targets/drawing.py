"""`Pictures.draw` must equal a loop over `draw`, and change nothing outside the clip area."""

from random import Random

import numpy as np
import pygame
from numpy.typing import NDArray

from hitmask import Batch, Sprite
from hitmask.pygame import Pictures, draw
from targets._patience import patience
from targets._values import Values

LONGEST = 1024
_ORDERS = ("RGBA", "BGRA", "ARGB", "RGBX", "RGB")
_SIDES = (9, 1, 7, 8, 17, 63, 64, 65, 130)
_KEY = (255, 0, 255)


def seeds() -> list[bytes]:
    return [Random(seed).randbytes(300) for seed in range(200)]


def _surface_on(pixels: NDArray[np.uint8], order: str) -> pygame.Surface:
    return pygame.image.frombuffer(pixels.data, pixels.shape[1::-1], order)  # type: ignore[arg-type]


class Scene(Values):
    """Some pictures, which keep poses from one batch to the next."""

    def __init__(self, data: bytes) -> None:
        super().__init__(data)
        self.images = [self.image() for _ in range(1 + self.below(3))]
        self.pictures = Pictures(self.images, threshold=self.pick((0, 127, 254)))
        self.looks = [(0, 0, 1, False, False)]

    def noise(self, order: str) -> NDArray[np.uint8]:
        """Much of it is clear, opaque or the key. A sanitizer sees the ends of its memory."""
        random = np.random.default_rng(self.below(256))
        shape = self.pick(_SIDES), self.pick(_SIDES), len(order)
        return random.integers(-256, 512, shape).clip(0, 255).astype(np.uint8)

    def image(self) -> pygame.Surface:
        order = self.pick(_ORDERS)
        image = _surface_on(self.noise(order), order)
        image.set_colorkey(self.pick((None, None, _KEY)))
        image.set_alpha(self.pick((255, 255, None, self.below(256))))
        return image

    def crowd(self) -> tuple[Batch, list[tuple[pygame.Surface, Sprite]]]:
        scale = self.edge() if self.rarely() else self.pick((1, 1, 2, 0.5, 3.3, 0.01, 200))
        which = self.below(len(self.images))
        self.looks.append((which, 5 * self.real(), scale, self.flag(), self.flag()))
        looks = [self.pick(self.looks[-4:]) for _ in range(self.pick((1, 2, 5, 20)))]
        positions = [(self.real(), self.real()) for _ in looks]
        options, masks = {"pivot": self.pivot(), "snap": self.snap()}, self.pictures.masks
        index, angles, scales, xs, ys = zip(*looks, strict=True)
        batch = Batch(
            masks, positions, index, angles=angles, scales=scales, flip_x=xs, flip_y=ys, **options
        )
        return batch, [
            (self.images[i], Sprite(masks[i], at, angle=a, scale=s, flip_x=x, flip_y=y, **options))
            for at, (i, a, s, x, y) in zip(positions, looks, strict=True)
        ]

    def step(self) -> None:
        order = self.pick(_ORDERS)
        before = self.noise(order)
        ours, theirs = before.copy(), before.copy()
        part = pygame.Rect(0, 0, *before.shape[1::-1])
        part = self.pick((part, part.clip(part.move(self.below(9), self.below(9))) or part))
        clip = self.pick((None, [self.below(70) for _ in range(4)]))
        first, second = (_surface_on(each, order).subsurface(part) for each in (ours, theirs))
        first.set_clip(clip)
        second.set_clip(clip)
        offset = self.pick(((0, 0), self.point()))
        try:
            batch, sprites = self.crowd()
            self.pictures.draw(first, self.spoiled(batch), offset=offset)
        except (TypeError, ValueError):
            assert np.array_equal(ours, before), "a failed call drew something"
            return
        for image, sprite in sprites:
            draw(second, image, sprite, offset=offset)
        assert np.array_equal(ours, theirs), "it differs from draw"
        area = first.get_clip().move(part.topleft)
        changed = ours != before
        changed[area.top : area.bottom, area.left : area.right] = False
        assert not changed.any(), "it drew outside the clip area"


def check(data: bytes) -> None:
    with patience():
        scene = Scene(data)
        while scene.remain():
            scene.step()
