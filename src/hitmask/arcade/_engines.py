"""arcade's two simple physics engines. They derive from its own, and replace what collides."""

from __future__ import annotations

from collections.abc import Iterable
from typing import Any, TypeAlias

import arcade
from arcade import BasicSprite, Sprite, SpriteSequence

from hitmask._core import arcade_sprites_in_motion, checked_number, wrong_type
from hitmask.arcade._compat import collider
from hitmask.arcade._platform_player import PlatformPlayer
from hitmask.arcade._player import Player

SpriteLists: TypeAlias = SpriteSequence[Any] | Iterable[SpriteSequence[Any]] | None


class PhysicsEngineSimple(arcade.PhysicsEngineSimple):
    """arcade's engine for a game seen from above, with its arguments and attributes.

    The player moves by its ``hit_box``, and ``walls`` count by their pixels. It slides along a
    slanted or round wall, and so round the corner of a crate. What ``PhysicsEnginePlatformer`` says
    of walls holds here too.
    """

    def __init__(self, player_sprite: Sprite, walls: SpriteLists = None) -> None:
        super().__init__(_checked_player(player_sprite), _lists(walls, "walls"))
        self.__player = Player()

    def update(self) -> list[BasicSprite]:
        """Move the player by its ``change_x``, ``change_y`` and ``change_angle``.

        It gives the walls that the player has run into.
        """
        return self.__player.move(self.player_sprite, self.walls)


class PhysicsEnginePlatformer(arcade.PhysicsEnginePlatformer):
    """arcade's engine for a game seen from the side, with its arguments, attributes and methods.

    >>> hero, floor = arcade.SpriteSolidColor(8, 16, 0, 50), arcade.SpriteList(lazy=True)
    >>> floor.append(arcade.SpriteSolidColor(100, 20, 0, 0))
    >>> engine = PhysicsEnginePlatformer(hero, walls=floor, gravity_constant=1)
    >>> while not engine.update():
    ...     pass
    >>> hero.bottom, engine.can_jump()
    (10.0, True)

    The player moves by its ``hit_box``, which stays steady while it animates. Walls, platforms and
    ladders count by their pixels, and you may change them and their lists at any time. So a wall
    with a clear texture blocks nothing. For an invisible wall, use a ``SpriteSolidColor`` with
    ``visible = False``.

    Among plain boxes, the player ends within 2 pixels of where arcade would put it, except at some
    corners and when a platform crushes it. These things differ on purpose:

    - It walks up and down slopes of up to 50 degrees without hopping, and can always jump there. It
      slides down steeper ones.
    - With only the slanted corner of its hit box on a ledge, it slides off. If it is heading for
      the ledge, it climbs on where it can.
    - It slips past or steps over a bump in a wall, of up to two pixels of the wall's texture.
    - Between a ladder's rails it is on the ladder, even between two rungs.
    - It never passes through a thin wall, however fast it goes.
    - On the seam of two moving platforms, it rides at their speed, and not at twice that.
    - A list that was empty when the engine was made counts once you add sprites to it.
    """

    def __init__(
        self,
        player_sprite: Sprite,
        platforms: SpriteLists = None,
        gravity_constant: float = 0.5,
        ladders: SpriteLists = None,
        walls: SpriteLists = None,
    ) -> None:
        super().__init__(
            _checked_player(player_sprite),
            _lists(platforms, "platforms"),
            gravity_constant,
            _lists(ladders, "ladders"),
            _lists(walls, "walls"),
        )
        self.__player = PlatformPlayer()

    def is_on_ladder(self) -> bool:
        """Whether the player's hit box is on a pixel of a ladder, or between its rails."""
        return bool(self.ladders) and self.__player.is_on_ladder(self.player_sprite, self.ladders)

    def can_jump(self, y_distance: float = 5) -> bool:
        """Whether there is ground within ``y_distance`` below, or a multi-jump is left.

        Ground resets ``jumps_since_ground``.
        """
        drop = checked_number(y_distance, "y_distance")
        if self.__player.touches(self.player_sprite, self.walls + self.platforms, drop):
            self.jumps_since_ground = 0
            return True
        return self.allow_multi_jump and self.jumps_since_ground < self.allowed_jumps

    def update(self) -> list[BasicSprite]:
        """Add gravity, move the platforms between their boundaries, and then move the player.

        It gives the walls and platforms that the player has run into, the floor too.
        """
        if not self.is_on_ladder():
            self.player_sprite.change_y -= checked_number(self.gravity_constant, "gravity_constant")
        for platforms in self.platforms:
            for platform in arcade_sprites_in_motion(platforms):
                _patrol(platform)
        return self.__player.move(self.player_sprite, self.walls + self.platforms)


def _checked_player(sprite: Sprite) -> Sprite:
    if not isinstance(sprite, Sprite):
        raise wrong_type("player_sprite", "an arcade.Sprite", sprite)
    return sprite


def _lists(given: SpriteLists, name: str) -> list[Any]:
    """arcade would drop a list that is still empty, and miss the sprites that are added later."""
    if given is None:
        return []
    is_several = isinstance(given, Iterable) and not isinstance(given, SpriteSequence)
    lists: list[Any] = [*given] if is_several else [given]
    for sprites in lists:
        if not isinstance(sprites, Iterable):
            raise wrong_type(name, "a SpriteList, or a list of them", sprites)
        collider.index(sprites)
    return lists


def _patrol(platform: Sprite) -> None:
    """One that has reached a boundary is put on it, and heads away from it."""
    if platform.boundary_left is not None and platform.left <= platform.boundary_left:
        platform.left, platform.change_x = platform.boundary_left, abs(platform.change_x)
    if platform.boundary_right is not None and platform.right >= platform.boundary_right:
        platform.right, platform.change_x = platform.boundary_right, -abs(platform.change_x)
    if platform.boundary_top is not None and platform.top >= platform.boundary_top:
        platform.top, platform.change_y = platform.boundary_top, -abs(platform.change_y)
    if platform.boundary_bottom is not None and platform.bottom <= platform.boundary_bottom:
        platform.bottom, platform.change_y = platform.boundary_bottom, abs(platform.change_y)
    x, y = platform.position
    platform.position = x + platform.change_x, y + platform.change_y
