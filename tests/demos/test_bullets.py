import numpy as np
import pygame
import pytest

from hitmask import Sprite
from hitmask.demos._kit import Keys
from hitmask.demos.bullets import CENTER, HIT, TICK, VOLLEY, Bullets, stamp


def with_one_bullet(offset):
    """All bullets stand still, and only one is near a ship."""
    demo = Bullets()
    demo.position[:], demo.velocity[:] = CENTER, 0
    demo.angle[0] = 0
    demo.position[0] = np.add(demo.player.position, offset)
    return demo


def test_it_dodges_and_grazes_among_20000_bullets():
    demo, places = Bullets(), set()
    for _ in range(4 * VOLLEY):
        demo.step()
        places.add(demo.player.position)
    assert len(demo.position) == 20_000
    assert ((demo.position >= 0) & (demo.position < demo.size)).all(axis=1).mean() > 0.9
    assert demo.grazes > 2 * demo.hits
    assert len(places) > 5


def test_the_hits_are_those_of_single_sprites():
    demo = Bullets()
    demo.player.position = demo.position[3000].tolist()
    bullets = zip(demo.kind, demo.position + demo.velocity, demo.angle, strict=True)
    expected = sum(
        Sprite(demo.masks[kind], position, angle=angle, pivot="center").overlaps(demo.player)
        for kind, position, angle in bullets
    )
    demo.step(Keys())
    assert demo.hits == expected > 50


def test_a_bullet_in_the_clear_corner_of_the_ship_grazes_once():
    demo = with_one_bullet((7, -4))
    demo.step(Keys())
    assert demo.sounds == [TICK]
    demo.step(Keys())
    assert (demo.hits, demo.grazes) == (0, 1)


def test_a_bullet_on_the_ship_hits_once():
    demo = with_one_bullet((0, 0))
    demo.step(Keys())
    assert demo.sounds == [HIT]
    demo.step(Keys())
    assert (demo.hits, demo.grazes) == (1, 0)


def test_bullets_point_the_way_that_they_fly():
    demo = Bullets()
    flight = demo.velocity @ (1, -1j)
    assert abs(np.angle(flight / np.exp(1j * np.radians(demo.angle)), deg=True)).max() < 7.6


@pytest.mark.parametrize("angle", [0, 45, 105, 270])
def test_bullets_are_drawn_where_they_collide(angle):
    demo = Bullets()
    for kind, mask in enumerate(demo.masks):
        screen = pygame.Surface((12, 12), depth=32)
        bullet = Sprite(mask, (4.7, 5.2), angle=angle, pivot="center")
        stamp(screen, kind, angle, np.array([bullet.position, (-1, 4), (4, 12)]))
        drawn = np.argwhere(pygame.surfarray.array3d(screen).any(axis=2))
        assert len(drawn) == sum(map(bullet.contains, np.ndindex(12, 12))) > 0
        assert all(map(bullet.contains, drawn))
