"""Image decoding: from anything that holds a picture to plain arrays, or to a mask."""

import sys
from typing import Any

import numpy as np
from PIL import Image

from hitmask._base.types import ColorKey, ImageSource
from hitmask._core import Mask
from hitmask._images.arrays import read_array
from hitmask._images.files import decode, read_file, read_image
from hitmask._images.keys import Key, parse_key, require_palette
from hitmask._images.padded import mask_of
from hitmask._images.pixels import Bytes, Pixels
from hitmask._images.surfaces import read_surface


def load_mask(source: ImageSource, threshold: int, colorkey: ColorKey | None = None) -> Mask:
    """Solid where the alpha that `load_alpha` gives is above the threshold."""
    key = parse_key(colorkey)
    return mask_of(read_pixels(source, key), key, threshold)


def load_alpha(source: ImageSource, colorkey: ColorKey | None = None) -> Bytes:
    """The alpha of each pixel as ``[y, x]``, and 0 where the colour is the key.

    The result may be a view of the source, with any strides: do not write to it. A pygame
    ``Surface`` stays locked for as long as a view of it lives.
    """
    key = parse_key(colorkey)
    return read_pixels(source, key).alpha(key)


def load_rgba(source: ImageSource, colorkey: ColorKey | None = None) -> Bytes:
    """A new ``[y, x, 4]`` array of red, green, blue and the alpha that `load_alpha` gives."""
    key = parse_key(colorkey)
    return read_pixels(source, key).rgba(key)


def read_pixels(source: Any, key: Key = None) -> Pixels:
    """The pixels of any image source, to which `key` is going to be applied."""
    pygame: Any = sys.modules.get("pygame")  # whoever holds a Surface has imported it
    if pygame and isinstance(source, pygame.Surface):
        if source.get_bytesize() > 1:
            require_palette(key)  # before locking: a traceback would hold the lock
        return read_surface(source)
    if isinstance(source, np.ndarray):
        return read_array(source)
    if isinstance(source, Image.Image):
        return read_image(source)
    return decode(*read_file(source))
