"""A picture of what the collision tests see, for when an answer surprises you."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from typing import TYPE_CHECKING

from PIL.Image import Image

from hitmask._base.rect import Rect
from hitmask._core import Sprite, Terrain, checked_rect
from hitmask._drawing.scene import Scene
from hitmask.debug._page import lay_out
from hitmask.debug._panel import Panel

if TYPE_CHECKING:
    from hitmask._base.types import Pair, RectLike

__all__ = ["picture"]

_READABLE_ZOOM = 4
_CLOSE_UP_SIDE = 33
_CLOSE_UP_ZOOM = 10


def picture(
    shapes: Iterable[Sprite | Terrain | RectLike] | Mapping[str, Sprite | Terrain | RectLike],
    *,
    sweeps: Iterable[tuple[Sprite, Pair] | tuple[Sprite, Pair, float]] = (),
    rays: Iterable[tuple[Pair, Pair]] = (),
    images: Mapping[Sprite, Image] | None = None,
    view: RectLike | None = None,
) -> Image:
    """Draw shapes and their collisions as a Pillow image. It needs no window.

    >>> from hitmask import Mask, Sprite
    >>> ball = Sprite(Mask.circle(16), (0, 0))
    >>> picture({"wall": (40, -10, 4, 40), "ball": ball}, sweeps=[(ball, (60, 5))]).mode
    'RGB'

    It shows each shape and its box, where boxes overlap, the shared pixels, and each contact's
    point and normal, with rulers and a legend. A normal points towards the later sprite of its
    pair.

    A small scene is enlarged up to 32 times, and a large one is reduced to fit 1,920 pixels. Below
    4 times, a close-up shows the first point of contact, unless every pixel there is shared.

    Args:
        shapes: A list of sprites, terrains and rectangles, a ``World``, or a dict that names them.
        sweeps: Each ``(sprite, delta)`` or ``(sprite, delta, turn)`` is drawn with its last free
            pose and its hit.
        rays: Each ``(start, end)`` is drawn with its hit.
        images: A dict from sprites to Pillow images, to draw their artwork.
        view: The rectangle to show. By default that is everything, but of a terrain over 512 pixels
            only the part near the rest. At most 2**32 pixels of one shape's box can be in view.
    """
    scene = Scene(shapes, sweeps, rays, images or {})
    view = scene.extent() if view is None else checked_rect(view, "view")
    if not (view.width and view.height):
        raise ValueError(f"view must hold at least one pixel, not {view.width}x{view.height}")
    overview = Panel(view)
    contacts = [contact for contact in scene.contacts if view.intersects((*contact.point, 1, 1))]
    close_up = None
    if contacts and overview.scale < _READABLE_ZOOM:
        left, top = (middle - _CLOSE_UP_SIDE // 2 for middle in contacts[0].point)
        near = Rect(left, top, _CLOSE_UP_SIDE, _CLOSE_UP_SIDE)
        # Inside a deep overlap, a close-up would be a plain red square.
        if not any(shared.cells(near, 1).all() for shared in scene.shared):
            close_up = Panel(near, side=_CLOSE_UP_SIDE * _CLOSE_UP_ZOOM)
    return lay_out(scene, overview, close_up)
