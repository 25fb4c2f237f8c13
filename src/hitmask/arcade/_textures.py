"""The masks of textures, made once for each image and each way that it is shown."""

from __future__ import annotations

import weakref
from typing import TypeAlias

from PIL.Image import Image

from hitmask._core import Mask

# Which corner of the image is shown at each corner of the sprite. Both are numbered so:
#
#     0 1
#     2 3
Corners: TypeAlias = tuple[int, int, int, int]

# Keyed by the image's id, because images have no hash. An entry is removed when its image is freed.
_masks: dict[int, dict[tuple[Corners, int], Mask]] = {}


def shown_mask(image: Image, corners: Corners, threshold: int) -> Mask:
    masks = _masks.get(id(image))
    if masks is None:
        masks = _masks[id(image)] = {}
        weakref.finalize(image, _masks.pop, id(image))
    mask = masks.get((corners, threshold))
    if mask is None:
        mask = _rearranged(Mask.from_image(image, threshold=threshold), corners)
        masks[corners, threshold] = mask
    return mask


def mirrored(corners: Corners, *, across: bool, down: bool) -> Corners:
    a, b, c, d = corners
    if across:
        a, b, c, d = b, a, d, c
    return (c, d, a, b) if down else (a, b, c, d)


def _rearranged(mask: Mask, corners: Corners) -> Mask:
    if corners == (0, 1, 2, 3):
        return mask
    pixels = mask.to_array()
    if abs(corners[1] - corners[0]) == 2:  # the image's columns run across the sprite
        pixels = pixels.T
    across, down = (1 if corner > corners[0] else -1 for corner in corners[1:3])
    return Mask.from_array(pixels[::down, ::across])
