"""The pixels and the place of a pygame sprite, or of a Pygame Zero actor."""

from __future__ import annotations

import sys
from typing import Any

import pygame

from hitmask._core import Collider, Mask, Sprite
from hitmask.pygame._masks import from_pygame_mask


def is_zero_actor(sprite: object) -> bool:
    actors = sys.modules.get("pgzero.actor")  # whoever holds an Actor has imported it
    return actors is not None and isinstance(sprite, actors.Actor)


def _drawn_by_zero(actor: Any) -> tuple[Any, pygame.Surface] | None:
    """The top-left and the turned picture that ``Actor.draw`` blits. The picture is private."""
    if not is_zero_actor(actor):
        return None
    image = getattr(actor, "_surf", None)
    if not isinstance(image, pygame.Surface):
        raise TypeError(
            "hitmask cannot find an Actor's picture in this release of Pygame Zero. "
            "Use release 1.2, or give each actor a rect and a mask"
        )
    return actor.topleft, image


COLLIDER = Collider(pygame.mask.Mask, pygame.Surface, pygame.mask.from_surface, _drawn_by_zero)


def to_sprite(sprite: Any) -> Sprite:
    """A ``hitmask.Sprite`` on the pixels that ``collide_mask`` tests, as they are now.

    ``sprite`` is a pygame sprite or a Pygame Zero ``Actor``. The result's position is its top-left,
    with ``snap="trunc"`` as pygame draws. Neither follows the other, so assign the position back
    after a move.

    >>> wall = pygame.sprite.Sprite()
    >>> wall.image, wall.rect = pygame.Surface((8, 4)), pygame.Rect(10, 20, 8, 4)
    >>> tuple(to_sprite(wall).bounds)
    (10, 20, 8, 4)
    """
    source = COLLIDER.source(sprite)
    if isinstance(source, Sprite):
        return Sprite(*Sprite.footprint(source), snap="trunc")
    drawn = _drawn_by_zero(sprite) if isinstance(source, pygame.Surface) else None
    corner = drawn[0] if drawn and drawn[1] is source else (sprite.rect[0], sprite.rect[1])
    if isinstance(source, pygame.Surface):
        source = pygame.mask.from_surface(source)
    mask = source if isinstance(source, Mask) else from_pygame_mask(source)
    return Sprite(mask, corner, snap="trunc")
