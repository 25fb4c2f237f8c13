"""A posed sprite's picture, painted on the pixels that collide."""

from __future__ import annotations

import sys
from functools import cache
from typing import TYPE_CHECKING, Any, TypeAlias

import numpy as np
import pygame

from hitmask._core import Sprite, checked_pixel, paint_artwork, wrong_type
from hitmask._images import load_rgba

if TYPE_CHECKING:
    from numpy.typing import NDArray

    from hitmask._base.types import Pair

# Which byte of a pixel holds red, green, blue and alpha.
ChannelOrder: TypeAlias = tuple[int | None, ...]

_RGBA = (0, 1, 2, 3)
_BYTE_OF_FIELD = {
    int.from_bytes(bytes(255 * (byte == place) for byte in range(4)), sys.byteorder): place
    for place in range(4)
}


def draw(
    surface: pygame.Surface, image: pygame.Surface, sprite: Sprite, *, offset: Pair = (0, 0)
) -> pygame.Rect:
    """Paint `image` in the pose of a `hitmask.Sprite`, on exactly the pixels of its footprint.

    `image` is the unposed picture, of the size of the sprite's mask. Its alpha, colour key and
    ``set_alpha`` apply as in a blit, and so does the clip area of `surface`. `offset` is added to
    world coordinates, so a camera at (x, y) passes (-x, -y). It returns the area drawn in.

    >>> from hitmask import Mask, Sprite
    >>> screen, image = pygame.Surface((40, 40)), pygame.Surface((6, 2))
    >>> tuple(draw(screen, image, Sprite(Mask.from_image(image), (10, 10), angle=-90)))
    (8, 10, 2, 6)
    """
    check_surface(surface, "surface")
    check_surface(image, "image")
    if not isinstance(sprite, Sprite):
        raise wrong_type("sprite", "a hitmask.Sprite", sprite)
    dx, dy = checked_pixel(offset, "offset")
    left, top, width, height = sprite.box
    if image.get_size() != sprite.mask.size:
        raise ValueError(
            f"image must be the unposed picture, of the mask's size {sprite.mask.size}, "
            f"not {image.get_size()}"
        )
    area = visible_part(surface, (left + dx, top + dy, width, height))
    if area.width and area.height and all(image.get_size()):
        _paint(surface.subsurface(area), image, sprite, (area.x - dx, area.y - dy))
    return area


def check_surface(value: object, name: str) -> None:
    if not isinstance(value, pygame.Surface):
        raise wrong_type(name, "a pygame.Surface", value)


def visible_part(surface: pygame.Surface, box: tuple[int, int, int, int]) -> pygame.Rect:
    """The part of a box inside the clip area. The box itself may overflow a ``pygame.Rect``."""
    clip = surface.get_clip()
    x, y, width, height = box
    left, top = max(x, clip.left), max(y, clip.top)
    right, bottom = min(x + width, clip.right), min(y + height, clip.bottom)
    if left >= right or top >= bottom:
        return pygame.Rect(clip.topleft, (0, 0))
    return pygame.Rect(left, top, right - left, bottom - top)


def _paint(
    target: pygame.Surface, image: pygame.Surface, sprite: Sprite, corner: tuple[int, int]
) -> None:
    art, opacity = _artwork(image, target), image.get_alpha()
    if opacity is None:  # blending is switched off, though a colour key still applies
        opacity = 255
        if image.get_colorkey() is None:
            art = art[0], (*art[1][:3], None)
    if order := _channel_order(target.get_bytesize(), target.get_masks()):
        paint_artwork(sprite, *art, opacity, target.get_view("2"), order, corner)
        return
    before = _stored_colors(target)
    after = before.copy()
    paint_artwork(sprite, *art, opacity, _words(after), _RGBA, corner)
    _store_changes(target, before, after)


def _artwork(image: pygame.Surface, target: pygame.Surface) -> tuple[object, ChannelOrder]:
    """A view of the image's pixels if the core can read them in place, or else an RGBA copy."""
    order = _channel_order(image.get_bytesize(), image.get_masks())
    shared = image.get_abs_parent() is target.get_abs_parent()
    if order and image.get_colorkey() is None and not shared:
        return image.get_view("2"), order
    return _words(load_rgba(image)), _RGBA


@cache
def _channel_order(bytesize: int, fields: tuple[int, ...]) -> ChannelOrder | None:
    """The layout of a format that has four bytes to a pixel and one to a channel."""
    order = tuple(_BYTE_OF_FIELD.get(field & 0xFFFFFFFF) for field in fields)
    plain = bytesize == 4 and None not in order[:3] and (order[3] is not None or not fields[3])
    return order if plain else None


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
