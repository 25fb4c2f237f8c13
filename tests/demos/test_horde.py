import numpy as np
import pygame
import pytest

from hitmask import Batch, Mask, Sprite
from hitmask.demos import horde
from hitmask.demos._kit import Keys
from hitmask.demos.horde import FIELD, HEALTH, Horde

HOLD_FIRE = Keys({"space"})
ROCK = 835, 265  # the middle of one


def with_foes(monkeypatch, *places):
    monkeypatch.setattr(horde, "FOES", len(places))
    demo = Horde()
    demo.foes[:], demo.pace[:] = places, 0.7
    return demo


def shoot(demo, start, flight):
    demo.fire(1)
    demo.shots[-1], demo.flights[-1] = start, flight
    demo.step(HOLD_FIRE)


def test_it_plays_with_20000_sprites_and_no_foe_in_rock():
    demo = Horde()
    demo.foes += (FIELD.center - demo.foes) / 3  # as if they had walked for a while
    demo.foes[Batch(Mask.rect(16, 16), demo.foes, pivot="center").overlapping(demo.rocks)] = -20
    most = 0
    for _ in range(150):
        demo.step()
        most = max(most, len(demo.foes) + len(demo.shots))
        assert not len(demo.foe_batch().overlapping(demo.rocks))
    assert 19_000 < most <= 20_000
    assert demo.slain > 100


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


def test_foes_face_the_hero_and_move_their_legs(monkeypatch):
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


def test_a_foe_slides_round_a_rock(monkeypatch):
    demo = with_foes(monkeypatch, (880, 225))
    assert demo.rocks.raycast(demo.foes[0], demo.hero.position)
    while not demo.bites:
        demo.step(HOLD_FIRE)
        assert not len(demo.foe_batch().overlapping(demo.rocks))
        assert demo.frame < 900


def test_a_rock_shields_a_foe_until_it_is_carved(monkeypatch):
    demo = with_foes(monkeypatch, np.add(ROCK, (60, 0)))
    shoot(demo, np.subtract(ROCK, (60, 0)), (200, 0))
    assert (demo.health[0], len(demo.shots)) == (HEALTH, 0)
    demo.rocks.carve(Sprite(Mask.circle(80), ROCK, pivot="center"))
    shoot(demo, np.subtract(ROCK, (60, 0)), (200, 0))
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
