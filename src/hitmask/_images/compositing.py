"""Building the frames of a GIF or APNG from the sub-frames that it stores.

Pillow composites too, but in the first frame's mode. So after an opaque first frame it loses all
transparency, and it applies a translucent pixel's alpha twice.
"""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from enum import Enum, auto

import numpy as np
from PIL import Image

from hitmask._base.rect import Rect
from hitmask._images.padded import CLEAR, Padded, filled
from hitmask._images.pixels import Bytes, Indexed, Packed, Pixels


class Disposal(Enum):
    """What becomes of a sub-frame's rectangle before the next one is drawn."""

    KEEP = auto()
    ERASE = auto()
    RESTORE = auto()


@dataclass
class SubFrame:
    """Part of a frame. With ``blend`` it is drawn over what is there, else replaces it."""

    pixels: Pixels
    x: int
    y: int
    seconds: float
    blend: bool
    disposal: Disposal


@dataclass
class FrameSequence:
    """The frames of an animation, each with its seconds, decoded as they are asked for.

    A frame's pixels hold only until the next is asked for.
    """

    size: tuple[int, int]
    length: int
    plays: int | None  # None is for ever
    frames: Iterator[tuple[Pixels, float]]


def composite(
    size: tuple[int, int],
    box: Rect,
    sub_frames: Iterable[SubFrame],
    background: tuple[int, ...] = CLEAR,
) -> Iterator[tuple[Pixels, float]]:
    """Each frame on the whole canvas, which starts as the RGBA colour ``background``.

    No sub-frame paints the canvas outside ``box``.
    """
    canvas = filled((box.height, box.width, 4), background)
    for sub_frame in sub_frames:
        rgba = sub_frame.pixels.rgba(None)
        x, y = sub_frame.x - box.x, sub_frame.y - box.y
        height, width = rgba.shape[:2] if min(x, y) >= 0 else (0, 0)  # else it is off the canvas
        area = canvas[y:, x:][:height, :width]
        rgba = rgba[: area.shape[0], : area.shape[1]]
        before = area.copy()
        area[...] = _over(rgba, before) if sub_frame.blend and area.size else rgba
        frame = Packed.from_rgba(canvas)
        if isinstance(sub_frame.pixels, Indexed):
            frame.palette = sub_frame.pixels.palette
        yield Padded(frame, box, size, background), sub_frame.seconds
        if sub_frame.disposal is not Disposal.KEEP:
            area[...] = before if sub_frame.disposal is Disposal.RESTORE else background


def _over(top: Bytes, bottom: Bytes) -> Bytes:
    """The Porter-Duff "over" operator."""
    return np.asarray(Image.alpha_composite(Image.fromarray(bottom), Image.fromarray(top)))
