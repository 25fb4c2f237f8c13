"""Colour numbers to and from Pillow images."""

from __future__ import annotations

import numpy as np
from numpy.typing import NDArray
from PIL import Image

from hitmask._images import load_rgba
from hitmask.raster._pixels import Pixels

# At depth 32 the top byte is not shown, so this is a black that differs from the clear 0.
_SOLID_BLACK = 0xFF000000


def to_image(pixels: Pixels, palette: NDArray[np.uint8], key: int | None) -> Image.Image:
    """An indexed image, or an RGB one if the palette is empty. `key` is made transparent."""
    if len(palette):
        image = Image.frombytes("P", pixels.shape[::-1], pixels.tobytes())
        image.putpalette(palette.tobytes())
        if key is not None:
            image.info["transparency"] = key
        return image
    image = Image.fromarray(_channels(pixels).astype(np.uint8))
    if key is not None:
        image.putalpha(Image.fromarray(pixels != key))
    return image


def own_colors(image: Image.Image, depth: int) -> tuple[Pixels, NDArray[np.uint8]] | None:
    """The numbers and palette of an indexed image, if they fit in `depth` bits."""
    if image.mode != "P" or depth == 32:
        return None
    pixels = np.array(image)
    colors = np.array(image.getpalette() or [], np.uint8).reshape(-1, 3)
    palette = np.zeros((256, 3), np.uint8)
    palette[: len(colors)] = colors
    clear = _rgba(image)[..., 3] == 0
    if clear.any():
        # Colour 0 trades places with a transparent one.
        spare = pixels[clear].min()
        palette[[0, spare]] = palette[[spare, 0]]
        pixels[pixels == 0] = spare
        pixels[clear] = 0
    return (pixels, palette[: 2**depth]) if int(pixels.max(initial=0)) < 2**depth else None


def matched_colors(image: Image.Image, palette: NDArray[np.uint8]) -> Pixels:
    """The nearest number in `palette` for each pixel, or 0xRRGGBB if the palette is empty."""
    red, green, blue, alpha = np.moveaxis(_rgba(image).astype(np.uint32), -1, 0)
    pixels: Pixels = red << 16 | green << 8 | blue
    clear = alpha == 0
    first = int(clear.any())  # If anything is transparent, 0 is kept for that alone.
    if len(palette):
        pixels = _nearest(pixels, palette[first:]) + np.uint8(first)
    elif first:
        pixels[pixels == 0] = _SOLID_BLACK
    pixels[clear] = 0
    return pixels


def _nearest(pixels: Pixels, palette: NDArray[np.uint8]) -> NDArray[np.uint8]:
    # Pillow's quantize() drops the low bits of each channel, and so misses exact matches.
    distinct, where = np.unique(pixels.ravel(), return_inverse=True)
    colors = _channels(distinct).astype(np.int32)
    best = np.zeros(len(colors), np.uint8)
    least = np.full(len(colors), np.inf)
    for number, color in enumerate(palette):
        distance = np.square(colors - color).sum(axis=1)
        best[distance < least] = number
        least = np.minimum(least, distance)
    return best[where].reshape(pixels.shape)


def _channels(pixels: Pixels) -> Pixels:
    return np.stack([pixels >> 16 & 255, pixels >> 8 & 255, pixels & 255], axis=-1)


def _rgba(image: Image.Image) -> NDArray[np.uint8]:
    # `load_rgba` would make one colour of a bilevel image clear. A canvas needs both opaque.
    return load_rgba(image.convert("L") if image.mode == "1" else image)
