"""pygame's collision functions, with its arguments and its results, testing pixels."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator
from typing import Any, TypeAlias, TypeVar

import pygame

from hitmask._core import wrong_type
from hitmask.pygame._actor import Actor
from hitmask.pygame._compat import KILLS_LATE
from hitmask.pygame._sprites import COLLIDER
from hitmask.pygame._world_group import WorldGroup

A = TypeVar("A")
B = TypeVar("B")
Collided: TypeAlias = Callable[[A, B], object] | None

_MIN_BATCH = 64
_PYGAME_GROUPS = [
    kind
    for kind in (*vars(pygame.sprite).values(), WorldGroup)
    if isinstance(kind, type) and issubclass(kind, pygame.sprite.AbstractGroup)
]
_PYGAME_METHODS = {
    name: tuple({getattr(kind, name) for kind in _PYGAME_GROUPS})
    for name in ("__iter__", "sprites", "remove_internal")
}


def collide_mask(left: Any, right: Any) -> tuple[int, int] | None:
    """A pixel that two sprites share, counted from the top-left of ``left``, or ``None``.

    It is the pixel that ``pygame.sprite.collide_mask`` gives. Here, and in the functions for
    groups, a sprite is one of these:

    - An ``Actor`` or a ``hitmask.Sprite``. Its top-left is that of its ``box``.
    - Anything with a ``rect`` and pixels. The pixels are its ``mask``, of either library, or else
      its ``image`` where alpha is above 127, which is slower. You may change either at any time.
      They lie at the top-left of ``rect``. hitmask's limits do not apply to them.
    - A Pygame Zero ``Actor``, turned and anchored as it is drawn.

    Each ``FRect`` is cut to whole pixels, as pygame draws it. pygame's own function cuts the
    difference of the two, which can be a pixel away from what is on the screen.
    """
    return COLLIDER.shared_pixel(left, right)


def spritecollide(
    sprite: A, group: Iterable[B], dokill: bool, collided: Collided[A, B] = None
) -> list[B]:
    """List the sprites of ``group`` that share a pixel with ``sprite``, in the group's order.

    Args:
        group: A ``Group``, a list, or a container of your own.
        dokill: Whether to kill them. That does not take them out of a list. Kills happen in the
            order that your pygame has, even if your ``kill`` moves or adds sprites.
        collided: Leave it out, or pass ``collide_mask`` of either library, to test pixels. Any
            other test is called for every pair. To test rects, as pygame does by default, pass
            ``pygame.sprite.collide_rect``.
    """
    found = _each_hit(sprite, _members(group, "group"), collided)
    if not dokill:
        return list(found)
    hits = []
    for hit in list(found) if KILLS_LATE else found:
        hit.kill()
        hits.append(hit)
    return hits


def spritecollideany(sprite: A, group: Iterable[B], collided: Collided[A, B] = None) -> B | None:
    """The first sprite of ``group`` that shares a pixel with ``sprite``, or ``None``."""
    return next(_each_hit(sprite, _members(group, "group"), collided), None)


def groupcollide(
    groupa: Iterable[A],
    groupb: Iterable[B],
    dokilla: bool,
    dokillb: bool,
    collided: Collided[A, B] = None,
) -> dict[A, list[B]]:
    """A dict from each sprite of ``groupa`` that collides to its list of those in ``groupb``.

    The sprites of ``groupa`` take turns, so one that ``dokillb`` takes out of ``groupb`` is hit
    once.

    The other arguments are as for ``spritecollide``.
    """
    sprites = _members(groupa, "groupa")
    collision = _GroupCollision(groupb, dokilla and not KILLS_LATE, dokillb)
    if not _tests_pixels(collided):
        for sprite in sprites:
            collision.collide_one(sprite, collided)
    elif collision.dokilla or collision.dokillb:
        done = 0
        while done < len(sprites):
            done += collision.collide_batch(sprites, done)
    else:
        collision.found = COLLIDER.hits(sprites, collision.targets(), sprites)
    if dokilla and KILLS_LATE:
        for sprite in collision.found:
            sprite.kill()
    return collision.found


class _GroupCollision:
    """One `groupcollide`: each sprite of `groupa` in order against what is left of `groupb`."""

    def __init__(self, group: Iterable[Any], dokilla: bool, dokillb: bool) -> None:
        self.group = tuple(group) if isinstance(group, Iterator) else group
        self.dokilla, self.dokillb = dokilla, dokillb
        self.found: dict[Any, list[Any]] = {}

    def targets(self) -> tuple[Any, ...]:
        return _members(self.group, "groupb")

    def collide_one(self, sprite: Any, collided: Collided[Any, Any] = None) -> None:
        if hits := spritecollide(sprite, self.targets(), self.dokillb, collided):
            self.found[sprite] = hits
            if self.dokilla:
                sprite.kill()

    def collide_batch(self, sprites: tuple[Any, ...], start: int) -> int:
        """Handle the sprites from ``start`` with one search, and return how many were handled.

        Users' code that a kill runs may move, add or keep sprites, and a container of their own
        may then hold anything, so the batch ends at the first such kill.
        A batch has about as many sprites as there are targets, which bounds the wasted search.
        """
        targets = self.targets()
        batch = sprites[start : start + max(len(targets), _MIN_BATCH)]
        loses_killed = _is_pygames(self.group, "__iter__") and _is_pygames(self.group, "sprites")
        predictable = loses_killed or type(self.group) in (list, tuple)
        removed: set[int] = set()
        by_index: dict[int, list[Any]] = COLLIDER.hits(batch, targets, range(len(batch)))
        for index, predicted in by_index.items():
            sprite, hits = batch[index], [hit for hit in predicted if id(hit) not in removed]
            if not hits:
                continue
            to_kill = (hits if self.dokillb else []) + ([sprite] if self.dokilla else [])
            if not predictable or not all(map(_has_default_kill, to_kill)):
                self.collide_one(sprite)
                return index + 1
            self.found[sprite] = hits
            if loses_killed:
                removed.update(id(each) for each in to_kill if _will_leave(each, self.group))
            for each in to_kill:
                each.kill()
        return len(batch)


def _has_default_kill(sprite: Any) -> bool:
    """Whether killing it runs none of the game's code, and only takes it out of its groups."""
    kill = getattr(sprite, "kill", None)
    return (
        getattr(kill, "__func__", None) in (pygame.sprite.Sprite.kill, Actor.kill)
        and getattr(kill, "__self__", None) is sprite
        and all(_is_pygames(group, "remove_internal") for group in _groups_of(sprite))
    )


def _will_leave(sprite: Any, group: object) -> bool:
    """Not so for a shallow copy of a group, say, of which its sprites know nothing."""
    return any(own is group for own in _groups_of(sprite))


def _groups_of(sprite: Any) -> list[Any]:
    # Not ``sprite.groups()``: many games store something else under that name.
    return pygame.sprite.Sprite.groups(sprite)


def _is_pygames(group: object, method: str) -> bool:
    return getattr(getattr(group, method, None), "__func__", None) in _PYGAME_METHODS[method]


def _tests_pixels(collided: Collided[Any, Any]) -> bool:
    if collided is not None and not callable(collided):
        raise wrong_type("collided", "a function or None", collided)
    return collided is None or collided is collide_mask or collided is pygame.sprite.collide_mask


def _members(group: Iterable[A], name: str) -> tuple[A, ...]:
    try:
        members = iter(group)
    except TypeError:
        if hasattr(group, "sprites"):  # all that some releases of pygame ask for, when they kill
            return tuple(group.sprites())
        raise wrong_type(name, "a Group or a list", group) from None
    return tuple(members)


def _each_hit(sprite: Any, others: tuple[Any, ...], collided: Collided[Any, Any]) -> Iterator[Any]:
    """Each is tested only when the next hit is asked for, so it sees what a kill has changed."""
    if collided is not None and not _tests_pixels(collided):
        yield from (other for other in others if collided(sprite, other))
        return
    start = 0
    while (index := COLLIDER.next_hit(sprite, others, start)) is not None:
        yield others[index]
        start = index + 1
