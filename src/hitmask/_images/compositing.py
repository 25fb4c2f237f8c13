"""Building the frames of a GIF or APNG from the sub-frames that it stores.

Pillow composites too, but in the first frame's mode. So after an opaque first frame it loses all
transparency, and it applies a translucent pixel's alpha twice.
"""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import NamedTuple, TypeAlias

import numpy as np
from PIL import Image

from hitmask._base.rect import Rect
from hitmask._images.blending import overlap
from hitmask._images.padded import CLEAR, Padded, filled, painted_box
from hitmask._images.pixels import Indexed, Packed, Pixels

Frames: TypeAlias = Iterator[tuple[Pixels, float]]
KEEP, ERASE, RESTORE = range(3)  # as APNG numbers them


class SubFrame(NamedTuple):
    """Part of a frame."""

    box: Rect
    decode: Callable[[], Pixels]
    seconds: float
    is_blended: bool  # over what is there, rather than in place of it
    disposal: int  # what becomes of its rectangle before the next one is drawn


@dataclass
class FrameSequence:
    """The frames of an animation, each with its seconds, decoded as they are asked for.

    A frame's pixels hold only until the next is asked for.
    """

    size: tuple[int, int]
    length: int
    plays: int | None  # None is for ever
    frames: Frames


def composite(
    size: tuple[int, int], parts: list[SubFrame], name: str, background: tuple[int, ...] = CLEAR
) -> Frames:
    """Each frame on the whole canvas, which starts as the RGBA colour ``background``."""
    box = painted_box((each.box for each in parts), size, name)
    canvas = filled((box.height, box.width, 4), background)
    for place, decode, seconds, is_blended, disposal in parts:
        pixels = decode()
        area, rgba = overlap(canvas, pixels.rgba(None), place.x - box.x, place.y - box.y)
        before = area.copy()
        if is_blended and area.size:
            rgba = np.asarray(Image.alpha_composite(Image.fromarray(before), Image.fromarray(rgba)))
        area[...] = rgba
        palette = pixels.palette if isinstance(pixels, Indexed) else None
        yield Padded(Packed.from_rgba(canvas, palette), box, size, background), seconds
        if disposal != KEEP:
            area[...] = before if disposal == RESTORE else background
