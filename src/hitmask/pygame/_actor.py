"""One object for a thing in a game."""

from __future__ import annotations

import functools
import weakref
from collections.abc import Callable, Iterable, Iterator
from typing import TYPE_CHECKING, Any, Self

import pygame

from hitmask._core import ActorBase, Move, RectFollower, Sprite, World, wrong_type
from hitmask._pickling import duplicate
from hitmask.pygame._actor_rect import destination, follow
from hitmask.pygame._drawing import readable

if TYPE_CHECKING:
    from hitmask.typing import Ignored, Layers, Pair, Real, Whole

_OWN_NAMES = (
    *("image", "rect", "mask", "body_mask", "velocity", "world"),
    *("position", "x", "y", "angle", "scale", "flip_x", "flip_y", "pivot"),
)


class _Posed(pygame.Surface):
    __slots__ = ("_hitmask_source",)
    _hitmask_source: tuple[weakref.ref[Actor], pygame.Surface]


def _then_reading_again(init: Callable[..., None]) -> Callable[..., None]:
    """Games make a surface first, and draw on it or give it a colour key further down."""

    @functools.wraps(init)
    def __init__(self: Actor, *args: Any, **keywords: Any) -> None:
        init(self, *args, **keywords)
        self._hitmask_read_again()

    return __init__


class Actor(ActorBase, pygame.sprite.Sprite):
    """A pygame sprite that collides by its pixels. It has all that a ``hitmask.Sprite`` has too.

    >>> world = World("walls")
    >>> world.add((100, 0, 10, 100), "walls")
    >>> ball = Actor(pygame.Surface((20, 20)), (50, 50), world=world)
    >>> ball.velocity = 60, 0
    >>> ball.glide(against="walls").on_wall, ball.rect.right == 100
    (True, True)

    Its ``image``, ``rect`` and mask are kept in step for you. Do not rotate, scale or flip the
    image yourself as well as setting ``angle``, ``scale`` or ``flip_x``, or it happens twice. These
    names are the actor's, so keep nothing else in them: ``x``, ``y``, ``position``, ``angle``,
    ``scale``, ``pivot``, ``velocity`` and ``world``. ``layer`` and ``groups`` stay pygame's, so
    ``LayeredUpdates`` works.

    ``copy.copy`` gives an actor with the same picture, in no group. ``copy.deepcopy`` also copies
    its groups and its world, and shares the picture. It cannot be pickled, as a surface cannot.

    Args:
        image: Its picture.
        position: Where its centre is, unless you give another ``pivot``. Use ``"midbottom"`` for
            something that stands, and ``"topleft"`` for a tile.
        groups: The groups to join. A ``WorldGroup`` sets its ``world``.
        world: The world that it moves in.
        threshold: A pixel is solid if its alpha is above this.
        options: Those of ``hitmask.Sprite``, such as ``pivot``, ``angle`` and ``body_mask``.
    """

    image: pygame.Surface
    """The picture as it is flipped, scaled and turned. Assign a surface to change its pixels.

    Painting and ``set_colorkey`` change what collides only at the next assignment, or at the end of
    your class's ``__init__``. So a health bar that you paint here does not collide, if you assign a
    clean picture next. A posed image is the actor's own, and keeps the paint until the pose or the
    picture changes.

    Each new image is posed again. For hundreds of animated actors, flip and scale the frames once,
    as you load them.
    """
    world: World | None
    """The world that it moves in. It need not be on a layer there."""

    __follower: RectFollower | None = None

    def __init__(
        self,
        image: pygame.Surface,
        position: Pair,
        *groups: Any,
        world: World | None = None,
        threshold: Whole = 127,
        **options: Any,
    ) -> None:
        joined = list(flattened(groups, pygame.sprite.AbstractGroup, "each of groups", "a Group"))
        self._hitmask_dress(image, threshold, position, {"pivot": "center", **options})
        if world is not None:
            self.world = world
        try:
            pygame.sprite.Sprite.alive(self)
        except AttributeError:
            super(Sprite, self).__init__(*joined)  # pygame's, or that of DirtySprite
        else:  # It is being used again, and its groups still have it.
            self.add(*joined)

    def __init_subclass__(cls, **keywords: Any) -> None:
        super().__init_subclass__(**keywords)
        for name in _OWN_NAMES:
            if not hasattr(getattr(cls, name), "__set__"):
                raise TypeError(
                    f"{cls.__name__}.{name} would hide an Actor's own {name}: give the class's "
                    f"value another name, and assign self.{name} in __init__"
                )
        if "__init__" in vars(cls):
            cls.__init__ = _then_reading_again(cls.__init__)  # type: ignore[method-assign]

    @property
    def picture(self) -> pygame.Surface:
        """The surface as you assigned it, before any flip, scale or turn.

        Use it, and not ``image``, to make a tint or a copy, and for ``set_alpha``, which changes
        only the look. To make a hole, paint on it, and then write ``actor.image = actor.picture``.
        ``to_local`` finds a point of the world on it. Actors that were given one surface share it,
        so give this one a ``copy()`` first.
        """
        picture: pygame.Surface = super().picture
        return picture

    @property
    def rect(self) -> pygame.FRect:
        """Where ``image`` lies. Changing it moves the actor, and resizing it is a ``ValueError``.

        With pygame-ce it keeps fractions, so ``rect.x += 0.2`` works, and an index into a list
        needs ``int(rect.x)``. With pygame it is a ``Rect`` of whole pixels. Its copies are plain
        rects. For a smaller shape to move by, set ``body_mask``.
        """
        if self.__follower is None:
            self.__follower = follow(self)
        rect: pygame.FRect = self.__follower.rect
        return rect

    @rect.setter
    def rect(self, value: Any) -> None:
        rect = self.rect
        if (wanted := destination(rect, value)) != rect:
            before = rect[:]
            rect.update(wanted)
            self.__follower = None  # As in pygame, whoever holds the old rect has the old place.
            rect.update(before)

    if TYPE_CHECKING:

        @property
        def velocity(self) -> pygame.Vector2:
            """Its own ``Vector2``, which its movers read and write. Assign any pair."""

        @velocity.setter
        def velocity(self, value: Pair) -> None: ...

    else:
        velocity = ActorBase.velocity

    @property
    def last_move(self) -> Move:
        """What ``walk``, ``glide`` or ``bounce`` last gave. At first, it touches nothing."""
        return super().last_move

    def walk(
        self,
        dt: Real = 1,
        *,
        against: Layers,
        gravity: Real = 0,
        step: Whole | None = None,
        max_slope: Real = 50,
        nudge: Whole | None = None,
        push: str | Iterable[str] = (),
        sense: str | Iterable[str] = (),
        ignore: Ignored = None,
    ) -> Move:
        """Move at ``velocity`` for the time ``dt``, as seen from the side. See ``World.walk``."""
        return self._hitmask_walk(against, dt, gravity, step, max_slope, nudge, push, sense, ignore)

    def glide(
        self,
        dt: Real = 1,
        *,
        against: Layers,
        turn: Real = 0,
        nudge: Whole | None = None,
        push: str | Iterable[str] = (),
        sense: str | Iterable[str] = (),
        ignore: Ignored = None,
    ) -> Move:
        """Move at ``velocity`` for the time ``dt``, as seen from above. See ``World.glide``."""
        return self._hitmask_glide(against, dt, turn, nudge, push, sense, ignore)

    def bounce(
        self,
        dt: Real = 1,
        *,
        against: Layers,
        gravity: Real | Pair = 0,
        restitution: Real = 1,
        friction: Real = 0,
        sense: str | Iterable[str] = (),
        ignore: Ignored = None,
    ) -> Move:
        """Move at ``velocity`` for the time ``dt``, as a ball. See ``World.bounce``."""
        return self._hitmask_bounce(against, dt, gravity, restitution, friction, sense, ignore)

    def kill(self) -> None:
        """Take it out of all its groups, and out of its ``world``. A second call does nothing."""
        super().kill()
        if self.world is None:
            return
        self.world.remove(self)
        # Its last move holds what it met. The dead must not keep each other, in a ring or a chain.
        move = super().last_move
        hits = filter(None, (*move.hits, move.floor, move.wall, move.ceiling))
        for other in *move.sensed, *(hit.other for hit in hits):
            if isinstance(other, Actor) and other not in self.world and not other.alive():
                other._hitmask_forget_move()

    def _hitmask_pose_picture(self) -> pygame.Surface:
        posed, picture = _Posed(super().box[2:], pygame.SRCALPHA, 32), super().picture
        posed._hitmask_source = weakref.ref(self), picture
        if not self._hitmask_paint_picture(posed, picture):
            self._hitmask_paint_picture(posed, readable(picture))
        return posed

    def _hitmask_placed(self, world: World, layer: str | None) -> None:
        """A world is about to put it on a layer, or with ``None`` to take it out."""
        for group in self._hitmask_groups_of(world):
            if group.layer != layer:
                group.remove(self)
        if layer is not None and self.world is None:
            self.world = world

    def _hitmask_groups_of(self, world: World) -> list[Any]:
        """The ``WorldGroup`` of a world that has it, as a list."""
        groups = pygame.sprite.Sprite.groups(self)  # many games store their own in self.groups
        return [g for g in groups if getattr(g, "_hitmask_world", None) is world and self in g]

    def __copy__(self) -> Self:
        """The copy is in no group, and has a velocity of its own."""
        twin: Self = duplicate(self, None)
        twin.__follower = None
        pygame.sprite.Sprite.__init__(twin)
        return twin

    def __deepcopy__(self, memo: dict[int, Any]) -> Self:
        memo.setdefault(id(self.picture), self.picture)  # art is shared, as masks are
        twin: Self = duplicate(self, memo)
        return twin


def flattened(items: Iterable[Any], kind: type, name: str, wanted: str) -> Iterator[Any]:
    """As pygame reads nested lists, but with a clear error for what does not belong."""
    for item in items:
        if isinstance(item, kind):
            yield item
        elif isinstance(item, World):
            raise TypeError(f"{name} must be {wanted}, not a World; an Actor takes that as world=")
        elif isinstance(item, Iterable) and not isinstance(item, str):
            yield from flattened(item, kind, name, wanted)
        else:
            raise wrong_type(name, wanted, item)
