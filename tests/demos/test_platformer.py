import json
import random
from itertools import groupby

import pytest
from PIL import Image

from hitmask.demos import platformer
from hitmask.demos._kit import ART, Keys
from hitmask.demos.platformer import GRAVITY, LEAP, OUCH, SOLID, SPEED, TILT, Platformer

RATES = 30, 60, 240
# The fields of the map and the sheet that are in pixels.
LENGTHS = {"x", "y", "w", "h", "width", "height"}
LENGTHS |= {"tilewidth", "tileheight", "imagewidth", "imageheight"}


def enlarged(node, times):
    """A part of the map's or the sheet's JSON, for pictures that are so many times larger."""
    if isinstance(node, list):
        return [enlarged(item, times) for item in node]
    if not isinstance(node, dict):
        return node
    lengths = LENGTHS
    if node.get("type") in ("map", "tilelayer"):  # These count their size in cells.
        lengths = LENGTHS - {"width", "height"}
    elif node.get("name") in ("dx", "dy"):
        lengths = {"value"}
    return {k: v * times if k in lengths else enlarged(v, times) for k, v in node.items()}


def enlarge_the_game(times, folder, monkeypatch):
    for name in "tiles.png", "things.png", "hero.png":
        with Image.open(ART / name) as image:
            size = image.width * times, image.height * times
            image.resize(size, Image.Resampling.NEAREST).save(folder / name)
    for name in "hills.tmj", "hero.json":
        (folder / name).write_text(
            json.dumps(enlarged(json.loads((ART / name).read_text()), times))
        )
    monkeypatch.setattr(platformer, "ART", folder)
    for name in "SPEED", "LEAP", "GRAVITY":
        monkeypatch.setattr(platformer, name, getattr(platformer, name) * times)


def hold(demo, seconds, *keys):
    for frame in range(max(1, round(seconds * demo.fps))):
        demo.step(Keys(set(keys), set() if frame else set(keys)))


def frames(demo, seconds, *keys):
    """Press the keys anew in every frame, and pause after each."""
    for _ in range(round(seconds * demo.fps)):
        hold(demo, 0, *keys)
        yield


def floor_of(demo):
    """The name of the object that she stands on, "ground" for terrain, or None in the air."""
    floor = demo.hero.last_move.floor
    return floor and getattr(floor.other, "name", "ground")


def standing_at(x, y, fps=60):
    demo = Platformer(fps=fps)
    demo.hero.position = x, y
    hold(demo, 0.1)
    assert demo.hero.last_move.floor
    return demo


def check_that_she_wins(demo, frame_time):
    poses, floors = set(), []
    while not demo.won:
        demo.dt = frame_time()
        demo.step()
        pose = demo.sheet.frame(demo.poses.index(demo.hero.picture))
        poses.add(pose.name)
        floors.append(floor_of(demo))
        assert demo.time < 30
        assert OUCH not in demo.sounds
        assert not demo.world.overlapping(demo.hero.body(), against=SOLID[:2])
        assert demo.hero.mask == pose.mask
    assert demo.gems >= 10
    assert poses == set(demo.sheet.names)
    rides = [name for name, _ in groupby(floors) if name not in (None, "ground")]
    assert rides == ["ferry", "crate", "seesaw", "lift"]


@pytest.mark.parametrize("fps", RATES)
@pytest.mark.parametrize("times", [1, 3])
def test_she_reaches_the_flag_unhurt_at_any_rate_and_size(fps, times, tmp_path, monkeypatch):
    if times > 1:
        enlarge_the_game(times, tmp_path, monkeypatch)
    demo = Platformer(fps=fps)
    assert (demo.hero.body().bounds.height, demo.scenery.height) == (18 * times, 224 * times)
    check_that_she_wins(demo, lambda: 1 / fps)


def test_she_reaches_the_flag_unhurt_by_an_unsteady_clock():
    rng = random.Random(0)
    check_that_she_wins(Platformer(), lambda: rng.choice([0, 0.004, 0.016, 0.017, 0.05]))


@pytest.mark.parametrize("fps", RATES)
def test_a_jump_has_one_height(fps):
    demo = standing_at(400, 176, fps)
    top = min(demo.hero.y for _ in frames(demo, 0.5, "space"))
    assert 176 - top == pytest.approx(LEAP**2 / (2 * GRAVITY), abs=1)


@pytest.mark.parametrize(
    ("left", "right"), [((64, 176), (244, 176)), ((330, 144), (590, 128))], ids=["hill", "ramp"]
)
@pytest.mark.parametrize("key", ["left", "right"])
def test_she_keeps_her_feet_and_her_speed_on_slopes(left, right, key):
    start, end = (left, right) if key == "right" else (right, left)
    demo = standing_at(*start)
    for _ in frames(demo, (right[0] - left[0]) / SPEED, key):
        assert demo.hero.last_move.floor
        assert not demo.hero.last_move.wall
    assert demo.hero.position == pytest.approx(end, abs=1)


def test_a_plank_lets_her_up_holds_her_and_lets_her_drop():
    demo = standing_at(336, 176)
    hold(demo, 1, "space")
    assert (demo.hero.y, demo.hero.last_move.on_floor) == (144, True)
    hold(demo, 0.5, "down")
    assert (demo.hero.y, demo.hero.last_move.on_floor) == (176, True)


@pytest.mark.parametrize("name", ["ferry", "lift", "press"])
def test_she_rides_a_machine_on_one_pixel_of_it(name):
    box = Platformer().named[name].box
    demo = standing_at(box.x + 16, box.y)
    machine = demo.named[name]
    for _ in frames(demo, machine.properties["period"] + 1):
        body = demo.hero.body().bounds
        assert (body.x - machine.box.x, body.bottom) == (12, machine.box.y)
        assert demo.hero.last_move.floor


@pytest.mark.parametrize("fps", RATES)
def test_she_rides_the_seesaw_down_and_it_swings_back_without_her(fps):
    demo = Platformer(fps=fps)
    seesaw = demo.named["seesaw"]
    assert seesaw.angle == TILT
    demo.hero.position = seesaw.to_world((78, -2))
    hold(demo, 0.1)
    for _ in frames(demo, 1):
        assert floor_of(demo) == "seesaw"
        assert not demo.hero.body().overlaps(seesaw)
    assert seesaw.angle == pytest.approx(-TILT)
    assert demo.hero.x == pytest.approx(seesaw.to_world((78, 0))[0], abs=5)
    hold(demo, 0.4, "right")
    hold(demo, 1.5)
    assert (floor_of(demo), seesaw.angle) == ("ground", pytest.approx(TILT))


@pytest.mark.parametrize("fps", RATES)
def test_the_seesaw_never_comes_down_through_her(fps):
    demo = Platformer(fps=fps)
    seesaw = demo.named["seesaw"]
    seesaw.angle, demo.hero.position = -TILT, (seesaw.x - 36, 128)
    for _ in frames(demo, 1.5):
        assert not demo.hero.body().overlaps(seesaw)
    assert seesaw.angle == pytest.approx(TILT)


def test_the_press_sends_her_and_the_crate_home():
    demo = standing_at(902, 176)
    crate = demo.named["crate"]
    crate.x = 918
    hold(demo, 2)
    assert (demo.hero.position, crate.position) == (demo.named["start"].position, demo.homes[crate])


@pytest.mark.parametrize("fps", RATES)
@pytest.mark.parametrize(("key", "back", "way"), [("right", "left", 1), ("left", "right", -1)])
def test_she_pushes_the_crate_steadily_but_does_not_pull_it(key, back, way, fps):
    demo = standing_at(984 - 12 * way, 176, fps)
    hold(demo, 0.3, key)
    pushed = demo.named["crate"].x
    assert pushed == pytest.approx(984 + 0.3 * SPEED * way, abs=1)
    hold(demo, 0.2, back)
    assert demo.named["crate"].x == pushed


@pytest.mark.parametrize(("x", "y", "absent"), [(1045, 176, "crate"), (1278, 128, "lift")])
def test_she_cannot_climb_without_help(x, y, absent):
    demo = standing_at(x, y)
    demo.world.add(demo.named[absent], "things")  # where it blocks nothing
    for _ in frames(demo, 5, "right", "space"):
        assert not demo.hero.last_move.floor or demo.hero.y > y - 8


@pytest.mark.parametrize(("start", "sign"), [((260, 176), (44, 176)), ((440, 98), (460, 96))])
def test_spikes_send_her_to_the_last_sign_that_she_touched(start, sign):
    demo = standing_at(*start)
    demo.named["ferry"].properties = {"dx": 0, "dy": 0, "period": 1}
    while OUCH not in demo.sounds:
        hold(demo, 0, "right")
        assert demo.time < 4
    assert demo.hero.position == sign


@pytest.mark.parametrize("start", [(336, 176), (600, 128), (940, 176), (1110, 128), (1248, 128)])
def test_wild_play_never_leaves_her_in_anything(start):
    demo, rng = standing_at(*start), random.Random(1)
    allowed = {demo.hero, demo.named["lift"]}
    for _ in range(60):
        keys = rng.sample(["left", "right", "space", "down"], rng.randint(0, 2))
        hold(demo, rng.uniform(0, 0.6), *keys)
        assert not demo.hero.last_move.stuck
        assert set(demo.world.overlapping(demo.hero.body(), against=SOLID)) <= allowed
