"""pygame surfaces, read in place."""

from typing import Any

import numpy as np

from hitmask._core import check_size
from hitmask._images.pixels import Indexed, Packed, Pixels, Words
from hitmask._surfaces import fields_of, locked_part, palette_of


def read_surface(surface: Any) -> Pixels:
    """The pixels of a ``Surface``, with its own colour key. They hold a lock on it."""
    width, height = surface.get_size()
    check_size(width, height, "the surface")
    if not width or not height:
        return Indexed(np.zeros((height, width), np.uint8), np.zeros((256, 4), np.uint8))
    if surface.get_bytesize() == 1:
        palette = np.frombuffer(palette_of(surface), np.uint8).reshape(256, 4)
        return Indexed(_words(surface).view(np.uint8), palette)
    key = surface.get_colorkey()
    return Packed(_words(surface), fields_of(surface), key and key[:3])


def _words(surface: Any) -> Words:
    width, height = surface.get_size()
    pitch, size = surface.get_abs_parent().get_pitch(), surface.get_bytesize()
    with locked_part(surface, (0, 0), (width, height)) as part:
        # A subsurface's buffer claims a whole last row, which can end past its parent's.
        data = np.frombuffer(part.get_buffer(), np.uint8, (height - 1) * pitch + width * size)
    if size == 3:
        # Read 3-byte pixels as overlapping 4-byte words, padding the end. No field uses byte 4.
        data = np.concatenate([data, data[:1]])
    word = "<u4" if size == 3 else f"<u{size}"
    return np.ndarray((height, width), word, data, strides=(pitch, size))
