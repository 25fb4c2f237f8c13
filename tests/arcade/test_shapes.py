"""`to_sprite` and `to_terrain`."""

import random
from pathlib import Path

import pytest
from bad_input import refused
from PIL import Image

arcade = pytest.importorskip("arcade")

import arcade_scenes as scenes  # noqa: E402
from arcade_scenes import block, pixels  # noqa: E402

from hitmask.arcade import to_sprite, to_terrain  # noqa: E402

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
