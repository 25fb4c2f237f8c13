import math

import numpy as np
import pytest
from stages import BODIES, Stage, degrees_between, direction, half_plane, stages

from hitmask import LimitError, Mask, Sprite, World

BALL = Mask.circle(8)


def play(stage, ball, velocity, frames, gravity=0, **options):
    """The ball's pixel after each frame, and its last velocity."""
    pixels = []
    for _ in range(frames):
        _, velocity = stage.call("bounce", ball, (velocity[0], velocity[1] + gravity), **options)
        pixels.append(stage.pixel(ball))
    return pixels, velocity


def test_it_spends_the_whole_velocity():
    world, ball = World(), Sprite(BALL)
    floor, ceiling = (-99, 28, 999, 5), (-99, -15, 999, 5)
    world.add(floor)
    world.add(ceiling)
    move = world.bounce(ball, (10, 100), against=None)
    assert (move.position, move.velocity) == ((10, 0), (10, -100))
    hits = [(hit.other, hit.normal) for hit in move.hits]
    assert hits == [(floor, (0, -1)), (ceiling, (0, 1)), (floor, (0, -1))]
    assert [hit.fraction for hit in move.hits] == pytest.approx([0.2, 0.5, 0.8], abs=0.02)


def test_restitution_and_friction():
    world, ball = World(), Sprite(BALL, (0, -18))
    world.add((-99, 0, 999, 5))
    move = world.bounce(ball, (20, 20), against=None, restitution=0.5, friction=0.25)
    assert (move.velocity, ball.y) == ((20 - 0.25 * 30, -10), -13)
    move = world.bounce(ball, (2, 20), against=None, restitution=0, friction=1e300)
    assert (move.velocity, ball.y) == ((0, 0), -8)


@pytest.mark.parametrize("speed", [0.3, -0.3, 0.013])
def test_nothing_drifts_between_level_walls(speed):
    for stage in stages(upside_down=True):
        stage.rect(-400, -30, 800, 5)
        stage.rect(-400, 33, 800, 5)
        ball = stage.sprite(BALL, (0, 0))
        _, velocity = play(stage, ball, (speed, 4), 1000)
        assert stage.where(ball)[0] == pytest.approx(1000 * speed, abs=0.1)
        assert (velocity[0], abs(velocity[1])) == (speed, 4)


@pytest.mark.parametrize("restitution", [0, 0.5, 1])
@pytest.mark.parametrize("speed", [0.2, -0.2])
def test_it_rolls_on_over_a_floor_of_tiles(restitution, speed):
    for stage in stages(upside_down=True):
        for x in range(-160, 160, 16):
            stage.rect(x, 8, 16, 16)
        ball = stage.sprite(BALL, (0, 0))
        pixels, _ = play(stage, ball, (speed, 0), 600, 0.5, restitution=restitution)
        assert stage.where(ball)[0] == pytest.approx(600 * speed, abs=0.1)
        assert {y for _, y in pixels} == {0}


@pytest.mark.parametrize("restitution", [0, 0.5, 0.9, 0.97])
@pytest.mark.parametrize("gravity", [0.08, 0.5, 1])
def test_it_comes_to_rest_on_a_floor(restitution, gravity):
    for stage in stages(upside_down=True):
        stage.rect(-999, 0, 1999, 5)
        ball = stage.sprite(BALL, (0, -70.3))
        options = {"restitution": restitution, "friction": 0.3}
        pixels, velocity = play(stage, ball, (2, 0), 3000, gravity, **options)
        assert (len(set(pixels[-200:])), pixels[-1][1], velocity) == (1, -8, (0, 0))
        move, _ = stage.call("bounce", ball, (0, gravity), **options)
        assert move.hits == ()


def test_it_comes_to_rest_in_any_pit(chance):
    for _ in range(100):
        stage = chance.choice(stages(upside_down=True))
        if chance.random() < 0.6:
            stage.terrain(*half_plane(chance.uniform(10, 80), 400))
            stage.terrain(*half_plane(-chance.uniform(10, 80), 400))
        else:
            side = chance.randint(50, 200)
            stage.terrain(
                ~Mask.circle(side).crop((-9, -9, side + 18, side + 18)), (-9 - side // 2, -9 - side)
            )
        mask = chance.choice((BALL, *BODIES.values()))
        ball = stage.sprite(mask, (-mask.width / 2, -90 if len(stage.world) > 1 else -side / 2 - 8))
        if stage.world.overlapping(ball):
            continue
        options = {
            "restitution": chance.choice((0, 0.5, 0.8)),
            "friction": chance.choice((0.1, 0.3, 1)),
        }
        gravity = chance.choice((0.1, 0.5))
        pixels, _ = play(stage, ball, (chance.uniform(-1, 1), 0), 2000, gravity, **options)
        assert len(set(pixels[-200:])) == 1, (options, gravity, stage)


@pytest.mark.parametrize("degrees", [10, 30, 45, 70])
def test_it_rolls_downhill_alike_either_way(degrees):
    ideal, distances = 0.25 * math.sin(math.radians(degrees)) * 40 * 41 / 2, []
    for stage in stages(upside_down=True):
        stage.terrain(*half_plane(degrees))
        ball = stage.sprite(Mask.circle(12), -100 * direction(degrees) - (6, 40))
        stage.call("move", ball, (0, 60), slide=False)
        start = stage.where(ball)
        play(stage, ball, (0, 0), 40, 0.25, restitution=0)
        distances.append(math.dist(start, stage.where(ball)))
    assert 0.8 * ideal < min(distances) <= max(distances) < 1.1 * ideal
    assert max(distances) - min(distances) < 0.05 * ideal + 2


@pytest.mark.parametrize(("friction", "holds"), [(0.8, True), (0.4, False)])
def test_friction_holds_it_on_a_slope_of_less_than_its_tangent(friction, holds):
    stage = Stage()
    stage.terrain(*half_plane(30))
    ball = stage.sprite(BALL, (0, -9))
    pixels, _ = play(stage, ball, (0, 0), 60, 0.5, restitution=0.3, friction=friction)
    assert (pixels[30] == pixels[-1]) is holds


@pytest.mark.parametrize("wall", range(0, 360, 13))
def test_the_angle_out_is_the_angle_in(wall):
    stage = Stage()
    stage.terrain(*half_plane(wall, 300))
    for off in 10, 45, 90, 150:
        ball = stage.sprite(BALL, -20 * direction(wall + 90) - 4)
        _, velocity = play(stage, ball, 5 * direction(wall + off), 23 if off == 10 else 9)
        assert degrees_between(velocity, direction(wall - off)) < 7


def test_a_ball_among_pegs_never_freezes_and_keeps_its_speed(chance):
    stage = Stage()
    for x in range(0, 400, 80):
        for y in range(0, 400, 80):
            stage.sprite(
                Mask.circle(40), (x + chance.randint(20, 32), y + chance.randint(20, 32)), "solid"
            )
    for wall in (-9, -9, 420, 9), (-9, 400, 420, 9), (-9, 0, 9, 400), (400, 0, 9, 400):
        stage.rect(*wall)
    for _ in range(10):
        ball = stage.sprite(Mask.circle(16), (1, 1))
        pixels, velocity = play(stage, ball, 5 * direction(chance.uniform(0, 90)), 3600)
        assert math.hypot(*velocity) == pytest.approx(5, rel=1e-9)
        assert all(len(set(pixels[i : i + 4])) > 1 for i in range(0, 3600, 4))
        assert np.hypot(*np.diff(pixels, axis=0).T).mean() > 4.3


def test_a_hit_whose_normal_is_not_against_the_velocity_does_not_hold_it():
    world, ball = World(), Sprite(Mask.circle(16), (-79, -81), pivot="center")
    world.add(Sprite(Mask.circle(40), (-100, -100), pivot="center"))
    world.bounce(ball, (3.53, -3.54), against=None)
    assert math.dist(ball.position, (-79, -81)) == pytest.approx(5, abs=1)


def test_a_ball_in_a_slot_of_its_own_width_goes_along_it():
    world, ball = World(), Sprite(BALL)
    world.add((-5, -999, 5, 1999))
    world.add((8, -999, 5, 1999))
    move = world.bounce(ball, (1e8, 30), against=None)
    assert (move.position, move.velocity) == ((0, 30), (-1e8, 30))


def test_too_many_impacts_are_refused():
    world, ball = World(), Sprite(BALL)
    world.add((-9, -99, 5, 199))
    world.add((12, -99, 5, 199))
    with pytest.raises(LimitError, match="velocity would take more than 65,536 impacts"):
        world.bounce(ball, (1e9, 0), against=None)
    assert ball.position == (0, 0)
