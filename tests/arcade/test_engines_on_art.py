"""The engines and sight lines where walls are pictures, and a hit box is no rectangle."""

import random

import numpy as np
import pytest

arcade = pytest.importorskip("arcade")

from arcade_scenes import block, noise, pixels, sprite_list, texture  # noqa: E402

from hitmask import Mask, Sprite, Terrain  # noqa: E402
from hitmask.arcade import (  # noqa: E402
    PhysicsEnginePlatformer,
    PhysicsEngineSimple,
    has_line_of_sight,
)

HERO = ":resources:images/animated_characters/female_adventurer/femaleAdventurer_{}.png"
both_ways = pytest.mark.parametrize("way", [-1, 1])


def tile(name):
    return arcade.load_texture(f":resources:images/tiles/{name}.png")


@both_ways
@pytest.mark.parametrize("speed", [0.7, 5, 11])
def test_an_animated_hero_walks_over_a_hill(way, speed):
    grass, hill = tile("grassMid"), tile("grassHill_right")
    walls = sprite_list(*(arcade.Sprite(grass, 0.5, 64 * x, -32) for x in range(-3, 4)))
    walls.extend([arcade.Sprite(hill, 0.5, -32, 32), arcade.Sprite(hill, (-0.5, 0.5), 32, 32)])
    frames = [arcade.load_texture(HERO.format(f"walk{i}")) for i in range(3)]
    hero = arcade.Sprite(HERO.format("idle"), 0.5, -110 * way, 32)
    engine, heights = PhysicsEnginePlatformer(hero, walls=walls, gravity_constant=1), []
    for frame in range(round(220 / speed)):
        hero.change_x, hero.texture = speed * way, frames[frame // 3 % 3]
        engine.update()
        assert engine.can_jump()
        heights.append(hero.bottom)
    assert (hero.center_x, hero.bottom) == pytest.approx((110 * way, 0), abs=0.5)
    assert 62 <= max(heights) <= 64


@both_ways
def test_a_slope_of_pixel_art_scaled_by_four(way):
    slope = texture(np.tri(16)[:, ::-1])
    walls = sprite_list(block(-200, -9, 400, 9), arcade.Sprite(slope, (4 * way, 4), 62 * way, 32))
    hero = block(-16, 0, 32, 64)
    engine = PhysicsEnginePlatformer(hero, walls=walls)
    for _ in range(45):
        hero.change_x = 2 * way
        engine.update()
    assert (hero.center_x, hero.bottom) == (90 * way, 64)


@both_ways
@pytest.mark.parametrize("algorithm", ["algo_simple", "algo_detailed"])
def test_she_never_hangs_from_a_ledge(way, algorithm):
    hit_box = getattr(arcade.hitbox, algorithm)
    hero = arcade.Sprite(arcade.load_texture(HERO.format("jump"), hit_box_algorithm=hit_box))
    ledge = arcade.Sprite(tile("grassMid"), 1, -64 * way, -64)
    engine = PhysicsEnginePlatformer(hero, walls=sprite_list(ledge, block(-99, -200, 300, 9)))
    ends = set()
    for x in range(-30, 60, 3):
        hero.position, hero.velocity = (x * way, 70), (0, 0)
        for _ in range(60):
            engine.update()
        ends.add(round(hero.bottom))
    assert {0, -191} <= ends <= {0, -1, -2, -191}


@both_ways
def test_a_bump_in_a_wall_stops_neither_a_jump_nor_a_fall(way):
    solid = np.ones((32, 32))
    solid[:, [0, -1]] = (np.arange(32) % 16 < 2)[:, None]
    tiles = (arcade.Sprite(texture(solid), 1, 26 * way, 32 * y) for y in range(9))
    hero = block(-5, 0, 10, 10)
    engine = PhysicsEnginePlatformer(hero, walls=sprite_list(block(-99, -9, 200, 9), *tiles))
    hero.velocity, heights = (2 * way, 10), []
    for _ in range(60):
        engine.update()
        heights.append(hero.bottom)
    assert (max(heights) > 85, heights[-1]) == (True, 0)


@both_ways
def test_seen_from_above_she_slides_along_a_row_of_crates(way):
    crate = tile("boxCrate_double")
    walls = sprite_list(*(arcade.Sprite(crate, 0.5, 64 * x, -32) for x in range(-6, 7)))
    hero = arcade.Sprite(HERO.format("idle"), 0.5, 0, 34)
    engine = PhysicsEngineSimple(hero, walls)
    for _ in range(100):
        hero.velocity = 3 * way, -3
        engine.update()
    assert hero.center_x == pytest.approx(300 * way, abs=6)
    assert hero.bottom == pytest.approx(0, abs=1)


@both_ways
@pytest.mark.parametrize("speed", [1, 5])
@pytest.mark.parametrize("name", ["bridgeB", "grassCliff_left", "boxCrate_double"])
def test_heading_for_a_ledge_she_gets_onto_it_or_falls(way, speed, name):
    ledge = arcade.Sprite(tile(name), (way, 1), 64 * way, -64)
    top = 1 + max(y for _, y in pixels(ledge))
    walls = sprite_list(ledge)
    hero = arcade.Sprite(HERO.format("idle"))
    engine = PhysicsEnginePlatformer(hero, walls=walls)
    for height in range(-30, 12, 3):
        hero.center_x, hero.bottom, hero.change_y = -33 * way, top + height, 0
        for _ in range(70):
            hero.change_x = speed * way * (hero.center_x * way < 64)
            engine.update()
        assert hero.bottom < -200 or (hero.center_x * way > 0 and engine.can_jump()), height


@both_ways
def test_running_off_a_crate_does_not_pull_her_down(way):
    hero = arcade.Sprite(HERO.format("idle"), 1, 0, 64)
    crate = arcade.Sprite(tile("boxCrate_double"), 1, 0, -64)
    engine = PhysicsEnginePlatformer(hero, walls=sprite_list(crate), gravity_constant=1)
    for _ in range(11):
        hero.change_x = 10 * way
        engine.update()
    assert -7 < hero.bottom < 0


def test_art_nearby_does_not_change_the_step_that_she_climbs():
    rock = arcade.Sprite(texture(np.tri(4)), 8, 20, 60)
    hero = block(0, 0, 10, 30)
    engine = PhysicsEnginePlatformer(
        hero, sprite_list(block(-9, -9, 99, 9), block(20, 0, 9, 4), rock)
    )
    for _ in range(20):
        hero.change_x = 1
        engine.update()
    assert (hero.right, hero.bottom) == (20, 0)


def test_a_wall_counts_by_its_pixels():
    solid = np.ones((64, 64))
    solid[:48, 8:56] = 0
    hero = block(-8, 50, 16, 16)
    engine = PhysicsEnginePlatformer(hero, walls=sprite_list(arcade.Sprite(texture(solid))))
    for _ in range(30):
        engine.update()
    assert hero.bottom == -16


def test_a_ladder_holds_a_player_between_its_rungs_but_not_beside_its_rails():
    solid = np.zeros((64, 64))
    solid[:, [16, 47]] = solid[::32, 16:48] = 1
    hero = block(0, 0, 8, 8)
    engine = PhysicsEnginePlatformer(hero, ladders=sprite_list(arcade.Sprite(texture(solid))))
    for y in range(-28, 29, 4):
        for x, held in (0, True), (-19, True), (-20, False), (25, False):
            hero.position = x, y
            assert engine.is_on_ladder() == held


@pytest.mark.parametrize("seed", range(5))
def test_sight_is_a_ray_through_the_pixels_that_are_drawn(seed):
    rng, ground = random.Random(seed), Terrain()
    walls = sprite_list()
    for _ in range(30):
        x, y, angle = rng.uniform(-99, 99), rng.uniform(-99, 99), rng.choice([0, 33])
        walls.append(arcade.Sprite(noise(rng, 4, 3, grain=3), rng.choice([1, -1.5]), x, y, angle))
        for x, y in pixels(walls[-1]):
            ground.fill(Sprite(Mask.rect(1, 1), (x, y)))
    answers = set()
    for _ in range(200):
        eye, target = ((rng.uniform(-99, 99), rng.uniform(-99, 99)) for _ in "ab")
        answers.add(seen := has_line_of_sight(eye, target, walls))
        assert seen == (ground.raycast(eye, target) is None)
    assert answers == {True, False}


def test_sight_at_its_edges():
    floor, corners = [block(0, 0, 99, 10)], [block(0, 10, 10, 10), block(10, 0, 10, 10)]
    assert has_line_of_sight((0, 10), (99, 10), floor)
    assert not has_line_of_sight((-5, 0), (120, 0), floor)
    assert not has_line_of_sight((5, 5), (15, 15), corners)
    assert has_line_of_sight((5, 5), (5, 5), floor)
    assert [has_line_of_sight((0, 20), (30, 60), floor, far) for far in (49, 50)] == [False, True]
    for name in "max_distance", "check_resolution":
        with pytest.raises(ValueError, match=f"{name} must be greater than zero"):
            has_line_of_sight((0, 0), (1, 1), floor, **{name: 0})
