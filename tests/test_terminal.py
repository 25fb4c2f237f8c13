import signal
import textwrap

import pytest
from pseudo_terminal import Session

from hitmask import Error
from hitmask.terminal import Screen

PRELUDE = """
import pytest
from hitmask import Mask, Sprite
from hitmask.terminal import Screen
from hitmask.text import TextSprite
with Screen() as screen:
"""
ECHO = """
key = "ready"
while key != "q":
    screen.clear()
    screen.write(key)
    screen.show()
    key = screen.wait_key()
    assert key != "!"
"""


def session(body, **options):
    prelude = PRELUDE if "pytest" in body else PRELUDE.replace("import pytest", "")
    return Session("-c", prelude + textwrap.indent(textwrap.dedent(body), "    "), **options)


def shown(body, **options):
    with session(textwrap.dedent(body) + "\nscreen.show()", size=(8, 4), **options) as run:
        assert run.finish() == 0, run.output
        return run.rows


def test_sprites_are_clipped_and_leave_what_is_behind_their_spaces():
    rows = shown("""
        screen.write("..........\\n" * 9, (-1, -1))
        for x, y in (-1, -1), (2.5, 0.5), (6, 2), (10**9, 0):
            screen.draw(TextSprite(x, y, 3, 3, ["a b", " c ", "d e"]))
    """)
    assert rows == {0: "c.......", 1: ".e.a.b..", 2: "....c.a.", 3: "...d.e.c"}


def test_a_posed_sprite_is_drawn_where_it_collides():
    rows = shown("""
        word = TextSprite(0, 0, 3, 1, "ab ")
        word.flip_x = True
        screen.draw(word)
        word.flip_x, word.angle, word.position = False, -90, (5, 1)
        screen.draw(word)
        screen.draw(Sprite(Mask.rect(2, 1), (0, 3)))
    """)
    assert rows == {0: " ba", 1: "    a", 2: "    b", 3: "##"}


def test_text_stays_text_and_keeps_to_its_columns():
    rows = shown(r"""
        screen.write("\x1b[2J\x9b\a\u202e")
        screen.draw(TextSprite(0, 1, 4, 1, "\x1b\n\u732b\u0301"))
        screen.write("\u732b\u732b\u732b\u732b", (1, 2))
        screen.write("x", (2, 2))
        screen.write("y", (5, 2))
        screen.write("e\u0301q\u0301", (6, 3))
    """)
    assert rows == {0: "?[2J???", 1: "????", 2: "  x\u732by", 3: "      \xe9q\u0301"}


def test_an_ascii_terminal_gets_question_marks():
    assert shown(r'screen.write("caf\xe9\u732b!")', PYTHONIOENCODING="ascii") == {0: "caf??!"}


@pytest.mark.parametrize(("no_color", "colored"), [("", True), ("1", False)])
def test_color(no_color, colored):
    with session(
        'screen.write("hi", (1, 1), color="red"); screen.show()', NO_COLOR=no_color
    ) as run:
        assert run.finish() == 0
        assert (run.rows, b"\x1b[31mhi" in run.output) == ({1: " hi"}, colored)


def test_keys_and_resizing():
    with session(ECHO) as run:
        for keys, name in ("", "ready"), ("8", "8"), ("\x1b[A", "up"), ("\n", "enter"):
            run.press(keys)
            run.until(lambda name=name: run.rows == {0: name})
        run.resize(40, 10)
        run.until(lambda: run.rows == {0: "resize"})
        run.press("q")
        assert run.finish() == 0
        assert run.restored


@pytest.mark.parametrize("ending", ["error", "SIGINT", "SIGTERM", "SIGHUP", "SIGQUIT"])
def test_the_terminal_is_restored_on_any_exit(ending):
    with session(ECHO) as run:
        run.until(lambda: run.rows)
        assert not run.restored
        if ending == "error":
            run.press("!")
        else:
            run.process.send_signal(getattr(signal, ending))
        assert run.finish() != 0
        assert run.restored


def test_bad_arguments_and_timeouts():
    rows = shown("""
        assert screen.wait_key(timeout=0) is screen.wait_key(timeout=0.01) is None
        assert screen.wait_key(timeout=-(10**400)) is None
        with pytest.raises(ValueError, match="color"):
            screen.write("x", color="clear")
        with pytest.raises(TypeError, match="text"):
            screen.write(3)
        with pytest.raises(TypeError, match="sprite"):
            screen.draw("x")
        with pytest.raises(ValueError, match="NaN"):
            screen.wait_key(timeout=float("nan"))
        with pytest.raises(RuntimeError, match="already open"), screen:
            pass
    """)
    assert rows == {}


def test_a_screen_needs_a_terminal_and_a_with_block(capsys):
    with pytest.raises(Error, match="terminal"), Screen():
        pass
    with pytest.raises(RuntimeError, match="with Screen"):
        Screen().show()
