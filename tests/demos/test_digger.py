import random

import pytest

from hitmask import Mask
from hitmask.demos._kit import Keys
from hitmask.demos.digger import BEDROCK, BOOM, FIELD, FUSE, THUD, Digger


def check(demo, total):
    """No ground floats, and the picture shows just the terrain."""
    assert not demo.terrain.islands(FIELD)
    assert Mask.from_image(demo.soil) == demo.terrain.region((0, 0, *demo.size))
    assert demo.terrain.count + demo.dug + sum(i.mask.count for i in demo.islands) <= total


def test_she_bombs_her_way_across_and_the_crags_fall():
    demo, sounds, largest = Digger(), [], 0
    total, top = demo.terrain.count, demo.terrain.bounds.top
    while demo.hero.x < 350:
        demo.step()
        assert demo.frame < 5000
        sounds += demo.sounds
        largest = max([largest, *(island.mask.count for island in demo.islands)])
        if demo.sounds:
            check(demo, total)
        else:
            assert not demo.hero.body().overlaps(demo.terrain)
    assert sounds.count(BOOM) >= 3
    assert sounds.count(THUD) >= 3
    assert largest > 1000
    assert demo.terrain.bounds.top > top + 30


def test_a_grenade_bounces_rolls_and_goes_off_by_its_fuse():
    demo, places, bounces = Digger(), [], 0
    demo.terrain.carve((0, 0, 384, 203))
    demo.hero.y = 203
    demo.step(Keys({"space"}, {"space"}))
    while grenade := demo.grenade:
        fall = grenade.velocity[1]
        demo.step(Keys())
        bounces += fall > 0 > grenade.velocity[1]
        places.append(grenade.position)
        assert not grenade.body().overlaps(demo.terrain)
    assert (len(places), demo.sounds) == (FUSE, [BOOM])
    assert bounces >= 2
    assert [y for _, y in places[-20:]] == pytest.approx([200] * 20, abs=1)
    assert places[-1][0] > places[-20][0]


def test_a_second_press_sets_it_off():
    demo = Digger()
    for pressed in {"space"}, set(), {"space"}:
        demo.step(Keys(pressed, pressed))
    assert (demo.grenade, demo.sounds) == (None, [BOOM])


def test_buried_she_digs_herself_out():
    demo = Digger()
    demo.hero.position = 60, 190
    demo.step(Keys({"down"}, {"down"}))
    assert demo.hero.last_move.stuck
    for _ in range(FUSE + 1):
        demo.step(Keys())
    assert not demo.hero.last_move.stuck


def test_an_island_lands_whole():
    demo = Digger()
    total = demo.terrain.count
    demo.explode((236, 125))
    (island,) = demo.islands
    top = island.y
    for _ in range(60):
        demo.step(Keys())
    assert not demo.islands
    assert island.y > top + 20
    assert demo.terrain.count == total - demo.dug


@pytest.mark.parametrize("seed", range(2))
def test_wild_bombing_breaks_nothing(seed):
    demo, rng = Digger(), random.Random(seed)
    total = demo.terrain.count
    for _ in range(40):
        keys = set(rng.sample(["left", "right", "up", "down", "space"], 2))
        demo.explode((rng.randrange(384), rng.randrange(60, 216)))
        for frame in range(10):
            demo.step(Keys(keys, set() if frame else keys))
        check(demo, total)
        assert 0 < demo.hero.x < 384
        assert demo.hero.y <= BEDROCK[1] + 1
