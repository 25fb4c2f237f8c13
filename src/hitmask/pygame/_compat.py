"""Where releases of pygame and pygame-ce differ, found by trying the one that is installed."""

from __future__ import annotations

from typing import Any

import pygame


def _kills_late() -> bool:
    sprites: list[Any] = [pygame.sprite.Sprite(), pygame.sprite.Sprite()]
    sprites[0].rect = pygame.Rect(0, 0, 1, 1)
    group: Any = pygame.sprite.Group(*sprites)
    return len(pygame.sprite.spritecollide(sprites[0], group, True, lambda *_: len(group) == 2)) > 1


# pygame-ce from 2.5.6 finds all of a sprite's hits before it kills one, and kills the sprites of
# `groupa` last of all. The others kill as they go.
KILLS_LATE = _kills_late()

# In pygame-ce `rect` is a property that only returns this attribute. Calling it would take most
# of the time that is spent on each sprite.
_STORED_RECT = "_Sprite__rect"
_STORES_RECT = _STORED_RECT in vars(pygame.sprite.Sprite())
_RECT_PROPERTY = vars(pygame.sprite.Sprite).get("rect")


def rect_name(kind: Any) -> str:
    """The quickest attribute that gives the ``rect`` of a class of sprite."""
    plain = (
        _STORES_RECT
        and getattr(kind, "rect", None) is _RECT_PROPERTY
        and kind.__getattribute__ is object.__getattribute__
        and not hasattr(kind, "__getattr__")
    )
    return _STORED_RECT if plain else "rect"
