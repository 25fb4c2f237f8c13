"""The solid pixels of any shape, read in chunks so that memory does not grow with its size."""

from __future__ import annotations

from collections.abc import Callable
from itertools import product
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from hitmask._base.errors import LimitError
from hitmask._base.rect import Rect
from hitmask._core import Mask, Sprite, Terrain, limit_text

_CHUNK = 2048
_MAX_VISIBLE_PIXELS = 2**32


class Solid(NamedTuple):
    """Solid pixels: a box around them, and a way to read any rectangle inside that box."""

    bounds: Rect | None
    read: Callable[[Rect], Mask]

    @staticmethod
    def of(shape: Mask | Sprite | Terrain | Rect) -> Solid:
        if isinstance(shape, Terrain):
            return Solid(shape.bounds, shape.region)
        if isinstance(shape, Rect):
            return Solid(shape, lambda rect: Mask.rect(rect.width, rect.height))
        mask, (x, y) = (shape, (0, 0)) if isinstance(shape, Mask) else shape.footprint()
        return Solid(shape.bounds, lambda rect: mask.crop((rect.x - x, rect.y - y, *rect[2:])))

    def shared_with(self, other: Solid) -> Solid:
        bounds = self.bounds and other.bounds and self.bounds.intersection(other.bounds)
        return Solid(bounds, lambda rect: self.read(rect) & other.read(rect))

    def cells(self, view: Rect, step: int) -> NDArray[np.bool_]:
        """`view` in squares of `step` pixels, each true if any of its pixels is solid."""
        cells = np.zeros((-(-view.height // step), -(-view.width // step)), bool)
        seen = self.bounds and self.bounds.intersection(view)
        if not seen:
            return cells
        if seen.width * seen.height > _MAX_VISIBLE_PIXELS:
            raise LimitError(
                f"a shape that spans {seen.width:,} by {seen.height:,} pixels is too large to "
                f"draw: at most {limit_text(_MAX_VISIBLE_PIXELS)} of its pixels can be in view"
            )
        tops, lefts = range(seen.top, seen.bottom, _CHUNK), range(seen.left, seen.right, _CHUNK)
        for top, left in product(tops, lefts):
            width, height = min(_CHUNK, seen.right - left), min(_CHUNK, seen.bottom - top)
            chunk = self.read(Rect(left, top, width, height))
            if chunk.count:
                x, y = left - view.x, top - view.y
                part = _reduced(chunk, x, y, step)
                cells[y // step :, x // step :][: part.shape[0], : part.shape[1]] |= part
        return cells


def _reduced(chunk: Mask, x: int, y: int, step: int) -> NDArray[np.bool_]:
    if step == 1:
        return chunk.to_array()
    # Rows are merged while still packed, eight pixels to the byte.
    packed = np.frombuffer(chunk.to_bits(), np.uint8).reshape(chunk.height, -1)
    rows = np.bitwise_or.reduceat(packed, _cell_starts(y, chunk.height, step))
    pixels = np.unpackbits(rows, axis=1, count=chunk.width).astype(bool)
    return np.logical_or.reduceat(pixels, _cell_starts(x, chunk.width, step), axis=1)


def _cell_starts(offset: int, length: int, step: int) -> list[int]:
    return [0, *range(step - offset % step, length, step)]
