"""The few walls near a player, as a `World`. A level of any size costs the same."""

from __future__ import annotations

import math
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any, TypeAlias

from arcade import BasicSprite

from hitmask._core import Mask, Sprite, World
from hitmask.arcade._compat import collider, reader

Look: TypeAlias = tuple[Any, ...]  # as from `reader.look`

_MOST_ROUGHNESS = 16
_MARGIN = _MOST_ROUGHNESS + 4  # the ground that a mover looks at, beyond where it goes
_MOST_FOOTPRINTS = 64


@dataclass(slots=True)
class _Wall:
    twin: Sprite
    look: object = None
    roughness: int = 0


class Neighborhood:
    """`roughness` is the size of the bumps in the art on her way: two texels, or 0 for boxes."""

    def __init__(self) -> None:
        self.world, self.roughness = World(), 0
        self._walls: dict[BasicSprite, _Wall] = {}
        self._footprints: dict[Look, tuple[Mask, int, int]] = {}

    def __bool__(self) -> bool:
        return bool(self._walls)

    def gather(
        self,
        way: tuple[float, float, float, float],
        lists: Iterable[Iterable[BasicSprite]],
        player: BasicSprite,
    ) -> None:
        """Hold the sprites in and around the rectangle that a move covers, as they are now."""
        left, top, width, height = way
        around = left + width / 2, -top - height / 2, width + 2 * _MARGIN, height + 2 * _MARGIN
        before, walls, roughness = self._walls, {}, 0
        for sprite in collider.near_rect(*around, lists):
            if sprite is player or sprite in walls:
                continue
            wall, look = before.get(sprite), reader.look(sprite)
            if wall is None or wall.look != look:
                wall = self._copy(sprite, wall, look)
            walls[sprite] = wall
            if wall.roughness > roughness and wall.twin.overlaps(way):
                roughness = wall.roughness
        for sprite in before.keys() - walls.keys():
            self.world.remove(before[sprite].twin)
        self._walls, self.roughness = walls, roughness

    def _copy(self, sprite: BasicSprite, wall: _Wall | None, look: Look) -> _Wall:
        """A wall that has moved keeps its twin, by which the player knows her floor."""
        mask, corner = self._footprint(sprite, look)
        if wall is None:
            wall = self._walls[sprite] = _Wall(Sprite(mask, corner))
            self.world.add(wall.twin)
        wall.twin.mask, wall.twin.position, wall.look = mask, corner, look
        bounds = mask.bounds
        is_box = not bounds or mask.count == bounds.width * bounds.height
        texel = max(1, *map(abs, sprite.scale))
        wall.roughness = 0 if is_box else min(math.ceil(2 * texel), _MOST_ROUGHNESS)
        return wall

    def _footprint(self, sprite: BasicSprite, look: Look) -> tuple[Mask, tuple[int, int]]:
        """Tiles that are whole pixels apart have the same mask."""
        art, x, y, *pose = look
        key, left, top = (art, x % 1, y % 1, *pose), math.floor(x), -math.floor(y)
        if key not in self._footprints:
            if len(self._footprints) >= _MOST_FOOTPRINTS:
                self._footprints.clear()
            mask, (x, y) = reader.posed(sprite, "each of walls", 0).footprint()
            self._footprints[key] = mask, x - left, y - top
        mask, x, y = self._footprints[key]
        return mask, (left + x, top + y)
