"""arcade's private names: each is in use while it holds, and has a fallback for when it is gone."""

import subprocess
import sys
from pathlib import Path

import pytest

arcade = pytest.importorskip("arcade")

from arcade_scenes import pixels, texture  # noqa: E402

from hitmask.arcade import _compat, get_sprites_at_point  # noqa: E402

HERE = Path(__file__).parent

# Makes the arcade of a child process one whose source has been edited, as a later one might be.
EDITOR = """
import importlib.machinery, re, sys

Loader = importlib.machinery.SourceFileLoader
unedited = Loader.get_code

def get_code(self, name):
    if name.partition(".")[0] != "arcade":
        return unedited(self, name)
    source = self.get_source(name)
    for old, new in EDITS:
        source = re.sub(old, new, source)
    return self.source_to_code(source, self.path)

Loader.get_code = get_code
"""
RENAME_ALL = [
    (r"\b_(position|width|height|angle|texture|vertex_order)\b", r"_new_\1"),
    (r"self\.sprite_list\b", "self.members"),
    ("buckets_for_sprite", "cells"),
]


def with_edited_arcade(edits, code):
    command = [sys.executable, "-c", f"EDITS = {edits!r}\n{EDITOR}\n{code}"]
    done = subprocess.run(command, capture_output=True, text=True, timeout=300, check=False)
    return done.stdout + done.stderr


def test_this_arcade_needs_no_fallback():
    assert all(name.startswith("_") for name in _compat.FIELD_NAMES)
    assert _compat.ITEMS_NAME
    assert _compat.STAMPS_NAME


@pytest.mark.heavy
def test_the_same_answers_with_every_name_changed():
    files = [str(HERE / f"test_{name}.py") for name in ("checks", "lists", "shapes")]
    code = f"""
import pytest
from hitmask.arcade import _compat
print(*_compat.FIELD_NAMES, _compat.ITEMS_NAME, _compat.STAMPS_NAME)
print("status", int(pytest.main(["-q", "-p", "no:cacheprovider", *{files!r}])))
"""
    said = with_edited_arcade(RENAME_ALL, code)
    assert "position width height angle texture None None" in said, said
    assert "status 0" in said, said


def test_names_that_mean_something_else_are_not_used():
    edits = [
        (r"del self\.buckets_for_sprite\[sprite\]", "pass"),  # so a sprite keeps its place
        (r"self\._angle = new_value", "self._angle = -new_value"),
    ]
    code = "from hitmask.arcade import _compat as c; print(c.FIELD_NAMES[2:4], c.STAMPS_NAME)"
    assert "('_height', 'angle') None" in with_edited_arcade(edits, code)


def test_a_clear_error_if_nothing_says_how_a_texture_is_flipped():
    edits = [(r"\b_vertex_order\b", "_corners"), (r"\{hash\}\|\{vertex_order\}", "{hash}")]
    said = with_edited_arcade(edits, "import hitmask.arcade")
    assert f"ImportError: hitmask cannot tell how arcade {arcade.__version__} flips" in said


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
import arcade, hitmask.arcade
sprite, before = arcade.SpriteCircle(9, arcade.color.RED), set(sys.modules)
sprite.scale = -1
print(hitmask.arcade.check_for_collision(sprite, sprite), set(sys.modules) - before)
"""
    assert "True set()" in with_edited_arcade([], code)


def test_a_sprite_that_was_never_initialised():
    with pytest.raises(AttributeError, match="_position"):
        get_sprites_at_point((0, 0), [arcade.Sprite.__new__(arcade.Sprite)] * 40)
