"""The mask of a texture: its image, flipped and turned as it is shown."""

from __future__ import annotations

from typing import TypeAlias

from PIL.Image import Image

from hitmask._core import Mask

# Which corner of the image is shown at each corner of the sprite. Both are numbered so:
#
#     0 1
#     2 3
Corners: TypeAlias = tuple[int, int, int, int]


def shown_mask(image: Image, corners: Corners, across: bool, down: bool, threshold: int) -> Mask:
    """`across` and `down` mirror it further, as a negative width and height do."""
    a, b, c, d = corners
    if across:
        a, b, c, d = b, a, d, c
    if down:
        a, b, c, d = c, d, a, b
    mask = Mask.from_image(image, threshold=threshold)
    if (a, b, c, d) == (0, 1, 2, 3):
        return mask
    pixels = mask.to_array()
    if abs(b - a) == 2:  # the image's columns run across the sprite
        pixels = pixels.T
    return Mask.from_array(pixels[:: 1 if c > a else -1, :: 1 if b > a else -1])
