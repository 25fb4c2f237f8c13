"""What the collision tests see, drawn over a running game."""

from __future__ import annotations

from collections.abc import Iterable
from typing import TYPE_CHECKING, Any

import pygame

from hitmask._base.rect import Rect
from hitmask._core import Sprite, Terrain, snapped_offset, wrong_type
from hitmask.pygame._drawing import check_surface, draw, visible_part
from hitmask.pygame._sprites import is_zero_actor, to_sprite

if TYPE_CHECKING:
    from hitmask._base.types import Pair
    from hitmask._drawing.scene import ContactMark
    from hitmask._drawing.solid import Solid
    from hitmask._drawing.style import Color

_TINT = 110
_NORMAL_LENGTH = 16


def draw_overlay(surface: pygame.Surface, shapes: Iterable[Any], *, offset: Pair = (0, 0)) -> None:
    """Show what the collision tests see, over a running game. Call it after all other drawing.

    It tints each shape's solid pixels, and outlines its box. Shared pixels are red, a contact's
    point is white, and its normal is a yellow line towards the later sprite of the pair.

    ``shapes`` is a ``Group``, a ``World``, or a list of sprites of either library, Pygame Zero
    actors, terrains and rectangles. ``offset`` is as for ``draw_all``.
    """
    from hitmask._drawing import style  # not before now, as these load NumPy and Pillow
    from hitmask._drawing.scene import Scene

    check_surface(surface, "surface")
    if not isinstance(shapes, Iterable):
        raise wrong_type("shapes", "a Group, a World or a list", shapes)
    dx, dy = snapped_offset(offset)
    scene = Scene([_as_shape(each) for each in shapes], (), (), {})
    clip = surface.get_clip()
    view = Rect(clip.x - dx, clip.y - dy, clip.width, clip.height)
    for drawn in scene.shapes:
        _tint(surface, drawn.solid, (*drawn.color, _TINT), view, (dx, dy))
        if drawn.box and not isinstance(drawn.shape, Terrain):
            x, y, width, height = drawn.box
            _outline(surface, drawn.color, Rect(x + dx, y + dy, width, height))
    for shared in scene.shared:
        _tint(surface, shared, (*style.SHARED, 255), view, (dx, dy))
    for contact in scene.contacts:
        if view.intersects((*contact.point, 1, 1)):
            _mark(surface, contact, (dx, dy), style.NORMAL, style.POINT)


def _as_shape(shape: Any) -> Any:
    foreign = not isinstance(shape, Sprite) and (hasattr(shape, "rect") or is_zero_actor(shape))
    return to_sprite(shape) if foreign else shape


def _tint(
    surface: pygame.Surface,
    solid: Solid,
    color: tuple[int, ...],
    view: Rect,
    offset: tuple[int, int],
) -> None:
    seen = solid.bounds and solid.bounds.intersection(view)
    if seen:
        ink = pygame.Surface((seen.width, seen.height), pygame.SRCALPHA, 32)
        ink.fill(color)
        draw(surface, ink, Sprite(solid.read(seen), (seen.x, seen.y)), offset=offset)


def _outline(surface: pygame.Surface, color: Color, box: Rect) -> None:
    x, y, width, height = box
    right, bottom = x + width - 1, y + height - 1
    for edge in (x, y, width, 1), (x, bottom, width, 1), (x, y, 1, height), (right, y, 1, height):
        surface.fill(color, visible_part(surface, edge))


def _mark(
    surface: pygame.Surface, contact: ContactMark, offset: tuple[int, int], line: Color, dot: Color
) -> None:
    x, y = contact.point[0] + offset[0], contact.point[1] + offset[1]
    dx, dy = contact.normal
    tip = round(x + dx * _NORMAL_LENGTH), round(y + dy * _NORMAL_LENGTH)
    pygame.draw.line(surface, line, (x, y), tip)
    surface.fill(dot, visible_part(surface, (x - 1, y - 1, 3, 3)))
