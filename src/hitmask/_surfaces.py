"""pygame surfaces that the core cannot read in place. Nothing here needs NumPy.

Whoever holds a surface has imported pygame.
"""

from __future__ import annotations

import sys
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

_WHOLE_BYTES = {0, 0xFF, 0xFF00, 0xFF0000, 0xFF000000}


def copy_in_32_bits(surface: Any) -> Any:
    """A copy with the same colours and solid pixels, made with no need of a window.

    It is ``None`` for a rare format that splits a byte, as 16 bits do.
    """
    pygame, size = sys.modules["pygame"], surface.get_size()
    is_indexed = surface.get_bytesize() == 1
    if not all(size):
        return pygame.Surface(size, pygame.SRCALPHA, 32)
    if not (is_indexed or _WHOLE_BYTES.issuperset(fields_of(surface))):
        return None
    layout = "P" if is_indexed else "RGBA" if surface.get_masks()[3] else "RGBX"
    with locked_part(surface, (0, 0), size) as part:
        part.set_colorkey(None)
        stored = pygame.image.tobytes(part, layout)
    if is_indexed:
        palette, rgba = palette_of(surface), bytearray(4 * len(stored))
        for channel in range(4):
            rgba[channel::4] = stored.translate(palette[channel::4])
        return pygame.image.frombuffer(rgba, size, "RGBA")
    copy = pygame.image.frombuffer(bytearray(stored), size, layout)
    copy.set_colorkey(surface.get_colorkey())
    return copy


def fields_of(surface: Any) -> tuple[int, ...]:
    """The bits of red, green, blue and alpha in a pixel."""
    return tuple(field & 0xFFFFFFFF for field in surface.get_masks())  # pygame's are signed


def palette_of(surface: Any) -> bytearray:
    """The 256 colours of an 8-bit surface as RGBA, with its colour key clear."""
    palette = bytearray().join(map(surface.unmap_rgb, range(256)))
    if surface.get_colorkey() is not None:
        # The key is one index, but pygame reports only its colour, which solid entries may share.
        # A scaled copy inherits the key, so one with every index shows which it is. It is scaled
        # from an empty part, so that no pixel is read.
        pygame = sys.modules["pygame"]
        probe = pygame.transform.scale(surface.subsurface((0, 0, 0, 0)), (256, 1))
        probe.get_buffer().write(bytes(range(256)))
        for index, alpha in enumerate(pygame.image.tobytes(probe, "RGBA")[3::4]):
            if not alpha:
                palette[4 * index + 3] = 0
    return palette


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
