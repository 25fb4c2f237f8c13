"""Reads the manual's code, and plays its games through their own loops."""

import re
from collections import defaultdict
from contextlib import contextmanager
from pathlib import Path
from types import SimpleNamespace

import pytest

ROOT = Path(__file__).parents[2]
TUTORIALS = "first-collision.md", "platformer.md", "top-down.md"
LOOP = "# The game loop\n"


def text_of(page):
    return (ROOT / "docs" / page).read_text("utf-8")


def blocks(page):
    return re.findall(r"```python\n(.*?)```", text_of(page), re.DOTALL)


def block(page, word):
    """The Python block of a page that holds that word."""
    (found,) = (code for code in blocks(page) if word in code)
    return found


def steps(page):
    """A tutorial's program after each of its blocks, put together as it tells the reader to."""
    (_, program), *rest = re.findall(r"```(python|diff)\n(.*?)```", text_of(page), re.DOTALL)
    yield program
    for kind, code in rest:
        old, new = LOOP, f"{code}\n{LOOP}"
        if kind == "diff":
            lines = code.splitlines(keepends=True)
            old, new = ("".join(line[1:] for line in lines if line[0] != sign) for sign in "+-")
        assert program.count(old) == 1, old
        program = program.replace(old, new)
        yield program


def finished(page):
    return [*steps(page)][-1]


@contextmanager
def window(next_frame, fps=60):
    """Stands in for the player and the clock. `next_frame` gives what is held, or None to quit.

    That is a list of keys, which may also have the mouse's place as a pair, and "click".
    """
    import pygame

    keys, mouse = defaultdict(bool), [(0, 0)]

    def events():
        if (held := next_frame()) is None:
            return [pygame.event.Event(pygame.QUIT)]
        keys.clear()
        keys.update(dict.fromkeys(held, True))
        mouse.extend(place for place in held if isinstance(place, tuple))
        return [pygame.event.Event(pygame.MOUSEBUTTONDOWN, button=1)] * keys["click"]

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(pygame.event, "get", events)
        patch.setattr(pygame.key, "get_pressed", lambda: keys)
        patch.setattr(pygame.mouse, "get_pos", lambda: mouse[-1])
        patch.setattr(pygame.time, "Clock", lambda: SimpleNamespace(tick=lambda _=0: 1000 / fps))
        patch.setattr(pygame.display, "flip", lambda: None)
        try:
            yield
        finally:
            pygame.display.quit()


def play(program, player, fps=60):
    """`player` is a generator of what is held in each frame, and sees the program's names."""
    game = SimpleNamespace(__name__="__main__")
    frames = player(game)
    with window(lambda: next(frames, None), fps):
        exec(program, vars(game))
    assert next(frames, None) is None, "the program ended by itself"
    return game
