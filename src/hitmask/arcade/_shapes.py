"""arcade's sprites as hitmask's shapes, in a world whose y is the negative of arcade's."""

from __future__ import annotations

import math
from collections.abc import Iterable

from arcade import BasicSprite

from hitmask._core import Sprite, Terrain, wrong_type
from hitmask.arcade._compat import reader

_NEARLY_ONE = 1 - 2**-20  # a fraction that no sum with a mask's coordinate rounds up


def to_sprite(sprite: BasicSprite, *, threshold: int = 0) -> Sprite:
    """Copy an arcade sprite's pixels to a ``hitmask.Sprite``, for sweeps, rays and movers.

    >>> body = to_sprite(arcade.SpriteSolidColor(8, 20, center_x=100, center_y=50))
    >>> body.position, body.bounds
    ((100.0, -50.0), Rect(x=96, y=-60, width=8, height=20))

    Its position and pivot are the sprite's centre. Its mask is the texture as drawn, already
    flipped, scaled and turned, so its own ``angle`` starts at 0 and its ``scale`` at 1. Later
    changes to either sprite do not reach the other.

    hitmask's y runs down. So arcade's point, velocity or normal ``(x, y)`` is ``(x, -y)`` there,
    the pixel ``(x, y)`` is ``(x, -1 - y)``, and a turn by ``angle`` is one by ``-angle``.
    """
    mask, (left, top) = reader.posed(sprite, "sprite", threshold).footprint()
    x, y = reader.center(sprite)
    return Sprite(mask, (x, y), pivot=(_offset(x, left), _offset(y, top)))


def to_terrain(sprites: Iterable[BasicSprite], *, threshold: int = 0) -> Terrain:
    """Copy the pixels of some arcade sprites to a ``hitmask.Terrain``. See ``to_sprite`` for its y.

    >>> to_terrain(arcade.SpriteSolidColor(10, 10, x, 5) for x in (5, 15)).bounds
    Rect(x=0, y=-10, width=20, height=10)
    """
    if not isinstance(sprites, Iterable):
        raise wrong_type("sprites", "a SpriteList or a list", sprites)
    terrain = Terrain()
    for sprite in sprites:
        terrain.fill(reader.posed(sprite, "each of sprites", threshold))
    return terrain


def _offset(center: float, edge: int) -> float:
    """``center - edge``, in the same pixel as ``center`` even where floats would round up."""
    return math.floor(center) - edge + min(center % 1, _NEARLY_ONE)
