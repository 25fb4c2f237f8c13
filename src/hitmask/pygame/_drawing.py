"""A posed sprite's picture, painted on the pixels that collide."""

from __future__ import annotations

from collections.abc import Iterable
from functools import partial
from typing import TYPE_CHECKING, Any

import pygame

from hitmask._core import Sprite, blits_in_view, draw_in_place, snapped_offset, wrong_type
from hitmask._surfaces import copy_in_32_bits
from hitmask.pygame._compat import HAS_FBLITS

if TYPE_CHECKING:
    from PIL import Image

    from hitmask._base.types import Pair


def draw_all(surface: pygame.Surface, sprites: Iterable[Any], *, offset: Pair = (0, 0)) -> None:
    """Draw actors and plain pygame sprites in the order given, and skip those out of view.

    >>> screen, image = pygame.Surface((40, 40)), pygame.Surface((6, 2))
    >>> _ = image.fill("red")
    >>> draw_all(screen, [Actor(image, (500, 20), angle=90)], offset=(-480, 0))
    >>> tuple(screen.get_at((20, 22)))
    (255, 0, 0, 255)

    ``sprites`` is a group or a list. To draw those in front last, pass ``sorted(group, key=lambda
    s: s.rect.bottom)``. ``offset`` is added to every position, so a camera at (x, y) passes
    ``(-x, -y)``. It is snapped to a pixel as a position is, so an actor that the camera follows
    stands still on the screen.

    ``Group.draw`` works too, but can be a pixel off while an actor hangs over the left or top of
    the screen.
    """
    blits = blits_in_view(surface, sprites, offset)
    if HAS_FBLITS:
        surface.fblits(blits)
    else:
        surface.blits(blits, False)


def draw(
    surface: pygame.Surface, image: pygame.Surface, sprite: Sprite, *, offset: Pair = (0, 0)
) -> pygame.Rect:
    """Paint ``image`` on exactly the pixels where a ``hitmask.Sprite`` collides.

    >>> from hitmask import Mask, Sprite
    >>> screen, image = pygame.Surface((40, 40)), pygame.Surface((6, 2))
    >>> tuple(draw(screen, image, Sprite(Mask.from_image(image), (10, 10), angle=-90)))
    (8, 10, 2, 6)

    ``image`` is the picture before any flip, scale or turn, and has the size of the sprite's mask.
    Its alpha, colour key and ``set_alpha`` apply as in a blit, and so does the clip area of
    ``surface``. ``offset`` is as for ``draw_all``. The result is the area drawn in.

    Surfaces of 32 bits are quickest, locked or not. ``convert_alpha()``, ``convert()`` and
    ``to_surface`` give those. Any other format is many times slower, for actors too, and so is an
    image that shares memory with the target. A closed display, or a subsurface that a smaller
    window has cut off, is a ``pygame.error``.
    """
    area: pygame.Rect | None = draw_in_place(surface, image, sprite, offset)
    return _draw_copies(surface, image, sprite, offset) if area is None else area


def to_surface(image: Image.Image) -> pygame.Surface:
    """A new surface with the pixels of a Pillow image, in the form that ``draw`` is quickest with.

    It has 32 bits and alpha, as from ``convert_alpha``, but needs no window.

    >>> from PIL import Image
    >>> tuple(to_surface(Image.new("RGB", (2, 2), "red")).get_at((1, 1)))
    (255, 0, 0, 255)
    """
    from PIL import Image

    from hitmask._images import load_rgba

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


def readable(image: pygame.Surface) -> pygame.Surface:
    """A 32-bit copy that is drawn the same."""
    art: pygame.Surface | None = copy_in_32_bits(image)
    opacity, key = image.get_alpha(), image.get_colorkey()
    if art is None:
        from hitmask._images import load_rgba
        from hitmask.pygame._other_targets import surface_on

        art = surface_on(load_rgba(image).copy())
        art.set_colorkey(key if image.get_masks()[3] else None)
    if key is not None and opacity is None and not image.get_masks()[3]:
        opacity = 255  # The copy may have the key as alpha, so it must blend.
    art.set_alpha(opacity)
    return art


def _draw_copies(
    surface: pygame.Surface, image: pygame.Surface, sprite: Sprite, offset: Pair
) -> pygame.Rect:
    """Draw by way of 32-bit copies, for the surfaces that the core cannot use in place."""
    art = readable(image)
    area: pygame.Rect | None = draw_in_place(surface, art, sprite, offset)
    if area is None:
        from hitmask.pygame._other_targets import paint_on_copy

        dx, dy = snapped_offset(offset, sprite.snap)
        left, top, width, height = sprite.box
        area = visible_part(surface, (left + dx, top + dy, width, height))
        paint = partial(draw_in_place, image=art, sprite=sprite, offset=(dx, dy))
        paint_on_copy(surface, area, paint)
    return area
