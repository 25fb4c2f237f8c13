"""How a mask looks in a notebook."""

from __future__ import annotations

import io
from typing import TYPE_CHECKING

from PIL import Image, ImageOps

if TYPE_CHECKING:
    from hitmask._core import Mask

_SMALLEST, _LARGEST = 192, 1024  # the longer side of the picture, roughly


def png_of(mask: Mask) -> bytes | None:
    """Dark pixels on a light ground, which shows on any page, at a size that can be read."""
    if 0 in mask.size:
        return None
    grey = Image.frombytes("1", mask.size, mask.to_bits()).convert("L")
    side = max(mask.size)
    if side > _LARGEST:
        grey = grey.reduce(-(-side // _LARGEST))
    else:
        grey = ImageOps.scale(grey, max(_SMALLEST // side, 1), Image.Resampling.NEAREST)
    file = io.BytesIO()
    ImageOps.colorize(grey, "#e8ecf2", "#1d2b45").save(file, "PNG")
    return file.getvalue()
