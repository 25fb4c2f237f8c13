"""An actor's ``rect``: a pygame rect that follows the actor, and moves it when it is changed."""

from __future__ import annotations

import weakref
from collections.abc import Callable
from typing import Any

import pygame

from hitmask._core import RectFollower, Sprite, wrong_type
from hitmask.pygame._compat import PlainRect

_CHANGING = (
    "__init__ __setattr__ __setitem__ clamp_ip inflate_ip move_ip scale_by_ip union_ip "
    "unionall_ip update"
)
_COPYING = "__copy__ clamp clip copy fit inflate move move_to scale_by union unionall"


class ActorRect(PlainRect):  # type: ignore[misc]
    """Once it is let go, or its actor is freed, it is a rect like any other."""

    __slots__ = ("_owner",)

    def __reduce__(self) -> Any:
        return PlainRect, tuple(self)


def _changing(method: Callable[..., None]) -> Callable[..., None]:
    def change(rect: ActorRect, *args: Any, **keywords: Any) -> None:
        owner = getattr(rect, "_owner", None)
        link = owner and owner()
        if link is None:
            method(rect, *args, **keywords)
            return
        wanted = PlainRect(rect)
        method(wanted, *args, **keywords)
        link.move_to(wanted)

    return change


def _copying(method: Callable[..., Any]) -> Callable[..., Any]:
    return lambda rect, *args, **keywords: method(PlainRect(rect), *args, **keywords)


for _names, _wrap in (_CHANGING, _changing), (_COPYING, _copying):
    for _name in _names.split():
        if hasattr(PlainRect, _name):  # pygame has no move_to
            setattr(ActorRect, _name, _wrap(getattr(PlainRect, _name)))


class RectLink:
    """Ties a new rect to a sprite, for as long as the link lasts. It keeps no sprite alive."""

    __slots__ = ("__weakref__", "_follower", "_sprite", "rect")

    def __init__(self, sprite: Sprite) -> None:
        self.rect: Any = ActorRect.__new__(ActorRect)
        self._follower, self._sprite = RectFollower(sprite, self.rect), weakref.ref(sprite)
        PlainRect.__setattr__(self.rect, "_owner", weakref.ref(self))

    def __reduce__(self) -> Any:
        return type(None), ()  # a copy of an actor makes its own

    def move_to(self, wanted: Any) -> None:
        if wanted != self.rect and (sprite := self._sprite()) is not None:
            sprite.position = self.position_for(sprite, wanted)

    def position_for(self, sprite: Sprite, wanted: Any) -> tuple[float, float]:
        """An axis that does not change keeps all its digits, of which a rect holds fewer."""
        rect = self.rect
        if wanted.size != rect.size:
            width, height = map(int, rect.size)
            raise ValueError(
                f"an Actor's rect has the size of its image, {width} by {height}, and cannot be "
                "resized: assign image or scale first. For a smaller shape to move by, assign "
                "body_mask"
            )
        (x, y), (left, top) = sprite.position, self._follower.offset
        return (
            x if wanted.x == rect.x else wanted.x - left,
            y if wanted.y == rect.y else wanted.y - top,
        )

    def position_assigned(self, sprite: Sprite, value: Any) -> tuple[float, float]:
        """Where ``sprite.rect = value`` puts it.

        ``image.get_rect(center=rect.center)`` has lost the fractions, and a slow actor would never
        get anywhere. So a whole rect that only rounds the present place does not count as a move.
        """
        try:
            wanted = PlainRect(value)
        except TypeError:
            raise wrong_type("rect", "a pygame.Rect", value) from None
        if isinstance(value, pygame.Rect):
            rect = self.rect
            if value.x == int(rect.x) or value.centerx == int(rect.centerx):
                wanted.x = rect.x
            if value.y == int(rect.y) or value.centery == int(rect.centery):
                wanted.y = rect.y
        return self.position_for(sprite, wanted)
