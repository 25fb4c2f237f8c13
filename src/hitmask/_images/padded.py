"""Pictures that paint only part of their canvas, and should cost only that part.

A few bytes of a GIF or an Aseprite file can declare a canvas of a billion pixels.
"""

from collections.abc import Iterable
from dataclasses import dataclass

import numpy as np

from hitmask._base.errors import LimitError
from hitmask._base.rect import Rect
from hitmask._base.room import check_room
from hitmask._core import Mask, limit_text, mask_from_alpha
from hitmask._images.keys import Color, Key
from hitmask._images.pixels import Bytes, Pixels

CLEAR = (0, 0, 0, 0)
MAX_PAINTED_PIXELS = 2**28  # a gigabyte as RGBA


@dataclass
class Padded:
    """The `Pixels` of a canvas that has `inner` in `box`, and the RGBA `background` elsewhere."""

    inner: Pixels
    box: Rect
    size: tuple[int, int]
    background: tuple[int, ...] = CLEAR

    def color_of(self, key: Key) -> Color | None:
        if key == "corner" and not self.box.intersects((0, 0, 1, 1)):
            red, green, blue, alpha = self.background
            return (red, green, blue) if alpha else None
        return self.inner.color_of(key)

    def alpha(self, key: Key) -> Bytes:
        color = self.color_of(key)
        return self._padded(self.inner.alpha(color), self._background(color)[3:])

    def rgba(self, key: Key) -> Bytes:
        color = self.color_of(key)
        return self._padded(self.inner.rgba(color), self._background(color))

    def mask(self, key: Key, threshold: int) -> Mask:
        """The mask of `alpha`, made without a byte for each pixel of the canvas."""
        color = self.color_of(key)
        inner = mask_from_alpha(self.inner.alpha(color), threshold)
        if inner.size == self.size:
            return inner
        canvas = -self.box.x, -self.box.y, *self.size
        if self._background(color)[3] > threshold:
            return ~(~inner).crop(canvas)
        return inner.crop(canvas)

    def _background(self, key: Color | None) -> tuple[int, ...]:
        return (*self.background[:3], 0) if self.background[:3] == key else self.background

    def _padded(self, inner: Bytes, background: tuple[int, ...]) -> Bytes:
        if inner.shape[1::-1] == self.size:
            return inner
        canvas = filled((*self.size[::-1], *inner.shape[2:]), background)
        canvas[self.box.top : self.box.bottom, self.box.left : self.box.right] = inner
        return canvas


def mask_of(pixels: Pixels, key: Key, threshold: int) -> Mask:
    if isinstance(pixels, Padded):
        return pixels.mask(key, threshold)
    return mask_from_alpha(pixels.alpha(key), threshold)


def painted_box(boxes: Iterable[Rect], size: tuple[int, int], name: str) -> Rect:
    """The box around the parts of some boxes that are on a canvas. It may be empty."""
    parts = [part for box in set(boxes) if (part := box.intersection((0, 0, *size)))]
    if not parts:
        return Rect(0, 0, 0, 0)
    left, right = min(part.left for part in parts), max(part.right for part in parts)
    top, bottom = min(part.top for part in parts), max(part.bottom for part in parts)
    return checked_area(Rect(left, top, right - left, bottom - top), name)


def checked_area(box: Rect, name: str) -> Rect:
    """Refuse an area that is too large to be composited in colour."""
    if box.width * box.height > MAX_PAINTED_PIXELS:
        raise LimitError(
            f"{name} paints an area of {box.width:,} by {box.height:,} pixels; "
            f"the limit is {limit_text(MAX_PAINTED_PIXELS)} pixels"
        )
    return box


def filled(shape: tuple[int, ...], pixel: tuple[int, ...]) -> Bytes:
    """A new array of one pixel value. Zeros take no memory until they are written over."""
    check_room(*shape)
    array = np.zeros(shape, np.uint8)
    if any(pixel):
        array.view(f"u{len(pixel)}")[...] = np.frombuffer(bytes(pixel), f"u{len(pixel)}")
    return array
