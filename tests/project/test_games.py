"""The manual's games are put together as it says, and played through their own loops."""

import random
import re
import runpy
import shutil

import numpy as np
import pytest
from manual import ROOT, TUTORIALS, block, finished, play, steps, text_of

from hitmask import Batch, Mask

pygame = pytest.importorskip("pygame")

LEFT, RIGHT, JUMP = pygame.K_LEFT, pygame.K_RIGHT, pygame.K_SPACE
each_rate = pytest.mark.parametrize("fps", [30, 60, 240])


@pytest.fixture(autouse=True)
def _seeded():
    random.seed(1)


@pytest.mark.parametrize("page", TUTORIALS)
def test_every_step_is_on_the_screen_with_no_files(page, tmp_path, monkeypatch):
    def player(game):
        yield from [[(240, 135)]] * 30
        assert len(np.unique(pygame.surfarray.array2d(game.screen))) >= 3

    monkeypatch.chdir(tmp_path)
    for program in steps(page):
        play(program, player)


def test_the_first_program_is_red_only_while_the_stick_touches_the_ring():
    def player(game):
        for place, color in ((240, 135), "black"), ((170, 135), "darkred"), ((70, 200), "black"):
            for _ in range(360):
                yield [place]
                assert game.screen.get_at((479, 0)) == pygame.Color(color)

    assert len(next(steps("first-collision.md")).splitlines()) <= 25
    play(finished("first-collision.md"), player)


def with_hero(kind):
    """The platformer, changed as the recipes say."""
    program = finished("platformer.md").replace('"solid", "hero"', '"solid", "hero", "crates"')
    classes = block("recipes.md", "class Hero") + block("recipes.md", f"class {kind}(")
    return program.replace("hero = Hero(", f"{classes}hero = {kind}(")


@each_rate
@pytest.mark.parametrize("kind", [None, "Jumper", "Dropper", "Climber", "Pusher"])
def test_the_platformer_can_be_won(fps, kind):
    def player(game):
        hero = game.hero
        (ferry,) = (thing for thing in game.everything if isinstance(thing, game.Ferry))

        def until(is_done, *keys):
            for _ in range(10 * fps):
                if is_done():
                    return
                yield keys
                assert not any(map(hero.overlaps, game.solids))
            pytest.fail(f"stopped at {hero.position}")

        def run_to(x, *keys):
            yield from until(lambda: hero.x >= x, RIGHT, *keys)
            yield from until(lambda: hero.last_move.on_floor)

        for thing in game.everything:
            if isinstance(thing, game.Slime):
                thing.kill()
        for start, end in (385, 470), (500, 610):
            yield from run_to(start)
            yield from run_to(end, JUMP)
        yield from run_to(750)
        yield from until(lambda: ferry.x < 812)
        yield from run_to(820, JUMP)
        yield from until(lambda: ferry.x > 945)
        for start, end in (0, 1020), (1050, 1120), (1450, 1520):
            yield from run_to(start)
            yield from run_to(end, JUMP)
        assert game.words == "You win!"

    play(with_hero(kind) if kind else finished("platformer.md"), player, fps)


@each_rate
def test_slimes_patrol_and_bite_and_are_squashed(fps):
    def player(game):
        hero = game.hero
        slimes = [thing for thing in game.everything if isinstance(thing, game.Slime)]
        yield from [[]] * fps
        ways = []
        for _ in range(8 * fps):
            yield []
            assert all(slime.last_move.on_floor for slime in slimes)
            ways.append([slime.x - slime.home for slime in slimes])
        assert np.ptp(ways, axis=0) == pytest.approx([160, 160], abs=5)
        hero.position = slimes[0].x, slimes[0].y - 30
        yield from [[]] * (fps // 4)
        assert not slimes[0].alive()
        hero.position, hero.velocity = (slimes[1].home - 100, 300), (0, 0)
        yield from [[RIGHT]] * fps
        assert slimes[1].alive()
        assert hero.x < 250

    play(finished("platformer.md"), player, fps)


@each_rate
def test_bugs_come_round_the_rocks_and_bite(fps):
    def player(game):
        first = set(game.bugs)
        for _ in range(10 * fps):
            yield []
            assert not any(bug.body().overlaps(game.rock) for bug in game.bugs)
            if first.isdisjoint(game.bugs):
                break
        assert (game.wave, len(set(game.bugs) - first)) == (1, 5)

    play(finished("top-down.md"), player, fps)


@each_rate
def test_shots_clear_waves_and_dig(fps):
    def player(game):
        hero, stone = game.hero, game.rock.mask.count
        for frame in range(12 * fps):
            nearest = min(game.bugs, key=hero.distance)
            yield [nearest.position, *["click"] * (frame % (fps // 10) == 0)]
            if game.wave == 2:
                break
        assert (game.wave, len(game.bugs)) == (2, 10)
        assert game.rock.mask.count < stone

    play(finished("top-down.md"), player, fps)


@pytest.mark.parametrize("fps", [30, 240])
def test_the_hero_of_the_cave_stays_out_of_the_rock_and_in_the_window(fps):
    def player(game):
        for _ in range(60):
            keys = random.sample([pygame.K_w, pygame.K_a, pygame.K_s, pygame.K_d], 2)
            for _ in range(30):
                yield [*keys, (random.randrange(640), random.randrange(400))]
                assert not game.hero.body().overlaps(game.rock)
                assert game.screen.get_rect().collidepoint(game.hero.position)

    play(next(steps("top-down.md")), player, fps)


@each_rate
def test_the_game_of_the_readme_ends_with_its_last_coin(fps):
    def player(game):
        for _ in range(20 * fps):
            coin = min(game.coins, key=lambda coin: coin.x)
            is_in_the_gap = game.hero.x > coin.x - 5
            yield [pygame.K_DOWN if is_in_the_gap else RIGHT] + [pygame.K_UP] * (
                game.hero.y > 172 and not is_in_the_gap
            )
            if not game.coins:
                return
            assert not game.world.overlapping(game.hero)

    assert not play(block("../README.md", "set_mode"), player, fps).coins


def test_the_level_from_tiled_can_be_played_to_its_last_coin(monkeypatch):
    def player(game):
        ground = game.level.terrain("Ground")
        assert len(game.coins) == 8
        for frame in range(6000):
            yield [RIGHT if frame % 900 < 450 else LEFT, *[JUMP] * (random.random() < 0.02)]
            assert not game.troll.overlaps(ground)
            assert 32 < game.troll.x < 928
            if not game.coins:
                return

    monkeypatch.chdir(ROOT)
    assert not play(block("tiled.md", "set_mode"), player).coins


def test_the_horde_stays_out_of_the_rocks_and_the_swords_strike_it(monkeypatch):
    def player(game):
        for _ in range(250):
            yield [(640, 360)]
            assert not game.horde.overlapping(game.rocks).size
            struck.append(game.hits.hit.sum())

    struck = []
    program = block("crowds.md", "set_mode").replace("3000, 1000", "600, 200")
    monkeypatch.chdir(ROOT)
    play(program.replace("default_rng()", "default_rng(1)"), player, fps=15)
    assert struck[0] == 0 < sum(struck)


def test_a_patient_crowd_is_not_crushed():
    names = {"np": np}
    exec(block("crowds.md", "def steps_of_a_patient_crowd"), names)
    positions = np.random.default_rng(1).uniform(-200, 200, (600, 2))
    for _ in range(250):
        horde = Batch(Mask.circle(12), positions, pivot="center")
        steps = -2 * positions / np.hypot(*positions.T).clip(1)[:, None]
        positions = positions + names["steps_of_a_patient_crowd"](horde, steps)
    assert len(positions) < len(horde.pairs()) < 4 * len(positions)


def test_a_shipped_game_finds_its_art_from_any_folder(tmp_path):
    shutil.copytree(ROOT / "examples" / "level", tmp_path / "art")
    shutil.copy(ROOT / "examples" / "troll.png", tmp_path / "art")
    (tmp_path / "game.py").write_text(re.search("```py\n([^`]*)", text_of("shipping.md"))[1])
    assert runpy.run_path(str(tmp_path / "game.py"))["level"].terrain().count


def test_the_loop_for_a_browser_runs_on_a_desktop_too():
    def player(game):
        for _ in range(3):
            yield []
            sizes.append(game.screen.get_size())

    sizes = []
    play(block("shipping.md", "async"), player)
    assert sizes == [(640, 360)] * 3
