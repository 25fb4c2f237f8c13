import numpy as np
import pygame
import pytest

from hitmask import Batch, Mask
from hitmask.demos import horde
from hitmask.demos._kit import Keys, picture
from hitmask.demos.horde import BODY, FIELD, GOLD, HEALTH, Horde

HOLD_FIRE = Keys({"space"})
BLAST, SWITCH = Keys({"space"}, {"x"}), Keys({"space"}, {"tab"})
WALL = 1000, 360  # in the middle of the one that the hero faces at the start
BEHIND_WALL = 1060, 360


def with_foes(monkeypatch, *places):
    monkeypatch.setattr(horde, "FOES", len(places))
    demo = Horde()
    demo.foes[:], demo.pace[:] = places, 0.7
    return demo


def shoot(demo, start, flight):
    demo.fire(1)
    demo.shots[-1], demo.flights[-1] = start, flight
    demo.step(HOLD_FIRE)


def in_rock(demo):
    return Batch(BODY, demo.foes, pivot="center").overlapping(demo.rocks)


def trail(demo):
    """The positions of the first foe, until it bites."""
    places = []
    while not demo.bites:
        places.append(demo.foes[0].copy())
        demo.step(HOLD_FIRE)
        assert not len(in_rock(demo))
        assert demo.frame < 1500
    return np.array(places)


def colors(surface):
    return pygame.surfarray.array3d(surface).swapaxes(0, 1)


def test_it_plays_with_20000_sprites_and_no_foe_in_rock():
    demo = Horde()
    demo.foes += (FIELD.center - demo.foes) / 3  # as if they had walked for a while
    demo.foes[Batch(Mask.rect(16, 16), demo.foes, pivot="center").overlapping(demo.rocks)] = -20
    most = 0
    for _ in range(150):
        demo.step()
        most = max(most, len(demo.foes) + len(demo.shots))
        assert not len(in_rock(demo))
    assert 19_000 < most <= 20_000
    assert demo.slain > 20


def test_foes_on_the_hero_bite_once_and_start_again(monkeypatch):
    demo = with_foes(monkeypatch, *[FIELD.center] * 20)
    for _ in range(5):
        demo.step(HOLD_FIRE)
    assert (demo.bites, demo.slain) == (20, 0)


def test_a_heap_of_foes_parts(monkeypatch):
    demo = with_foes(monkeypatch, *[FIELD.center] * 300)
    for _ in range(100):
        demo.chase()
    distances = np.hypot(*(demo.foes - FIELD.center).T)
    assert 20 < np.median(distances) < distances.max() < 150


def test_foes_face_their_way_and_move_their_legs(monkeypatch):
    demo, looks = with_foes(monkeypatch, (560, 360), (720, 360)), set()
    demo.kind[:], demo.strides[:] = 0, 0
    for _ in range(24):
        demo.step(HOLD_FIRE)
        screen = pygame.Surface(demo.size, pygame.SRCALPHA)
        demo.foe_art.draw(screen, demo.foe_batch())
        halves = screen.subsurface(540, 340, 100, 40), screen.subsurface(640, 340, 100, 40)
        left, right = (
            pygame.surfarray.array3d(h.subsurface(h.get_bounding_rect())) for h in halves
        )
        assert np.array_equal(left, right[::-1])
        looks.add(left.tobytes())
    assert demo.facing_left.tolist() == [False, True]
    assert len(looks) == horde.STEPS


@pytest.mark.parametrize("start", [BEHIND_WALL, (640, 130), (640, 590), (-200, 360)])
def test_a_foe_behind_a_wall_finds_its_way_round(monkeypatch, start):
    demo = with_foes(monkeypatch, start)
    assert demo.rocks.raycast(start, demo.hero.position)
    assert abs(trail(demo)[-1] - demo.hero.position).max() < 20


def test_a_whole_crowd_gets_out_of_a_horseshoe(monkeypatch):
    demo = with_foes(
        monkeypatch, *np.random.default_rng(0).uniform((590, 60), (690, 130), (150, 2))
    )
    arrived = np.zeros(150, bool)
    for _ in range(1000):
        demo.chase()
        arrived |= np.hypot(*(demo.foes - demo.hero.position).T) < 100
    assert arrived.all()


def test_a_foe_takes_a_blasted_hole(monkeypatch):
    whole, breached = with_foes(monkeypatch, BEHIND_WALL), with_foes(monkeypatch, BEHIND_WALL)
    breached.step(BLAST)
    assert breached.sounds == [horde.BOOM]
    assert abs(trail(whole)[:, 1] - WALL[1]).max() > 150
    assert abs(trail(breached)[:, 1] - WALL[1]).max() < 30


def test_the_picture_and_the_rocks_agree_after_a_blast(monkeypatch):
    demo = with_foes(monkeypatch, (0, 0))
    before, rock_before = colors(demo.ground), demo.rocks.region(FIELD).to_array()
    demo.step(BLAST)
    rock, repainted = demo.rocks.region(FIELD).to_array(), (colors(demo.ground) != before).any(2)
    assert (rock_before & ~rock).sum() > 1000
    assert np.array_equal(rock, rock_before & ~repainted)
    assert np.array_equal(colors(Horde().ground), before)  # The shared art is whole.


def test_the_sight_marks_the_rock_ahead_and_with_none_there_is_no_blast(monkeypatch):
    demo = with_foes(monkeypatch, (0, 0))
    demo.step(Keys({"space", "up"}))
    demo.step(HOLD_FIRE)
    assert demo.target == pytest.approx((640, 195), abs=10)
    sight = demo.render().subsurface(picture("sight").get_rect(center=demo.target))
    assert (colors(sight) == pygame.Color(GOLD)[:3]).all(2).sum() > 100
    demo.step(BLAST)
    demo.step(BLAST)
    assert (demo.target, demo.sounds) == (None, [])


def test_tab_shows_the_free_space_and_a_route_which_follow_a_blast(monkeypatch):
    def is_lit_where_free():
        lit = (colors(demo.chart) != colors(demo.ground)).any(2)
        return np.array_equal(lit, demo.guide.free.to_array())

    demo = with_foes(monkeypatch, (0, 0), BEHIND_WALL)
    demo.pace[:] = 0
    plain = colors(demo.render())
    demo.step(SWITCH)
    assert is_lit_where_free()
    assert demo.render().get_at((640, 300)) == demo.chart.get_at((640, 300))
    route = demo.guide.route(BEHIND_WALL, demo.hero.position)
    assert len(route) > 2
    assert all(demo.render().get_at(corner) == pygame.Color(GOLD) for corner in route[1:-1])

    demo.step(BLAST)
    assert is_lit_where_free()
    assert demo.render().get_at((800, 360)) == pygame.Color(GOLD)
    demo.step(SWITCH)
    assert np.array_equal(colors(demo.render())[40:680, 660:860], plain[40:680, 660:860])


def test_autoplay_blasts_and_shows_the_overlay(monkeypatch):
    demo = with_foes(monkeypatch, (0, 0))
    demo.frame = 720
    for _ in range(90):
        demo.step()
    assert demo.chart
    assert demo.flash


def test_a_wall_shields_a_foe_until_it_is_blasted(monkeypatch):
    demo = with_foes(monkeypatch, BEHIND_WALL)
    shoot(demo, np.subtract(WALL, (60, 0)), (200, 0))
    assert (demo.health[0], len(demo.shots)) == (HEALTH, 0)
    demo.step(BLAST)
    shoot(demo, np.subtract(WALL, (60, 0)), (200, 0))
    assert (demo.health[0], len(demo.shots)) == (HEALTH - 1, 0)


def test_a_shot_wounds_only_the_first_foe_which_comes_back_when_slain(monkeypatch):
    demo = with_foes(monkeypatch, (760, 360), (730, 360))
    for _ in range(HEALTH):
        assert demo.slain == 0
        shoot(demo, FIELD.center, (200, 0))
    assert (demo.slain, demo.health.tolist()) == (1, [HEALTH, HEALTH])
    assert [FIELD.collidepoint(foe) for foe in demo.foes.tolist()] == [True, False]


@pytest.mark.parametrize("keys", [{"left"}, {"down"}, {"up", "right"}])
def test_the_hero_keeps_out_of_rock_and_on_the_screen(monkeypatch, keys):
    demo = with_foes(monkeypatch, (0, 0))
    for _ in range(500):
        demo.step(Keys({"space", *keys}))
        assert FIELD.contains(demo.hero.rect)
        assert not demo.rocks.contains(demo.hero.position)
    assert demo.hero.position != FIELD.center
    assert demo.hero.flip_x == ("left" in keys)
