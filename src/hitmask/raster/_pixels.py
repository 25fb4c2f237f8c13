"""Arrays of colour numbers: their types, their ranges and how one is clipped to another."""

from __future__ import annotations

from typing import Any, TypeAlias

import numpy as np
from numpy.typing import ArrayLike, NDArray

from hitmask._base.room import check_room
from hitmask._core import checked_whole

Pixels: TypeAlias = NDArray[np.unsignedinteger[Any]]
Window: TypeAlias = tuple[slice, slice]


def checked_depth(depth: int) -> int:
    depth = checked_whole(depth, "depth")
    if depth not in (1, 2, 4, 8, 32):
        raise ValueError(f"depth must be 1, 2, 4, 8 or 32 bits a pixel, not {depth}")
    return depth


def pixel_type(depth: int) -> type[np.unsignedinteger[Any]]:
    return np.uint32 if depth == 32 else np.uint8


def all_bits(depth: int) -> int:
    """The highest colour number: 15 at depth 4, 255 at depth 8."""
    return (1 << depth) - 1


def checked_color(color: int, depth: int, name: str) -> int:
    color = checked_whole(color, name)
    if not 0 <= color <= all_bits(depth):
        raise ValueError(f"{name} must be 0 to {all_bits(depth)} at depth {depth}, not {color}")
    return color


def checked_numbers(values: ArrayLike, depth: int, name: str) -> Pixels:
    """A copy of `values`, all of which must be integers that fit in `depth` bits."""
    try:
        array = np.asarray(values)
    except ValueError:
        raise ValueError(f"{name} must have rows of equal length") from None
    check_room(array.size, pixel_type(depth)().itemsize)
    if array.size:
        if array.dtype.kind not in "biu":
            raise TypeError(f"{name} must hold integers, not {array.dtype}")
        for extreme in array.min(), array.max():
            checked_color(int(extreme), depth, f"every number in {name}")
    return array.astype(pixel_type(depth), order="C")


def clip(canvas: Pixels, picture: Pixels, x: int, y: int) -> tuple[Window, Window]:
    """Where a picture at (x, y) meets a canvas, as an index into each. Both may be empty."""
    canvas_height, canvas_width = canvas.shape
    height, width = picture.shape
    if 0 <= x <= canvas_width - width and 0 <= y <= canvas_height - height:
        return (slice(y, y + height), slice(x, x + width)), _EVERYTHING
    left, right = max(x, 0), min(x + width, canvas_width)
    top, bottom = max(y, 0), min(y + height, canvas_height)
    if left >= right or top >= bottom:
        return _NOTHING, _NOTHING
    return np.s_[top:bottom, left:right], np.s_[top - y : bottom - y, left - x : right - x]


_EVERYTHING = np.s_[:, :]
_NOTHING = np.s_[:0, :0]
