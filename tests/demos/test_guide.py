"""The guide's level is played through its own loop."""

import random
import re
from collections import defaultdict
from pathlib import Path
from types import SimpleNamespace

import pygame
import pytest

from hitmask import tiled

ROOT = Path(__file__).parents[2]


@pytest.mark.filterwarnings("ignore:no fast renderer")
def test_the_level_can_be_played_to_its_last_coin(monkeypatch):
    names, rng, keys, frames = {"__name__": "guide"}, random.Random(1), defaultdict(bool), []
    page = (ROOT / "docs" / "guide.md").read_text("utf-8")
    exec(re.findall(r"```python\n(.*?)```", page, re.DOTALL)[-1], names)
    ground = tiled.load(ROOT / "examples" / "level" / "hills.tmx").terrain("Ground")

    def events():
        if frames:
            *coins, troll = frames[-1]
            assert not troll.overlaps(ground)
            assert 32 < troll.x < 928
            assert troll.y < 256
            if not coins or len(frames) == 6000:
                return [pygame.event.Event(pygame.QUIT)]
        way = pygame.K_RIGHT if len(frames) % 900 < 450 else pygame.K_LEFT
        keys.clear()
        keys.update({way: True, pygame.K_SPACE: rng.random() < 0.02})
        return []

    names["draw_all"] = lambda screen, actors, offset: frames.append(actors)
    monkeypatch.chdir(ROOT)
    monkeypatch.setattr(pygame.event, "get", events)
    monkeypatch.setattr(pygame.key, "get_pressed", lambda: keys)
    monkeypatch.setattr(pygame.display, "flip", lambda: None)
    monkeypatch.setattr(
        pygame.time, "Clock", lambda: SimpleNamespace(tick=lambda rate: 1000 / rate)
    )
    try:
        names["play"]("examples/level/hills.tmx")
    finally:
        pygame.display.quit()
    assert (len(frames[0]), len(frames[-1])) == (9, 1)
