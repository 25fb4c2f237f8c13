"""The games that open the pages on pygame, crowds and routes are played through their own loops."""

import random
import re
from collections import defaultdict
from pathlib import Path
from types import SimpleNamespace

import numpy as np
import pytest

from hitmask import Batch, Mask

pygame = pytest.importorskip("pygame")

ROOT = Path(__file__).parents[2]
KEYS = pygame.K_LEFT, pygame.K_RIGHT, pygame.K_UP, pygame.K_DOWN


def read(page):
    """The names that the first Python block of a page defines."""
    names, text = {"__name__": "manual"}, (ROOT / "docs" / page).read_text("utf-8")
    exec(re.search(r"```python\n(.*?)```", text, re.DOTALL)[1], names)
    return names


def play(monkeypatch, names, fps, is_over):
    monkeypatch.chdir(ROOT)
    monkeypatch.setattr(pygame.event, "get", lambda: [pygame.event.Event(pygame.QUIT)] * is_over())
    monkeypatch.setattr(pygame.display, "flip", lambda: None)
    monkeypatch.setattr(pygame.time, "Clock", lambda: SimpleNamespace(tick=lambda _: 1000 / fps))
    try:
        names["main"]()
    finally:
        pygame.display.quit()


@pytest.mark.parametrize("fps", [30, 240])
def test_the_troll_stays_out_of_the_rocks_and_gets_coins(monkeypatch, fps):
    names, rng, keys, coins = read("pygame.md"), random.Random(1), defaultdict(bool), []

    def look(screen, actors):
        *others, troll, _ = actors
        assert not troll.world.overlapping(troll)
        assert screen.get_rect().contains(troll.box)
        coins.append(len(others) - 3)
        if len(coins) % (fps // 2) == 1:
            keys.update({key: rng.random() < 0.4 + 0.3 * (key == KEYS[1]) for key in KEYS})

    names["draw_all"] = look
    monkeypatch.setattr(pygame.key, "get_pressed", lambda: keys)
    play(monkeypatch, names, fps, lambda: len(coins) == 1500)
    assert coins[0] == 6 > coins[-1]


def test_the_horde_stays_out_of_the_rocks_and_the_swords_strike_it(monkeypatch):
    names, drawn, struck = read("worlds.md"), [], []

    class Watched(names["Pictures"]):
        def draw(self, _, batch):
            drawn.append(batch)
            if len(drawn) == 3:
                rocks, horde, volley = drawn
                assert not horde.overlapping(rocks).size
                struck.append(len(volley.pairs(horde)))
                drawn.clear()

    names.update(Pictures=Watched, FOES=600, SHOTS=200, rng=np.random.default_rng(1))
    monkeypatch.setattr(pygame.mouse, "get_pos", lambda: (640, 360))
    play(monkeypatch, names, 15, lambda: len(struck) == 250)
    assert struck[0] == 0 < sum(struck)


def test_a_patient_crowd_is_not_crushed():
    names, page = {"np": np}, (ROOT / "docs" / "worlds.md").read_text("utf-8")
    exec(re.search(r"def steps_of_a_patient_crowd[^`]*", page)[0], names)
    positions = np.random.default_rng(1).uniform(-200, 200, (600, 2))
    for _ in range(250):
        horde = Batch(Mask.circle(12), positions, pivot="center")
        steps = -2 * positions / np.hypot(*positions.T).clip(1)[:, None]
        positions = positions + names["steps_of_a_patient_crowd"](horde, steps)
    assert len(positions) < len(horde.pairs()) < 4 * len(positions)


@pytest.mark.parametrize("fps", [30, 144])
@pytest.mark.parametrize("digs", [False, True])
def test_the_trolls_go_round_the_wall_or_through_a_hole(monkeypatch, fps, digs):
    names, crossings, frames = read("routes.md"), [], []

    def look(_, trolls):
        frames.append(min(troll.x for troll in trolls))
        crossings.extend(troll.y for troll in trolls if 470 < troll.x < 490)

    def mouse():
        return (430 + 5 * len(frames), 100 + len(frames) % 2 * 20) if is_digging() else (800, 100)

    def is_digging():
        return digs and len(frames) < 21

    names.update(draw_all=look, to_pygame_mask=lambda _: pygame.Mask((1, 1)))
    monkeypatch.setattr(pygame.mouse, "get_pos", mouse)
    monkeypatch.setattr(pygame.mouse, "get_pressed", lambda: (is_digging(), False, False))
    play(monkeypatch, names, fps, lambda: frames[-1:] > [600] or len(frames) > 30 * fps)
    assert frames[-1] > 600
    assert (min(crossings) < 420) == digs
