import numpy as np
import pytest

from hitmask.demos._kit import Keys
from hitmask.demos.racer import BUMP, Racer, radar


def test_everybody_drives_forwards_and_stays_on_the_road():
    demo = Racer()
    traffic, walls = demo.traffic, next(iter(demo.world))
    middle = np.array(walls.box.center)
    before = (traffic.position - middle) @ (1, -1j)
    for _ in range(300):
        demo.step()
        assert not demo.car.overlaps(walls)
    assert len(traffic.position) == 1000
    assert not len(traffic.batch().overlapping(walls))
    assert (np.angle((traffic.position - middle) @ (1, -1j) / before) > 0.1).all()
    assert demo.laps > 0.07


def test_the_radar_sees_what_single_rays_see():
    demo = Racer()
    starts, ends = radar(demo.traffic.position, demo.traffic.angle)
    demo.traffic.drive(demo.world, demo.car)
    for row in range(0, 1000, 50):
        for end, seen in zip(ends[row], demo.traffic.seen[row], strict=True):
            hit = demo.world.raycast(starts[row, 0], end)
            assert seen == pytest.approx(hit.position if hit else end)


def test_a_car_that_never_steers_scrapes_along_the_wall():
    demo, sounds = Racer(), []
    walls = next(iter(demo.world))
    while demo.car.distance(walls, limit=5) > 2:
        demo.step(Keys({"up"}))
        sounds += demo.sounds
        assert demo.frame < 300
    met = demo.car.position
    for _ in range(30):
        demo.step(Keys({"up"}))
        sounds += demo.sounds
        assert not demo.car.overlaps(walls)
    assert demo.car.position != met
    assert BUMP in sounds


def test_left_turns_the_car_and_tab_hides_the_rays():
    demo = Racer()
    demo.step(Keys({"left", "tab"}, {"tab"}))
    assert demo.car.angle > 90
    assert not demo.show_rays
