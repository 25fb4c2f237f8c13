"""Drawing on a surface that the core cannot paint in place. This is rare, and needs NumPy."""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING, Any

import numpy as np
import pygame

from hitmask._images import load_rgba
from hitmask._surfaces import locked_part

if TYPE_CHECKING:
    from numpy.typing import NDArray


def paint_on_copy(surface: pygame.Surface, area: pygame.Rect, paint: Callable[..., object]) -> None:
    """Paint on a 32-bit copy of an area, and store what has changed."""
    with locked_part(surface, area.topleft, area.size) as target:
        before = _stored_colors(target)
        after = before.copy()
        paint(surface_on(after), left=area.left, top=area.top)
        _store_changes(target, before, after)
    _encode_again(surface)


def _encode_again(surface: pygame.Surface) -> None:
    """An ``RLEACCEL`` subsurface is blitted from its own runs, which only its own lock renews."""
    if surface.get_parent() is None or not surface.get_flags() & pygame.RLEACCEL:
        return
    with locked_part(surface, (0, 0), surface.get_size()) as fresh:
        if surface._pixels_address == fresh._pixels_address:  # or it would read freed memory
            surface.lock()
            surface.unlock()


def surface_on(rgba: NDArray[np.uint8]) -> pygame.Surface:
    """A surface that shares the array's memory."""
    height, width, _ = rgba.shape
    if not rgba.size:
        return pygame.Surface((width, height), pygame.SRCALPHA, 32)
    return pygame.image.frombuffer(rgba.data, (width, height), "RGBA")


def _words(rgba: NDArray[np.uint8]) -> NDArray[Any]:
    return np.ascontiguousarray(rgba).view(np.uint32)[..., 0].T


def _stored_colors(surface: pygame.Surface) -> NDArray[np.uint8]:
    """RGBA as ``[y, x, 4]``. A colour key hides nothing on a surface that is drawn on."""
    rgba = np.ascontiguousarray(load_rgba(surface))
    if not surface.get_masks()[3]:
        rgba[..., 3] = 255
    return rgba


def _store_changes(
    surface: pygame.Surface, before: NDArray[np.uint8], after: NDArray[np.uint8]
) -> None:
    """Write the pixels that differ. A trip through RGBA could alter the others."""
    changed = _words(before) != _words(after)
    colors = _words(after)[changed].view(np.uint8).reshape(-1, 4)
    if surface.get_bytesize() == 3:
        pygame.surfarray.pixels3d(surface)[changed] = colors[:, :3]
        return
    distinct, which = np.unique(colors.view(np.uint32)[:, 0], return_inverse=True)
    mapped = [surface.map_rgb(color) for color in distinct.view(np.uint8).reshape(-1, 4).tolist()]
    pygame.surfarray.pixels2d(surface)[changed] = np.array(mapped, np.int64)[which]
