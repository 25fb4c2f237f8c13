"""`hitmask.arcade`'s physics engines, beside arcade's own, on arcade's art."""

from __future__ import annotations

import statistics
from collections.abc import Callable, Iterator
from time import perf_counter
from typing import Any

import arcade
from race import Budget, Row, race

import hitmask.arcade

HERO = ":resources:images/animated_characters/female_adventurer/femaleAdventurer_idle.png"
TILE, CRATE = (f":resources:images/tiles/{name}.png" for name in ("grassMid", "boxCrate_double"))
COLUMNS, FRAMES = 500, 240


def level(count: int) -> arcade.SpriteList:
    """Rows of tiles of 64 pixels, with a crate on every seventh column."""
    tiles = arcade.SpriteList(use_spatial_hash=True, lazy=True)
    crates = range(0, COLUMNS, 7)
    for number in range(count - len(crates)):
        row, column = divmod(number, COLUMNS)
        tiles.append(arcade.Sprite(TILE, 0.5, 64 * column, -32 - 64 * row))
    tiles.extend(arcade.Sprite(CRATE, 0.5, 64 * column, 32) for column in crates)
    return tiles


def player(library: Any, tiles: arcade.SpriteList, kind: str) -> Callable[[int], Any]:
    """A function that plays one frame: she runs to the right, and jumps now and then."""
    hero = arcade.Sprite(HERO, 0.5)
    if kind == "simple":
        engine = library.PhysicsEngineSimple(hero, tiles)
    else:
        engine = library.PhysicsEnginePlatformer(hero, gravity_constant=1, **{kind: tiles})

    def frame(number: int) -> Any:
        if not number:
            hero.position, hero.change_y = (128, 40), 0
        hero.change_x = 5
        if kind == "simple":
            hero.change_y = 5 if number % 60 < 20 else -5
        elif engine.can_jump() and number % 60 == 30:
            engine.jump(16)
        engine.update()
        return hero.position

    return frame


def playing(name: str, target: float, tiles: arcade.SpriteList, kind: str) -> Row:
    """The two collide with different outlines, so it is enough that both get on."""
    ours, peer = player(hitmask.arcade, tiles, kind), player(arcade, tiles, kind)
    return race(
        name,
        target,
        lambda: list(map(ours, range(FRAMES)))[-1],
        lambda: list(map(peer, range(FRAMES)))[-1],
        lambda: None,
        calls=FRAMES,
        agree=lambda *ends: all(x > 350 and y > 0 for x, y in ends),
    )


def hitch() -> Iterator[Budget]:
    """The frame after a tile beside the hero is removed. The removal itself is arcade's work."""
    tiles = level(70_000)
    frame, times = player(hitmask.arcade, tiles, "walls"), []
    for number in range(FRAMES):
        x, _ = frame(number)
        if number % 20 == 10:
            hitmask.arcade.get_sprites_at_point((x - 90, -32), tiles)[0].remove_from_sprite_lists()
        start = perf_counter()
        frame(1)
        if number % 20 == 10:
            times.append(perf_counter() - start)
    yield Budget("arcade: ms after 1 of 70,000 is removed", 1000 * statistics.median(times), 0.5)


def rows(_gallery: object) -> Iterator[Row | Budget]:
    tiles = level(5000)
    yield playing("arcade: can_jump and update, 5,000 walls", 5, tiles, "walls")
    yield playing("arcade: the same, given as platforms", 5, tiles, "platforms")
    yield playing("arcade: PhysicsEngineSimple.update", 5, tiles, "simple")
    eye, seen = (100, 90), (700, 200)
    yield race(
        "arcade: has_line_of_sight, 600 pixels",
        5,
        lambda: hitmask.arcade.has_line_of_sight(eye, seen, tiles),
        lambda: arcade.has_line_of_sight(eye, seen, tiles),
        lambda: None,
    )
    yield from hitch()
