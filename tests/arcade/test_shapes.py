"""`to_sprite` and `to_terrain`, and the manual's platformer that stands on them."""

import random
import re
from contextlib import chdir
from pathlib import Path
from types import SimpleNamespace

import pytest
from bad_input import refused
from PIL import Image

from hitmask import World

arcade = pytest.importorskip("arcade")

import arcade_scenes as scenes  # noqa: E402
from arcade_scenes import block, pixels  # noqa: E402

from hitmask.arcade import check_for_collision_with_list, to_sprite, to_terrain  # noqa: E402

ROOT = Path(__file__).parents[2]


def pixels_y_up(body):
    found = body.contact(body)
    return {(x, -1 - y) for x, y in (found.pixels() if found else ())}


@pytest.mark.parametrize("scene", ["right_angles", "on_borders", "any_angles", "other_kinds"])
def test_to_sprite_has_the_pixels_and_the_centre(scene):
    for sprite in getattr(scenes, scene)():
        body = to_sprite(sprite)
        assert pixels_y_up(body) == pixels(sprite)
        assert body.position == (sprite.center_x, -sprite.center_y)
        assert body.to_world(body.pivot) == pytest.approx(body.position)


def test_a_centre_just_short_of_a_whole_number():
    sprite = arcade.SpriteSolidColor(10, 10, -1e-20, 1e-20)
    assert to_sprite(sprite).bounds == (-5, -5, 10, 10)


def test_a_body_turns_about_the_centre():
    sprite = arcade.Sprite(scenes.noise(random.Random(1), 8, 12), 2, 30, 40)
    body = to_sprite(sprite)
    sprite.angle, body.angle = 90, -90
    assert pixels_y_up(body) == pixels(sprite)


def test_to_terrain_is_the_union():
    sprites = [*list(scenes.any_angles())[:3], *scenes.other_kinds(), block(-900, -900, 3, 3)]
    terrain, union = to_terrain(iter(sprites)), set().union(*map(pixels, sprites))
    assert terrain.count == len(union)
    assert all(terrain.contains((x, -1 - y)) for x, y in union)
    assert to_terrain([]).bounds is None


def test_threshold():
    shadow = arcade.Sprite(arcade.Texture(Image.new("RGBA", (4, 4), (0, 0, 0, 60))))
    for threshold, count in (59, 16), (60, 0):
        assert to_sprite(shadow, threshold=threshold).mask.count == count
        assert to_terrain([shadow], threshold=threshold).count == count


def test_bad_arguments():
    with refused(TypeError, "sprite must be an arcade sprite"):
        to_sprite([block(0, 0, 4, 4)])
    with refused(TypeError, "sprites must be a SpriteList"):
        to_terrain(block(0, 0, 4, 4))
    with refused(TypeError, "each of sprites must be an arcade sprite"):
        to_terrain(["wall"])


@pytest.fixture(scope="module")
def manual():
    page, names = (ROOT / "docs" / "arcade.md").read_text("utf-8"), {}
    with chdir(ROOT):
        exec("".join(re.findall(r"```python\n(.*?)```", page, re.DOTALL)), names)
    return SimpleNamespace(**names)


def hero_among(manual, tiles, texture, **options):
    world = World()
    world.add(to_terrain(tiles))
    return manual.Hero(texture, world, **options)


@pytest.mark.parametrize(("scale", "x"), [(1, 100), (0.5, 100), (0.73, 100.3)])
def test_the_hero_is_drawn_on_the_ground_and_never_in_it(manual, scale, x):
    rng = random.Random(1)
    tiles = [*manual.tiles, block(-9, 0, 9, 900), block(640, 0, 9, 900), block(450, 220, 90, 9)]
    hero = hero_among(manual, tiles, manual.robot, scale=scale, center_x=x, center_y=200)
    visited = set()
    for frame in range(3000):
        if frame % 25 == 0:
            steer = rng.choice([-1, 0, 1, 1 if frame < 1500 else -1])
        move = hero.step(steer, jump=rng.random() < 0.02)
        assert not move.stuck
        assert not steer or hero.texture is hero.looks[steer]
        assert to_sprite(hero).footprint() == hero.body.footprint()
        assert check_for_collision_with_list(hero, tiles) == []
        if move.floor:
            below = arcade.Sprite(hero.texture, scale, hero.center_x, hero.center_y - 1)
            assert check_for_collision_with_list(below, tiles)
        visited.add(hero.center_x // 128)
    assert visited == set(range(5))


@pytest.mark.parametrize(("steer", "start"), [(1, 100), (-1, 540)])
def test_the_hero_follows_the_hill_either_way(manual, steer, start):
    hero = hero_among(manual, manual.tiles, manual.robot, center_x=start, center_y=128)
    assert all(hero.step(steer, jump=False).on_floor for _ in range(100))
    assert hero.position == (start + 400 * steer, 128)


def test_the_hero_does_not_turn_into_a_wall(manual):
    lopsided = scenes.texture([[1] * 6 + [0] * 14] * 20)
    tiles = [block(-50, -20, 100, 10), block(-50, -10, 40, 90), block(-4, -10, 50, 90)]
    hero = hero_among(manual, tiles, lopsided)
    assert not hero.step(-1, jump=False).stuck
    assert (hero.texture, hero.position) == (lopsided, (0, 0))
