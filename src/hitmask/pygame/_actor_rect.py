"""An actor's ``rect``: a pygame rect that follows the actor, and moves it when it is changed."""

from __future__ import annotations

import weakref
from collections.abc import Callable
from typing import Any

import pygame

from hitmask._core import RectFollower, Sprite, wrong_type
from hitmask.pygame._compat import PlainRect

_CHANGING = "__setitem__ clamp_ip inflate_ip move_ip scale_by_ip union_ip unionall_ip update"
_POINTS = "center midtop midbottom midleft midright topleft topright bottomleft bottomright"
_COPYING = "__copy__ clamp clip copy fit inflate move move_to scale_by union unionall"


_set_field = PlainRect.__setattr__


class ActorRect(PlainRect):  # type: ignore[misc]
    """Once it is let go, or its actor is freed, it is a rect like any other."""

    __slots__ = ("_follower", "_seen")  # a weak reference; and the points that were last read

    def __new__(cls, *_: Any) -> Any:
        rect = super().__new__(cls)
        _set_field(rect, "_follower", type(None))  # which gives None, as a dead reference does
        _set_field(rect, "_seen", {})
        return rect

    def __setattr__(self, name: str, value: Any) -> None:
        _set_field(self, name, value)
        if follower := self._follower():
            follower.move_sprite()

    def __reduce__(self) -> Any:
        return PlainRect, tuple(self)


def _changing(method: Callable[..., None]) -> Callable[..., None]:
    def change(rect: ActorRect, *args: Any, **keywords: Any) -> None:
        method(rect, *args, **keywords)
        if follower := rect._follower():
            follower.move_sprite()

    return change


def _copying(method: Callable[..., Any]) -> Callable[..., Any]:
    return lambda rect, *args, **keywords: method(PlainRect(rect), *args, **keywords)


def _remembering(name: str) -> property:
    field = getattr(PlainRect, name)

    def read(rect: ActorRect, get: Callable[[Any], Any] = field.__get__) -> Any:
        rect._seen[name] = point = get(rect)
        return point

    return property(read, field.__set__)


for _name in _POINTS.split() if PlainRect is not pygame.Rect else ():
    setattr(ActorRect, _name, _remembering(_name))
for _names, _wrap in (_CHANGING, _changing), (_COPYING, _copying):
    for _name in _names.split():
        if hasattr(PlainRect, _name):  # pygame has no move_to
            setattr(ActorRect, _name, _wrap(getattr(PlainRect, _name)))


def follow(sprite: Sprite) -> RectFollower:
    """Ties a new rect to a sprite, for as long as the result lasts."""
    follower = RectFollower(sprite, ActorRect(0, 0, 0, 0))
    _set_field(follower.rect, "_follower", weakref.ref(follower))
    return follower


def destination(rect: Any, value: Any) -> Any:
    """Where ``actor.rect = value`` puts its rect.

    ``image.get_rect(center=rect.center)`` cuts the fractions off the point, so an actor would
    drift, and a slow one would get nowhere. So if a whole rect has a point that was just read, but
    for its fractions, it gets them back.
    """
    try:
        wanted = PlainRect(value)
    except TypeError:
        raise wrong_type("rect", "a pygame.Rect", value) from None
    if isinstance(value, pygame.Rect):
        for name, (x, y) in rect._seen.items():
            if getattr(value, name) == (int(x), int(y)):
                setattr(wanted, name, (x, y))
                break
    rect._seen.clear()
    return wanted
