"""pygame surfaces, read in place."""

from __future__ import annotations

import sys
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

import numpy as np

from hitmask._core import check_size
from hitmask._images.pixels import Bytes, Indexed, Packed, Pixels, Words


def read_surface(surface: Any) -> Pixels:
    """The pixels of a ``Surface``, with its own colour key. They hold a lock on it."""
    width, height = surface.get_size()
    check_size(width, height, "the surface")
    if not width or not height:
        return Indexed(np.zeros((height, width), np.uint8), np.zeros((256, 4), np.uint8))
    if surface.get_bytesize() == 1:
        palette = _palette(surface)
        return Indexed(_words(surface).view(np.uint8), palette)
    fields = tuple(field & 0xFFFFFFFF for field in surface.get_masks())  # pygame's are signed
    key = surface.get_colorkey()
    return Packed(_words(surface), fields, key and key[:3])


@contextmanager
def locked_part(surface: Any, corner: tuple[int, int], size: tuple[int, int]) -> Iterator[Any]:
    """A part of a surface, cut afresh from its outermost parent, which stays locked meanwhile.

    A subsurface keeps its pointer when its parent's pixels move. They do when the display is
    resized, and when an ``RLEACCEL`` surface is unlocked.
    """
    parent, (left, top) = surface.get_abs_parent(), surface.get_abs_offset()
    parent.lock()
    try:
        yield parent.subsurface((left + corner[0], top + corner[1]), size)
    finally:
        parent.unlock()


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


def _palette(surface: Any) -> Bytes:
    colors = b"".join(map(surface.unmap_rgb, range(256)))
    palette = np.frombuffer(colors, np.uint8).reshape(256, 4).copy()
    if surface.get_colorkey() is not None:
        # The key is one index, but pygame reports only its colour, which solid entries may share.
        # A scaled copy inherits the key, so one with every index shows which it is. It is scaled
        # from an empty part, so that no pixel is read.
        pygame = sys.modules["pygame"]
        probe = pygame.transform.scale(surface.subsurface((0, 0, 0, 0)), (256, 1))
        probe.get_buffer().write(bytes(range(256)))
        shown = np.frombuffer(pygame.image.tobytes(probe, "RGBA"), np.uint8)
        palette[shown[3::4] == 0, 3] = 0
    return palette
