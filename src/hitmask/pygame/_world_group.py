"""A pygame group that keeps its actors on a layer of a world."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

import pygame

from hitmask._core import World, checked_flag, wrong_type
from hitmask.pygame._actor import Actor, flattened

if TYPE_CHECKING:
    from hitmask.typing import Flag

    Group = pygame.sprite.Group[Any]
else:
    Group = pygame.sprite.Group

_MEMBER = "each member of a WorldGroup"


class WorldGroup(Group):
    """A pygame group of actors, who are on a layer of ``world`` while they are in it.

    >>> world = World("coins")
    >>> coin = Actor(pygame.Surface((8, 8)), (20, 20), WorldGroup(world, "coins"))
    >>> world.at((20, 20)) == [coin]
    True
    >>> coin.kill()
    >>> world.at((20, 20))
    []

    Joining sets an actor's ``world``. ``one_way`` is as for ``World.add``. Wherever a call takes
    the name of a layer, the group can stand for that whole layer, as in ``against=walls``.

    An actor has one place in a world. So it leaves this group when it joins another ``WorldGroup``
    of the same world, when ``World.remove`` takes it out, or when ``World.add`` puts it on another
    layer. It may be in any number of plain groups. Only actors can join: for a plain sprite, add
    ``to_sprite(sprite)`` to the world.
    """

    def __init__(self, world: World, layer: str, *, one_way: Flag = False) -> None:
        if not isinstance(world, World):
            raise wrong_type("world", "a hitmask.World", world)
        if not isinstance(layer, str):
            raise wrong_type("layer", "the name of one of the world's layers", layer)
        world.at((0, 0), against=layer)  # which refuses an unknown one
        super().__init__()
        self._hitmask_world, self.__layer = world, layer
        self.__one_way = checked_flag(one_way, "one_way")

    @property
    def world(self) -> World:
        """The world that its members are in."""
        return self._hitmask_world

    @property
    def layer(self) -> str:
        """The name of their layer there."""
        return self.__layer

    def add(self, *sprites: Any) -> None:
        """Add actors, or lists or groups of them."""
        super().add(*flattened(sprites, Actor, _MEMBER, "an Actor"))

    def copy(self) -> Any:
        """A plain ``Group`` with the same members."""
        return Group(self.sprites())

    def add_internal(self, sprite: Any, layer: Any = None) -> None:
        """pygame's hook for joining."""
        if not isinstance(sprite, Actor):
            raise wrong_type(_MEMBER, "an Actor", sprite)
        for other in sprite._hitmask_groups_of(self._hitmask_world):
            other.remove(sprite)
        self._hitmask_world.add(sprite, self.__layer, one_way=self.__one_way)
        sprite.world = self._hitmask_world
        super().add_internal(sprite)

    def remove_internal(self, sprite: Any) -> None:
        """pygame's hook for leaving."""
        super().remove_internal(sprite)
        self._hitmask_world.remove(sprite)
