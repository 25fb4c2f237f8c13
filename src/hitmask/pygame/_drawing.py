"""A posed sprite's picture, painted on the pixels that collide."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

import numpy as np
import pygame
from PIL import Image

from hitmask._core import Sprite, draw_in_place, snapped_offset, wrong_type
from hitmask._images import load_rgba
from hitmask._images.surfaces import locked_part

if TYPE_CHECKING:
    from numpy.typing import NDArray

    from hitmask._base.types import Pair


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
    area: pygame.Rect | None = draw_in_place(surface, image, sprite, offset)
    return _draw_copies(surface, image, sprite, offset) if area is None else area


def to_surface(image: Image.Image) -> pygame.Surface:
    """A new surface with the pixels of a Pillow image, in the form that `draw` is quickest with.

    It has 32 bits and alpha, as from ``convert_alpha``, but needs no window.

    >>> from PIL import Image
    >>> tuple(to_surface(Image.new("RGB", (2, 2), "red")).get_at((1, 1)))
    (255, 0, 0, 255)
    """
    if not isinstance(image, Image.Image):
        raise wrong_type("image", "a Pillow image", image)
    rgba = load_rgba(image).swapaxes(0, 1)
    surface = pygame.Surface(rgba.shape[:2], pygame.SRCALPHA, 32)
    if rgba.size:
        pygame.surfarray.pixels3d(surface)[...] = rgba[..., :3]
        pygame.surfarray.pixels_alpha(surface)[...] = rgba[..., 3]
    return surface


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


def _draw_copies(
    surface: pygame.Surface, image: pygame.Surface, sprite: Sprite, offset: Pair
) -> pygame.Rect:
    """Draw by way of 32-bit copies, for the surfaces that the core cannot use in place."""
    art = _surface_on(np.ascontiguousarray(load_rgba(image)))
    opacity, key = image.get_alpha(), image.get_colorkey()
    if image.get_masks()[3]:
        art.set_colorkey(key)
    elif key is not None and opacity is None:
        opacity = 255  # The copy has the key as alpha, so it must blend.
    art.set_alpha(opacity)
    area: pygame.Rect | None = draw_in_place(surface, art, sprite, offset)
    if area is not None:
        return area
    dx, dy = snapped_offset(offset, sprite.snap)
    left, top, width, height = sprite.box
    area = visible_part(surface, (left + dx, top + dy, width, height))
    with locked_part(surface, area.topleft, area.size) as target:
        before = _stored_colors(target)
        after = before.copy()
        draw_in_place(_surface_on(after), art, sprite, (dx, dy), *area.topleft)
        _store_changes(target, before, after)
    _encode_again(surface)
    return area


def _encode_again(surface: pygame.Surface) -> None:
    """An ``RLEACCEL`` subsurface is blitted from its own runs, which only its own lock renews."""
    if surface.get_parent() is None or not surface.get_flags() & pygame.RLEACCEL:
        return
    with locked_part(surface, (0, 0), surface.get_size()) as fresh:
        if surface._pixels_address == fresh._pixels_address:  # or it would read freed memory
            surface.lock()
            surface.unlock()


def _surface_on(rgba: NDArray[np.uint8]) -> pygame.Surface:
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
