import itertools
import math

import numpy as np
import pytest
from stages import BODIES, Stage, degrees_between, direction, half_plane, stages

from hitmask import Mask, Sprite, World

DISC = Mask.circle(12)


def beside_wall(stage, mask, degrees, back):
    """A sprite that touches the half plane of that angle, some way back along it."""
    along, inward = direction(degrees), direction(degrees + 90)
    sprite = stage.sprite(mask, -back * along - 30 * inward - np.divide(mask.size, 2))
    stage.call("move", sprite, 40 * inward, slide=False)
    return sprite


@pytest.mark.parametrize("off", [5, 30, 60, 75])
@pytest.mark.parametrize("speed", [3, 0.4, 11])
@pytest.mark.parametrize("mask", [DISC, BODIES["box"], BODIES["real"]], ids=["disc", "box", "real"])
def test_it_keeps_the_part_along_a_wall_from_every_side(off, speed, mask):
    for wall in (0, 2, 5, 30, 45, 60, 85, 90, off, 90 - off):
        plane = half_plane(wall, 360)
        for stage in stages(upside_down=True):
            stage.terrain(*plane)
            for way in 1, -1:
                heading = wall + off if way > 0 else wall + 180 - off
                sprite, frames = beside_wall(stage, mask, wall, 60 * way), int(120 / speed)
                start, delta = stage.where(sprite), speed * direction(heading)
                for _ in range(frames):
                    stage.call("glide", sprite, delta)
                gone = np.subtract(stage.where(sprite), start)
                expected = way * frames * speed * math.cos(math.radians(off))
                assert gone @ direction(wall) == pytest.approx(expected, rel=0.1), (wall, stage)
                assert abs(gone @ direction(wall + 90)) < 3


@pytest.mark.parametrize("wall", [10, 20, 30, 63, 80])
@pytest.mark.parametrize("off", [-6, -4, 0, 4, 6])
def test_nearly_head_on_it_still_slides_and_head_on_it_stays(wall, off):
    for stage in stages(upside_down=True):
        stage.terrain(*half_plane(wall, 360))
        sprite = beside_wall(stage, DISC, wall, 0)
        start = stage.where(sprite)
        for _ in range(200):
            stage.call("glide", sprite, 3 * direction(wall + 90 - off))
        gone = np.subtract(stage.where(sprite), start) @ direction(wall)
        assert gone == pytest.approx(600 * math.sin(math.radians(off)), rel=0.2, abs=2)


@pytest.mark.parametrize("wall", [0, 5, 20, 45, 70, 90])
def test_velocity_is_the_part_along_the_wall(wall):
    for stage in stages(upside_down=True):
        terrain = stage.terrain(*half_plane(wall))
        sprite = beside_wall(stage, DISC, wall, 100)
        for _ in range(60):
            move, velocity = stage.call("glide", sprite, 4 * direction(wall + 45))
            assert degrees_between(velocity, direction(wall)) < 5
            assert math.hypot(*velocity) == pytest.approx(4 / math.sqrt(2), rel=0.1)
            assert {hit.other for hit in move.hits} <= {terrain}


def test_it_slides_along_art_of_twice_the_size():
    world, sprite = World(), Sprite(BODIES["box"], (-100, -125))
    mask, corner = half_plane(45, 300)
    world.add(Sprite(mask, np.multiply(corner, 2), scale=2))
    for _ in range(100):
        world.glide(sprite, (0, 3), against=None)
    assert sprite.x == pytest.approx(50, abs=15)


def test_along_a_level_wall_it_is_exact_up_to_the_corner():
    world, sprite = World(), Sprite(BODIES["box"], (0.25, -20))
    world.add((-50, 0, 200, 9))
    world.add((100, -50, 9, 50))
    assert world.glide(sprite, (0, 9), against=None).position == (0.25, -16)
    for frame in range(1, 62):
        move = world.glide(sprite, (1.5, 2), against=None)
        assert (move.position, move.velocity) == ((0.25 + 1.5 * frame, -16), (1.5, 0))
    move = world.glide(sprite, (1.5, 2), against=None)
    assert (move.position, move.velocity, move.on_wall, move.on_floor) == (
        (92, -16),
        (0, 0),
        True,
        True,
    )


@pytest.mark.parametrize("heading", range(0, 360, 25))
@pytest.mark.parametrize("aside", [12, -12, 6])
def test_it_goes_round_a_pillar(heading, aside):
    for stage in stages():
        stage.sprite(Mask.circle(60), (-30, -30), "solid")
        start = -60 * direction(heading) + aside * direction(heading + 90)
        sprite = stage.sprite(DISC, start - 6)
        for _ in range(70):
            stage.call("glide", sprite, 3 * direction(heading))
        end = np.add(stage.where(sprite), 6)
        assert end @ direction(heading) > 50
        assert 33 < np.sign(aside) * (end @ direction(heading + 90)) < 42


def test_in_any_wedge_it_rests_on_one_pixel(chance):
    for _ in range(150):
        axis, half = chance.uniform(0, 360), chance.choice((4, 8, 15, 30, 45, 60, 75, 84))
        stage = chance.choice(stages(upside_down=True))
        stage.terrain(*half_plane(axis - half, 400))
        stage.terrain(*half_plane(axis + half + 180, 400))
        mask = chance.choice((DISC, *BODIES.values()))
        start = -min(16 / math.sin(math.radians(half)), 170) * direction(axis)
        sprite = stage.sprite(mask, start - np.divide(mask.size, 2))
        if stage.world.overlapping(sprite):
            continue
        heading = axis + chance.uniform(-0.8, 0.8) * (90 - half)
        delta = chance.choice((0.5, math.hypot(1.33, 0.4), 3, 9)) * direction(heading)
        pixels = []
        for _ in range(1200):
            stage.call("glide", sprite, delta)
            pixels.append(stage.pixel(sprite))
        assert len(set(pixels[-100:])) == 1, (axis, half, delta, stage)


@pytest.mark.parametrize("wall", [0, 17, 45, 90, 200])
@pytest.mark.parametrize("turn", [4, -4, 25])
def test_a_car_turns_beside_a_border_and_is_never_inside_it(wall, turn):
    world = World()
    world.add(Sprite(*half_plane(wall)))
    car = Sprite(Mask.rect(30, 14), -9 * direction(wall + 90), angle=-wall, pivot="center")
    for frame in range(1, 120):
        move = world.glide(car, 1.5 * direction(wall + 40), against=None, turn=turn)
        assert not move.stuck
        assert world.overlapping(car) == []
        assert car.angle == frame * turn - wall


def test_a_car_in_an_alley_turns_only_as_far_as_it_fits():
    world, car = World(), Sprite(Mask.rect(30, 14), pivot="center")
    world.add((-99, -11, 199, 1))
    world.add((-99, 10, 199, 1))
    world.glide(car, (0, 0), against=None, turn=180)
    assert 8 < car.angle < 16
    assert world.overlapping(car) == []
    assert abs(car.y) <= 1


def test_a_one_way_shape_is_passed_from_below_and_landed_on():
    for verb in "glide", "bounce":
        stage = Stage()
        plank = stage.rect(-50, 0, 100, 3, one_way=True)
        sprite = stage.sprite(DISC, (0, 20))
        assert stage.call(verb, sprite, (1, -50))[0].position == (1, -30)
        move, _ = stage.call(verb, sprite, (2, 18))
        assert (move.position, move.floor.other) == ((3, -12), plank)
        assert [hit.normal for hit in move.hits] == [(0, -1)]


def wall_with_gap(stage, axis, width):
    """A wall from 0 on, across one axis, with a gap from 100 on."""
    for start, length in (-200, 300), (100 + width, 300):
        stage.rect(*(start, 0)[::axis], *(length, 300)[::axis])


@pytest.mark.parametrize(
    ("mask", "delta"),
    [
        *itertools.product(
            (Mask.rect(16, 16), Mask.circle(16)), ((2, 2), (3.1, 3.1), (0.3, 0.3), (7, 7), (1, 3))
        ),
        (Mask.rect(16, 16), (3, 0.6)),
    ],
)
@pytest.mark.parametrize("axis", [1, -1], ids=["level", "upright"])
def test_it_turns_into_a_passage_that_is_just_wide_enough(mask, delta, axis):
    for stage in stages(upside_down=True):
        wall_with_gap(stage, axis, 16)
        for start in np.arange(80, 90, 1.7):
            sprite = stage.sprite(mask, (start, -16)[::axis])
            for _ in range(10 + int(25 / delta[0] + 9 / delta[1])):
                stage.call("glide", sprite, delta[::axis])
            along, depth = stage.pixel(sprite)[::axis]
            assert (along, depth > -12) == (100, True), (stage, start)


def test_it_passes_a_passage_that_it_does_not_lean_towards_or_fit():
    for stage in stages(upside_down=True):
        wall_with_gap(stage, 1, 16)
        for mask, delta in (Mask.rect(16, 16), (3, 0)), (Mask.rect(17, 16), (3, 3)):
            sprite = stage.sprite(mask, (70, -16))
            for _ in range(20):
                stage.call("glide", sprite, delta)
            assert stage.where(sprite) == (130, -16)


@pytest.mark.parametrize("speed", [0.1, 2, 30])
@pytest.mark.parametrize(
    ("k", "off", "nudge", "enters"),
    [
        *((1, off, None, abs(off) <= 2) for off in (-5, -3, -2, 1, 2, 3, 5)),
        *((3, 6, None, True), (3, 7, None, False), (1, 5, 5, True), (1, 1, 0, False)),
    ],
)
def test_it_slips_into_a_doorway_that_it_clips_by_at_most_nudge(speed, k, off, nudge, enters):
    for stage in stages(upside_down=True):
        wall_with_gap(stage, 1, 16 * k)
        sprite = stage.sprite(Mask.rect(16 * k, 16 * k), (100 + off, -16 * k - 5))
        for _ in range(int(30 / speed)):
            move, velocity = stage.call("glide", sprite, (0, speed), nudge=nudge)
        expected = (100, 25 - 16 * k) if enters else (100 + off, -16 * k)
        assert stage.where(sprite) == pytest.approx(expected, abs=1e-3)
        assert (velocity, bool(move.hits)) == ((0, speed * enters), not enters)
