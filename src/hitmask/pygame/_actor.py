"""One object for a thing in a game, and the group that keeps such things on a world's layer."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from typing import TYPE_CHECKING, Any, Self

import pygame

from hitmask._core import ActorBase, Move, RectFollower, World, checked_flag, wrong_type
from hitmask._pickling import duplicate
from hitmask.pygame._actor_rect import destination, follow
from hitmask.pygame._drawing import readable

if TYPE_CHECKING:
    from hitmask.typing import Flag, Ignored, Layers, Pair, Real, Whole

    Group = pygame.sprite.Group[Any]
else:
    Group = pygame.sprite.Group


class Actor(ActorBase, pygame.sprite.Sprite):
    """A picture that collides by its pixels: a `hitmask.Sprite` and a ``pygame.sprite.Sprite``.

    It is solid where the alpha of `image` is above `threshold`. `position` is that of its centre,
    unless you give another ``pivot``, such as ``"midbottom"`` or ``"topleft"``. The other `options`
    are those of `hitmask.Sprite`, such as ``angle``, ``scale`` and ``body_mask``.

    >>> world = World("walls")
    >>> world.add((100, 0, 10, 100), "walls")
    >>> ball = Actor(pygame.Surface((20, 20)), (50, 50), world=world)
    >>> ball.velocity = 60, 0
    >>> ball.glide(against="walls").on_wall, ball.rect.right == 100
    (True, True)
    """

    image: pygame.Surface
    """The picture as it is flipped, scaled and turned. Assign a surface, and its mask is read anew.

    A posed image is the actor's own, and keeps what is painted on it until the pose changes.
    """

    velocity: pygame.Vector2 | Any  # `Any` stands for a pair, which may be assigned
    """Its own ``Vector2``, which `walk`, `glide` and `bounce` read and write. Assign any pair."""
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
        joined = list(_flattened(groups, pygame.sprite.AbstractGroup, "each of groups", "a Group"))
        self._dress(image, threshold, position, {"pivot": "center", **options})
        if world is not None:
            self.world = world
        pygame.sprite.Sprite.__init__(self, *joined)

    @property
    def picture(self) -> pygame.Surface:
        """The surface as it was assigned to `image`, before any pose. Use it to flip or tint."""
        picture: pygame.Surface = super().picture
        return picture

    @property
    def rect(self) -> pygame.FRect:
        """Where `image` lies. Changing it moves the actor, and resizing it is a ``ValueError``.

        It keeps fractions with pygame-ce. With pygame it is a ``Rect`` of whole pixels.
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

    @property
    def last_move(self) -> Move:
        """What `walk`, `glide` or `bounce` last gave. Before that, a move that touches nothing."""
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
        """Move at `velocity` for the time `dt`, as seen from the side. See `World.walk`."""
        return self._walk(against, dt, gravity, step, max_slope, nudge, push, sense, ignore)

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
        """Move at `velocity` for the time `dt`, as seen from above. See `World.glide`."""
        return self._glide(against, dt, turn, nudge, push, sense, ignore)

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
        """Move at `velocity` for the time `dt`, as a ball. See `World.bounce`."""
        return self._bounce(against, dt, gravity, restitution, friction, sense, ignore)

    def kill(self) -> None:
        """Take it out of all its groups, and out of its `world`. A second call does nothing."""
        super().kill()
        if self.world is not None:
            self.world.remove(self)

    def _pose_picture(self) -> pygame.Surface:
        posed = pygame.Surface(self.box[2:], pygame.SRCALPHA, 32)
        if not self._paint_picture(posed, picture := super().picture):
            self._paint_picture(posed, readable(picture))
        return posed

    def _placed(self, world: World, layer: str | None) -> None:
        """A world is about to put it on a layer, or with ``None`` to take it out."""
        for group in _world_groups(self, world):
            if group.layer != layer:
                group.remove(self)
        if layer is not None and self.world is None:
            self.world = world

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


class WorldGroup(Group):
    """A ``pygame.sprite.Group`` of actors, who are on a layer of `world` while they are in it.

    Joining sets an actor's `world`. An actor has one place in a world, so when it joins another
    `WorldGroup` of the same world it leaves this one. So it does if `World.remove` takes it out, or
    `World.add` puts it on another layer. `one_way` is as for `World.add`. The group can stand for
    its layer, as in ``against=walls``.

    >>> world = World("coins")
    >>> coin = Actor(pygame.Surface((8, 8)), (20, 20), WorldGroup(world, "coins"))
    >>> world.at((20, 20)) == [coin]
    True
    >>> coin.kill()
    >>> world.at((20, 20))
    []
    """

    def __init__(self, world: World, layer: str, *, one_way: Flag = False) -> None:
        if not isinstance(world, World):
            raise wrong_type("world", "a hitmask.World", world)
        if not isinstance(layer, str):
            raise wrong_type("layer", "the name of one of the world's layers", layer)
        world.at((0, 0), against=layer)  # which refuses an unknown one
        super().__init__()
        self.__world, self.__layer, self.__one_way = world, layer, checked_flag(one_way, "one_way")

    @property
    def world(self) -> World:
        """The world that its members are in."""
        return self.__world

    @property
    def layer(self) -> str:
        """The name of their layer there."""
        return self.__layer

    def add(self, *sprites: Any) -> None:
        """Add actors, or lists or groups of them."""
        super().add(*_flattened(sprites, Actor, _MEMBER, "an Actor"))

    def copy(self) -> Any:
        """A plain ``Group`` with the same members."""
        return Group(self.sprites())

    def add_internal(self, sprite: Any, layer: Any = None) -> None:
        """pygame's hook for joining."""
        if not isinstance(sprite, Actor):
            raise wrong_type(_MEMBER, "an Actor", sprite)
        for other in _world_groups(sprite, self.__world):
            other.remove(sprite)
        self.__world.add(sprite, self.__layer, one_way=self.__one_way)
        sprite.world = self.__world
        super().add_internal(sprite)

    def remove_internal(self, sprite: Any) -> None:
        """pygame's hook for leaving."""
        super().remove_internal(sprite)
        self.__world.remove(sprite)


_MEMBER = "each member of a WorldGroup"


def _world_groups(actor: Actor, world: World) -> list[WorldGroup]:
    # Not ``actor.groups()``: many games store something else under that name.
    groups = pygame.sprite.Sprite.groups(actor)
    return [g for g in groups if isinstance(g, WorldGroup) and g.world is world and actor in g]


def _flattened(items: Iterable[Any], kind: type, name: str, wanted: str) -> Iterator[Any]:
    """As pygame reads nested lists, but with a clear error for what does not belong."""
    for item in items:
        if isinstance(item, kind):
            yield item
        elif isinstance(item, World):
            raise TypeError(f"{name} must be {wanted}, not a World; an Actor takes that as world=")
        elif isinstance(item, Iterable) and not isinstance(item, str):
            yield from _flattened(item, kind, name, wanted)
        else:
            raise wrong_type(name, wanted, item)
