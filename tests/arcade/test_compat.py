"""What we read of arcade's private names, and the check at import that they hold."""

import subprocess
import sys

import pytest

arcade = pytest.importorskip("arcade")

from arcade_scenes import pixels, texture  # noqa: E402

from hitmask.arcade import get_sprites_at_point  # noqa: E402


def output_of(code):
    done = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, timeout=300)
    return done.stdout + done.stderr


def test_an_arcade_that_has_changed_is_refused_with_the_versions_that_work():
    code = """
import arcade
from arcade.sprite_list.spatial_hash import SpatialHash
SpatialHash.move = lambda self, sprite: None
import hitmask.arcade
"""
    said = output_of(code)
    assert f"ImportError: hitmask cannot read the sprites of arcade {arcade.__version__}" in said
    assert "works with arcade 3.3 and 4.0" in said


def test_overridden_properties_do_not_change_what_is_drawn():
    class Compass(arcade.Sprite):
        width = "narrow"

        @property
        def angle(self):
            return super().angle - 90

        @angle.setter
        def angle(self, value):
            arcade.Sprite.angle.fset(self, value + 90)

    sprite = Compass(texture([[0, 1], [0, 0]]))
    sprite.angle = 0
    assert pixels(sprite) == pixels(arcade.Sprite(sprite.texture, angle=90))


def test_a_subclass_that_redefines_a_private_field():
    class Loose(arcade.Sprite):
        _position = _width = None  # so that they are kept in the instance's dict

    sprites = [Loose(texture([[1, 1], [1, 1]]), 1, 10 * i, 0) for i in range(40)]
    assert get_sprites_at_point((300, 0), sprites) == [sprites[30]]


def test_a_search_of_a_hashed_list_reads_only_what_is_near_or_has_changed():
    read = set()

    class Watched(arcade.Sprite):
        @property
        def _width(self):
            read.add(self)
            return 2

        @_width.setter
        def _width(self, value):
            pass

    square = texture([[1, 1], [1, 1]])
    sprites = arcade.SpriteList(use_spatial_hash=True, lazy=True)
    sprites.extend(Watched(square, 1, 10 * (i // 2), 0) for i in range(400))
    for _ in range(12):
        get_sprites_at_point((0, 0), sprites)
    sprites[7].center_y = 50
    read.clear()
    assert get_sprites_at_point((300, 0), sprites) == [sprites[60], sprites[61]]
    assert read == {sprites[7], sprites[60], sprites[61]}


def test_a_first_collision_imports_nothing():
    code = """
import sys, arcade, hitmask.arcade
sprite, before = arcade.SpriteCircle(9, arcade.color.RED), set(sys.modules)
sprite.scale = -1
print(hitmask.arcade.check_for_collision(sprite, sprite), set(sys.modules) - before)
"""
    assert "True set()" in output_of(code)


def test_a_sprite_that_was_never_initialised():
    with pytest.raises(AttributeError, match="_position"):
        get_sprites_at_point((0, 0), [arcade.Sprite.__new__(arcade.Sprite)] * 40)
