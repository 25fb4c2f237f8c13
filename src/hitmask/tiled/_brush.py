"""Painting a picture in the pose of a sprite, so that it lies on the pixels that collide."""

from functools import cached_property

import numpy as np
from PIL import Image

from hitmask._base.rect import Rect
from hitmask._core import Sprite
from hitmask._images.blending import blend

# As in the core, a pixel's centre on the border between two others takes the later one.
_BORDER_BIAS = 2**-24
# A posed picture of up to this many pixels is made once. A larger one is made as it is painted.
MAX_STAMP = 2**16


def posed(picture: Image.Image, sprite: Sprite, window: Rect) -> Image.Image:
    """That part of the world, by inverse mapping with nearest-neighbour sampling."""
    x, y = sprite.to_local((window.left, window.top))
    right = sprite.to_local((window.right, window.top))
    down = sprite.to_local((window.left, window.bottom))
    to_x = (right[0] - x) / window.width, (down[0] - x) / window.height, x + _BORDER_BIAS
    to_y = (right[1] - y) / window.width, (down[1] - y) / window.height, y + _BORDER_BIAS
    # Pillow's AFFINE steps in coarse fixed point, and would drift from the mask.
    return picture.transform(window[2:], Image.Transform.PERSPECTIVE, (*to_x, *to_y, 0, 0))


class Brush:
    """A picture in a pose, to be painted in any number of places.

    `opacity` is for a mode other than normal. In that one, the picture has been faded already.
    """

    def __init__(self, picture: Image.Image, sprite: Sprite, mode: str, opacity: float) -> None:
        self._picture, self._sprite, self._box = picture, sprite, sprite.box
        self._mode, self._opacity = mode, round(255 * opacity)

    def paint(self, canvas: Image.Image, dx: int, dy: int) -> None:
        """Blend it over `canvas`, shifted from where the sprite is."""
        left, top, width, height = self._box
        if width * height > MAX_STAMP:
            self._paint_in_bands(canvas, dx, dy)
        elif self._mode == "normal" and self._is_opaque:
            canvas.paste(self._stamp, (left + dx, top + dy))
        else:
            self._blend(canvas, self._stamp, left + dx, top + dy)

    def _paint_in_bands(self, canvas: Image.Image, dx: int, dy: int) -> None:
        if seen := self._box.intersection((-dx, -dy, *canvas.size)):
            rows = max(1, MAX_STAMP // seen.width)
            for top in range(seen.top, seen.bottom, rows):
                band = Rect(seen.x, top, seen.width, min(rows, seen.bottom - top))
                self._blend(canvas, posed(self._picture, self._sprite, band), seen.x + dx, top + dy)

    def _blend(self, canvas: Image.Image, part: Image.Image, x: int, y: int) -> None:
        if self._mode == "normal":
            canvas.alpha_composite(part, (x, y))
        else:
            under = np.array(canvas.crop((x, y, x + part.width, y + part.height)))
            blend(under, np.asarray(part), self._opacity, self._mode, as_aseprite=False)
            canvas.paste(Image.fromarray(under), (x, y))

    @cached_property
    def _stamp(self) -> Image.Image:
        if not (self._box.width and self._box.height):
            return Image.new("RGBA", (1, 1))
        return posed(self._picture, self._sprite, self._box)

    @cached_property
    def _is_opaque(self) -> bool:
        return self._stamp.getchannel("A").getextrema() == (255, 255)
