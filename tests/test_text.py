import copy
import io
import math
import pickle
import random
import subprocess
import sys

import pytest

from hitmask import LimitError, Mask, Sprite
from hitmask.text import TextSprite, pixel_level_collision


def opaque_points(sprite):
    left, top = (int(math.copysign(math.floor(abs(v) + 0.5), v)) for v in sprite.position)
    return {
        (left + index % sprite.width, top + index // sprite.width)
        for index, character in enumerate(sprite.bitmap)
        if character != " "
    }


def test_a_collision_is_a_point_opaque_in_both():
    chance = random.Random(1)

    def any_sprite():
        width, height = chance.randint(0, 5), chance.randint(0, 5)
        bitmap = "".join(chance.choices("    .y\n\t\0\xa0\u732b", k=width * height))
        x, y = chance.randint(-12, 12) / 4, chance.randint(-12, 12) / 4
        return TextSprite(x, y, width, height, bitmap)

    for _ in range(2000):
        a, b = any_sprite(), any_sprite()
        assert pixel_level_collision(a, b) is bool(opaque_points(a) & opaque_points(b))


@pytest.mark.parametrize(("x", "column"), [(2.5, 3), (-0.5, -1), (0.49999999999999994, 0)])
def test_positions_round_as_in_c(x, column):
    assert TextSprite(x, 0, 1, 1, "x").bounds.x == column


def test_lines_are_the_same_as_a_flat_string():
    lines, flat = TextSprite(0, 0, 2, 2, ["a ", " b"]), TextSprite(0, 0, 2, 2, "a  b")
    assert (lines.mask, lines.bitmap, lines.width, lines.height) == (flat.mask, "a  b", 2, 2)
    assert isinstance(lines, Sprite)


@pytest.mark.parametrize(
    ("text", "width", "blank", "expected"),
    [
        ("#.\n.#\n", 3, ".\n", "#...#."),
        ("\n##\n", 2, " \n", ".##."),
        ("\0\n\1\0", 2, "\0", ".##."),  # tile numbers, of which one is 10
        ("###\n", 2, " ", "####"),
    ],
)
def test_a_line_break_can_be_a_pixel_of_a_flat_string(text, width, blank, expected):
    flat = Mask.from_text(expected, width=width, blank=".")
    assert Mask.from_text(text, width=width, blank=blank) == flat


def test_a_long_line_is_named():
    with pytest.raises(ValueError, match="line 2 has 4 characters, not 3"):
        Mask.from_text("###\n####", width=3)


HILL = ["  /\\  ", " /##\\ ", "/####\\"]
TRIMMED = "".join(f"{line.rstrip()}\n" for line in HILL)  # by chance, 6 * 3 characters


@pytest.mark.parametrize("form", [str, str.splitlines, lambda text: io.StringIO(text, newline="")])
@pytest.mark.parametrize(
    "text",
    [
        "\n".join(HILL),
        TRIMMED,
        TRIMMED + "\n\n",
        TRIMMED + "    ",
        "\ufeff" + TRIMMED.replace("\n", "\r\n"),
        TRIMMED.encode("utf-8-sig").decode("cp1252"),
    ],
)
def test_art_reads_the_same_after_an_editor_has_saved_it(text, form):
    clean = Mask.from_text("".join(HILL), width=6)
    assert Mask.from_text(form(text)) == Mask.from_text(form(text), width=6) == clean
    sprite = TextSprite(0, 0, 6, 3, form(text))
    assert (sprite.mask, sprite.bitmap) == (clean, "".join(HILL))


def test_blank_rows_that_are_meant_are_kept():
    assert Mask.from_text("#\n\n##\n  ").to_text() == "# \n  \n##\n  "
    assert TextSprite(0, 0, 2, 3, "\n#\n\n").bitmap == "  #   "
    assert TextSprite(0, 0, 2, 1, "\n#\n").bitmap == "# "


@pytest.mark.parametrize(
    ("text", "options", "cause"),
    [
        ("##\n#", {"blank": "."}, "line 2 has 1 characters, not 2"),
        (["#", "###"], {"width": 2}, "line 2 has 3 characters, not 2"),
        ("#####", {"width": 2}, "do not fill rows of 2"),
    ],
)
def test_text_that_no_trimming_explains(text, options, cause):
    with pytest.raises(ValueError, match=cause):
        Mask.from_text(text, **options)


def test_a_new_bitmap_collides_at_once():
    sprite, dot = TextSprite(0, 0, 2, 1, "a "), TextSprite(1, 0, 1, 1, ".")
    sprite.bitmap = " a"
    with pytest.raises(ValueError, match="needs 2"):
        sprite.bitmap = "a"
    assert sprite.bitmap == " a"
    assert pixel_level_collision(sprite, dot)


@pytest.mark.parametrize("clone", [copy.copy, lambda x: pickle.loads(pickle.dumps(x))])
def test_copies(clone):
    twin = clone(TextSprite(1.5, 0, 2, 1, "a ", data="hero"))
    assert (type(twin), twin.bitmap, twin.data) == (TextSprite, "a ", "hero")
    assert twin.bounds == (2, 0, 1, 1)


@pytest.mark.parametrize(
    ("arguments", "kind", "cause"),
    [
        ((0, 0, 2, 2, "abc"), ValueError, "3 characters, but a 2x2 sprite needs 4"),
        ((0, 0, 2, 2, "ab\ncde"), ValueError, r"bitmap\[1\] has 3"),
        ((0, 0, 2, 2, ["ab", "cd", "", "e"]), ValueError, "4 lines"),
        ((0, 0, 2, 2, ["abc", "d"]), ValueError, r"bitmap\[0\] has 3"),
        ((0, 0, 2, 2, ["ab"]), ValueError, "height is 2"),
        ((0, 0, 1, 1, b"a"), TypeError, "bitmap"),
        ((0, 0, 1, 1, None), TypeError, "bitmap"),
        ((0, 0, -1, -1, "a"), ValueError, "negative"),
        ((0, 0, 1.5, 1, "a"), ValueError, "width must be whole"),
        ((0, 0, 70_000, 1, "a"), LimitError, "65,536"),
        ((math.nan, 0, 1, 1, "a"), ValueError, "(?i)nan|finite"),
    ],
)
def test_bad_sprites(arguments, kind, cause):
    with pytest.raises(kind, match=cause):
        TextSprite(*arguments)


def test_only_sprites_can_be_tested():
    with pytest.raises(TypeError, match="b must be"):
        pixel_level_collision(TextSprite(0, 0, 1, 1, "a"), "a")


def test_nothing_that_draws_is_imported():
    code = "import sys, hitmask.text as t; t.TextSprite(0, 0, 1, 1, 'a'); print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    assert not {"blessed", "curses", "PIL", "pygame", "hitmask.terminal"}.intersection(loaded)
