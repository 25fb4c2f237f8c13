"""Building the frames of a GIF or APNG from the patches that it stores.

Pillow does this too, but in the first frame's mode. So an opaque first frame keeps later ones
from being clear, and faint pixels fade further as they are pasted.
"""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from enum import Enum, auto

import numpy as np
from PIL import Image

from hitmask._images.pixels import Bytes, Indexed, Packed, Pixels

CLEAR = (0, 0, 0, 0)


class Disposal(Enum):
    """What becomes of a patch's rectangle before the next one is drawn."""

    KEEP = auto()
    ERASE = auto()
    RESTORE = auto()


@dataclass
class Layer:
    """A patch of the canvas. It is drawn over what is there with ``blend``, else replaces it."""

    pixels: Pixels
    x: int
    y: int
    seconds: float
    blend: bool
    disposal: Disposal


@dataclass
class Film:
    """The frames of an animation, each with its seconds, decoded as they are asked for."""

    size: tuple[int, int]
    length: int
    plays: int | None  # None is for ever
    frames: Iterator[tuple[Pixels, float]]


def compose(
    size: tuple[int, int], layers: Iterable[Layer], backdrop: tuple[int, ...] = CLEAR
) -> Iterator[tuple[Pixels, float]]:
    """Each frame on the whole canvas, which starts as the RGBA colour ``backdrop``."""
    width, height = size
    canvas = np.full((height, width, 4), backdrop, np.uint8)
    for layer in layers:
        patch = layer.pixels.rgba(None)
        area = canvas[layer.y :, layer.x :][: patch.shape[0], : patch.shape[1]]
        patch = patch[: area.shape[0], : area.shape[1]]
        before = area.copy()
        area[...] = _over(patch, before) if layer.blend and area.size else patch
        frame = Packed.from_rgba(canvas.copy())
        if isinstance(layer.pixels, Indexed):
            frame.palette = layer.pixels.palette
        yield frame, layer.seconds
        if layer.disposal is not Disposal.KEEP:
            area[...] = before if layer.disposal is Disposal.RESTORE else backdrop


def _over(top: Bytes, bottom: Bytes) -> Bytes:
    return np.asarray(Image.alpha_composite(Image.fromarray(bottom), Image.fromarray(top)))
