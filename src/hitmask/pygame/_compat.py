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

# Only pygame-ce has a rect that keeps fractions, and the quickest way to blit many.
PlainRect: Any = getattr(pygame, "FRect", pygame.Rect)
HAS_FBLITS = hasattr(pygame.Surface, "fblits")
