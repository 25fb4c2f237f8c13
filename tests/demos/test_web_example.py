"""The game of examples/web, with no browser."""

import asyncio
import re
import runpy
import tomllib
from pathlib import Path

import pygame

ROOT = Path(__file__).parents[2]
WEB = ROOT / "examples" / "web"


def test_the_troll_walks_to_a_coin_digs_and_jumps():
    game = runpy.run_path(str(WEB / "game.py"))["Game"]()
    troll, full = game.troll, game.ground.count

    def play(frames, steer=0, jump=False, dig=False):
        for _ in range(frames):
            game.update(1 / 60, steer, jump, dig)
            assert not troll.overlaps(game.ground)

    play(90, steer=1)
    assert (game.score, game.ground.count) == (1, full)
    play(60, dig=True)
    assert game.ground.count < full
    assert troll.bounds.bottom == 360
    play(25, jump=True)
    assert troll.bounds.top < 210  # as high as a coin can be


def test_the_loop_draws_and_lets_the_browser_run(monkeypatch):
    async def close_the_window(seconds):
        pygame.event.post(pygame.event.Event(pygame.QUIT))

    monkeypatch.setattr(asyncio, "sleep", close_the_window)
    main = runpy.run_path(str(WEB / "game.py"))["main"]
    try:
        assert list(main().__await__()) == []
        assert pygame.display.get_surface().get_at((0, 359)) == pygame.Color("#6b4f3a")
    finally:
        pygame.quit()


def test_the_page_names_its_files_and_the_wheel_of_this_release():
    page = (WEB / "index.html").read_text("utf-8")
    files = re.findall(r'"(.+?)"', re.search(r"const FILES = .*", page)[0])
    assert all((WEB / name).is_file() for name in files)
    version = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]["version"]
    assert f'"hitmask-{version}-cp' in page
