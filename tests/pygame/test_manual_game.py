"""The game that opens docs/pygame.md is played through its own loop."""

import random
import re
from collections import defaultdict
from pathlib import Path
from types import SimpleNamespace

import pytest

pygame = pytest.importorskip("pygame")

ROOT = Path(__file__).parents[2]
KEYS = pygame.K_LEFT, pygame.K_RIGHT, pygame.K_UP, pygame.K_DOWN


@pytest.mark.parametrize("fps", [30, 240])
def test_the_troll_stays_out_of_the_rocks_and_gets_coins(monkeypatch, fps):
    names, rng, keys, coins = {"__name__": "manual"}, random.Random(1), defaultdict(bool), []
    page = (ROOT / "docs" / "pygame.md").read_text("utf-8")
    exec(re.search(r"```python\n(.*?)```", page, re.DOTALL)[1], names)

    def look(screen, actors):
        *others, troll, _ = actors
        assert not troll.world.overlapping(troll)
        assert screen.get_rect().contains(troll.box)
        coins.append(len(others) - 3)
        if len(coins) % (fps // 2) == 1:
            keys.update({key: rng.random() < 0.4 + 0.3 * (key == KEYS[1]) for key in KEYS})

    names["draw_all"] = look
    quit_at_last = [pygame.event.Event(pygame.QUIT)]
    monkeypatch.chdir(ROOT)
    monkeypatch.setattr(pygame.event, "get", lambda: quit_at_last * (len(coins) == 1500))
    monkeypatch.setattr(pygame.key, "get_pressed", lambda: keys)
    monkeypatch.setattr(pygame.display, "flip", lambda: None)
    monkeypatch.setattr(pygame.time, "Clock", lambda: SimpleNamespace(tick=lambda _: 1000 / fps))
    try:
        names["main"]()
    finally:
        pygame.display.quit()
    assert coins[0] == 6 > coins[-1]
