import random

import pytest

from hitmask.demos._kit import Keys
from hitmask.demos.platformer import OUCH, SOLID, Platformer


def hold(demo, frames, *keys):
    for frame in range(frames):
        demo.step(Keys(set(keys), set() if frame else set(keys)))


def standing_at(x, y):
    demo = Platformer()
    demo.body.position = x, y
    hold(demo, 3)
    assert demo.move.floor
    return demo


def test_she_reaches_the_flag_by_the_ferry_the_crate_and_the_lift():
    demo, poses, floors = Platformer(), set(), set()
    for _ in range(1250):
        demo.step()
        poses.add(demo.pose.name)
        floors.add(demo.move.floor and getattr(demo.move.floor.other, "type", None))
        assert OUCH not in demo.sounds
        assert not demo.world.overlapping(demo.body, against=["ground", "actors"])
        assert demo.figure.mask == demo.sheet[demo.pose.name]
    assert demo.won
    assert demo.gems >= 10
    assert poses == set(demo.sheet.names)
    assert floors == {None, "ferry", "crate", "lift"}


@pytest.mark.parametrize(
    ("left", "right"), [((64, 176), (240, 176)), ((330, 144), (590, 128))], ids=["hill", "ramp"]
)
@pytest.mark.parametrize("key", ["left", "right"])
def test_she_keeps_her_feet_and_her_speed_on_slopes(left, right, key):
    start, end = (left, right) if key == "right" else (right, left)
    demo = standing_at(*start)
    for _ in range(round((right[0] - left[0]) / 1.7)):
        hold(demo, 1, key)
        assert demo.move.floor
        assert not demo.move.wall
    assert demo.body.position == pytest.approx(end, abs=1)


def test_a_plank_lets_her_up_holds_her_and_lets_her_drop():
    demo = standing_at(336, 176)
    hold(demo, 60, "space")
    assert (demo.body.y, demo.move.on_floor) == (144, True)
    hold(demo, 30, "down")
    assert (demo.body.y, demo.move.on_floor) == (176, True)


@pytest.mark.parametrize("name", ["ferry", "lift", "press"])
def test_she_rides_a_machine_on_one_pixel_of_it(name):
    machine = Platformer().machines[name]
    demo = standing_at(machine.x + 16, machine.y)
    for _ in range(machine.properties["period"] + 60):
        hold(demo, 1)
        box = demo.machines[name].box
        assert (demo.body.bounds.x - box.x, demo.body.bounds.bottom) == (13, box.y)
        assert demo.move.floor


def test_the_press_sends_her_and_the_crate_back():
    demo = standing_at(900, 176)
    demo.crate.x = 910
    hold(demo, 120)
    assert demo.body.position == demo.starts[-1]
    assert demo.crate.position == demo.origins[demo.crate]


@pytest.mark.parametrize(("x", "key", "way"), [(973, "right", 1), (995, "left", -1)])
def test_she_pushes_the_crate_steadily_but_does_not_pull_it(x, key, way):
    demo = standing_at(x, 176)
    hold(demo, 40, key)
    assert demo.crate.x == 976 + 30 * way
    hold(demo, 10, "left" if way > 0 else "right")
    assert demo.crate.x == 976 + 30 * way


@pytest.mark.parametrize(("x", "y", "absent"), [(1045, 176, "crate"), (1150, 128, "lift")])
def test_she_cannot_climb_without_help(x, y, absent):
    demo = standing_at(x, y)
    demo.world.remove(demo.machines.pop(absent, demo.crate))
    for _ in range(300):
        hold(demo, 1, "right", "space")
        assert not demo.move.floor or demo.body.y > y - 8


def test_spikes_send_her_back():
    demo = standing_at(260, 176)
    while OUCH not in demo.sounds:
        hold(demo, 1, "right")
        assert demo.frame < 60
    assert demo.body.position == demo.starts[0]


@pytest.mark.parametrize("start", [(336, 176), (600, 128), (940, 176), (1120, 128)])
def test_wild_play_never_leaves_her_in_anything(start):
    demo, rng = standing_at(*start), random.Random(1)
    for _ in range(60):
        keys = rng.sample(["left", "right", "space", "down"], rng.randint(0, 2))
        hold(demo, rng.randint(1, 40), *keys)
        assert not demo.move.stuck
        assert set(demo.world.overlapping(demo.body, against=SOLID[:-1])) <= {demo.machines["lift"]}
