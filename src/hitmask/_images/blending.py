"""Drawing one picture over another, in the blend modes that work channel by channel.

The formulas are those of the W3C's "Compositing and Blending", with Aseprite's rounding.
"""

from collections.abc import Callable
from functools import cache
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

from hitmask._images.pixels import Bytes

_Levels: TypeAlias = NDArray[Any]  # from 0 to 255, in a type that has room for their products


def _times(wide: _Levels, factor: _Levels | int) -> _Levels:
    """The product of levels, rounded. The first array has room for 16 bits."""
    product: _Levels = wide * factor + 128
    return np.asarray(product + (product >> 8) >> 8)


def _divide(top: _Levels, bottom: _Levels) -> _Levels:
    return np.asarray(np.minimum((top * 255 + bottom // 2) // np.maximum(bottom, 1), 255))


def _soft_light(b: _Levels, s: _Levels) -> _Levels:
    """For levels from 0 to 1."""
    lighter = np.where(b <= 0.25, ((16 * b - 12) * b + 4) * b, np.sqrt(b))
    return np.asarray(b + (2 * s - 1) * np.where(s <= 0.5, b * (1 - b), lighter - b))


# The level that each mode makes of the backdrop's and the source's.
MODES: dict[str, Callable[[_Levels, _Levels], _Levels]] = {
    "normal": lambda _, s: s,
    "multiply": _times,
    "screen": lambda b, s: b + s - _times(b, s),
    "overlay": lambda b, s: MODES["hard-light"](s, b),
    "darken": np.minimum,
    "lighten": np.maximum,
    "color-dodge": lambda b, s: _divide(b, 255 - s),
    "color-burn": lambda b, s: 255 - _divide(255 - b, s),
    "hard-light": lambda b, s: np.where(s < 128, _times(b, 2 * s), MODES["screen"](b, 2 * s - 255)),
    "soft-light": lambda b, s: np.floor(255 * _soft_light(b / 255, s / 255) + 0.5),
    "difference": lambda b, s: abs(b - s),
    "exclusion": lambda b, s: b + s - 2 * _times(b, s),
    "add": lambda b, s: np.minimum(b + s, 255),
    "subtract": lambda b, s: np.maximum(b - s, 0),
    "divide": _divide,
}


def overlap(canvas: Bytes, picture: Bytes, x: int, y: int) -> tuple[Bytes, Bytes]:
    """Views of the parts of each that meet, when the picture's top-left is at (x, y)."""
    picture = picture[max(-y, 0) :, max(-x, 0) :]
    under = canvas[max(y, 0) :, max(x, 0) :][: picture.shape[0], : picture.shape[1]]
    return under, picture[: under.shape[0], : under.shape[1]]


def blend(under: Bytes, over: Bytes, opacity: int, mode: str, *, as_aseprite: bool) -> None:
    """Draw `over` on `under`. Both are ``[y, x, channel]``: RGBA, or one channel of alpha.

    Aseprite and Tiled differ over a translucent backdrop, and in what they mean by adding.
    """
    if mode == "add" and not as_aseprite:
        under[...] = _add_light(under, over, opacity)
        return
    alpha, backdrop = over[..., -1:].astype(np.uint16), under[..., -1:]
    if opacity < 255:
        alpha = _times(alpha, opacity)
    total = alpha + backdrop - _times(alpha, backdrop)

    def covered(colors: Bytes) -> _Levels:
        """The Porter-Duff "over" operator."""
        shift = (colors - under.astype(np.float32)) * alpha / np.maximum(total, 1)
        return np.asarray(under + shift.astype(np.int32))

    if under.shape[2] == 4 and mode != "normal":
        # A mode acts only so far as there is a backdrop. Aseprite then leans further towards it.
        mixed = covered(_table(mode).take(under.astype(np.uint16) << 8 | over))
        colors = covered(over)
        for weight in [backdrop, _times(alpha, backdrop)] if as_aseprite else [backdrop]:
            colors += _times(mixed - colors, weight)
        under[...] = colors
    elif under.shape[2] == 4 and ((alpha > 0) & (alpha < total)).any():
        under[...] = covered(over)
    elif under.shape[2] == 4:  # the usual case, and many times as quick
        np.copyto(under.view(np.uint32), over.view(np.uint32), where=alpha > 0)
    under[..., -1:] = total


@cache
def _table(mode: str) -> Bytes:
    """A mode's results as ``[backdrop, source]``."""
    return MODES[mode](*np.indices((256, 256))).astype(np.uint8)


def _add_light(under: Bytes, over: Bytes, opacity: int) -> _Levels:
    """The Porter-Duff "plus" operator, which adds premultiplied colours, and their alphas too."""
    below, above = (each * (each[..., 3:] / np.float32(255)) for each in (under, over))
    below[..., 3], above[..., 3] = under[..., 3], over[..., 3]
    light = below + np.minimum(above, 255 - below) * (opacity / 255)
    light[..., :3] *= 255 / np.maximum(light[..., 3:], 1e-6)
    return np.asarray(light.round())
