"""Playing a demo in a window."""

import os
import sys
import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import pygame

from hitmask.demos._kit.demo import Demo, Keys
from hitmask.demos._kit.sound import Speaker

NO_DISPLAY = "there is no display for a window; add --record OUT.gif to watch the demo play itself"
_LONGEST_FRAME = 0.05  # seconds: the game must not leap ahead after a stall
# By scancode, so that they keep their places on any keyboard layout.
_ALSO_ARROWS = {
    pygame.KSCAN_W: "up",
    pygame.KSCAN_A: "left",
    pygame.KSCAN_S: "down",
    pygame.KSCAN_D: "right",
}


def play(demo: Demo, title: str) -> None:
    """Run until the player quits."""
    try:
        with _quiet_drivers():
            screen, speaker = _open(demo.size, title), Speaker()
        clock = pygame.Clock()
        for keys in _keys_of_each_frame():
            demo.step(keys)
            for sound in demo.sounds:
                speaker.play(sound)
            demo.render(screen)
            pygame.display.flip()
            seconds = clock.tick(demo.fps) / 1000  # A faster display must not make a faster game.
            if demo.timed:
                demo.dt = min(seconds, _LONGEST_FRAME)
    finally:
        pygame.quit()


def _open(size: tuple[int, int], title: str) -> pygame.Surface:
    try:
        pygame.display.init()
    except pygame.error:
        raise SystemExit(NO_DISPLAY) from None
    # With no display, SDL falls back on a window that nobody can see or close.
    driver = pygame.display.get_driver()
    if driver in ("offscreen", "dummy") and driver != os.environ.get("SDL_VIDEODRIVER"):
        raise SystemExit(NO_DISPLAY)
    pygame.display.set_caption(title)
    flags = pygame.SCALED | pygame.RESIZABLE
    try:
        return pygame.display.set_mode(size, flags, vsync=1)
    except pygame.error:  # Not every driver can wait for the display.
        return pygame.display.set_mode(size, flags)


def _keys_of_each_frame() -> Iterator[Keys]:
    down: dict[int, str] = {}
    while True:
        pressed = set()
        for event in pygame.event.get():
            if event.type == pygame.KEYDOWN:
                name = _ALSO_ARROWS.get(event.scancode) or pygame.key.name(event.key)
                down[event.scancode] = name
                pressed.add(name)
            elif event.type == pygame.KEYUP:
                down.pop(event.scancode, None)
            elif event.type == pygame.QUIT:
                return
        if "escape" in pressed:
            return
        # A tap that is over within one frame still counts as held for that frame.
        yield Keys({*down.values(), *pressed}, pressed)


@contextmanager
def _quiet_drivers() -> Iterator[None]:
    """Hide the complaints that each missing driver prints while SDL looks for one that works."""
    if sys.stderr is None:  # a program without a console
        yield
        return
    with Path(os.devnull).open("wb") as nowhere, warnings.catch_warnings(action="ignore"):
        stderr = os.dup(2)
        os.dup2(nowhere.fileno(), 2)
        try:
            yield
        finally:
            os.dup2(stderr, 2)
            os.close(stderr)
