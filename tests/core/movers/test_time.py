"""`dt` and `gravity`, at any frame rate."""

import math
import random

import numpy as np
import pytest
from chance import world_of
from stages import BODIES, direction, half_plane, hill, under

from hitmask import Batch, Mask, Sprite, Terrain

BOX, BALL = BODIES["box"], Mask.circle(8)
each_rate = pytest.mark.parametrize("rate", [20, 30, 60, 144, 1000, "ragged"])


def frames(rate, seconds):
    """The `dt` of each frame. They add up to the seconds."""
    chance = random.Random(0)
    while seconds > 1e-9:
        dt = min(chance.uniform(0.001, 0.05) if rate == "ragged" else 1 / rate, seconds)
        seconds -= dt
        yield dt


def roll(world, ball, velocity, rate, seconds, **options):
    """Each move of a ball."""
    for dt in frames(rate, seconds):
        move = world.bounce(ball, velocity, against=None, dt=dt, **options)
        velocity = move.velocity
        yield move


def bowl(side):
    return Terrain.from_mask(
        ~Mask.circle(side).crop((-9, -9, side + 18, side + 18)), (-9 - side // 2, -9 - side)
    )


@each_rate
@pytest.mark.parametrize("snap", ["floor", "round"])
def test_a_jump_has_one_height(rate, snap):
    world, hero = world_of((-99, 0, 199, 9)), Sprite(BOX, pivot="midbottom", snap=snap)
    fall, heights = -480, []
    for dt in frames(rate, 0.6):
        move = world.walk(hero, (0, fall), against=None, dt=dt, gravity=1800)
        fall = move.velocity[1]
        heights.append(-hero.y)
    assert max(heights) == pytest.approx(64, abs=1)
    assert (hero.y, fall, move.on_floor) == (0, 0, True)


@pytest.mark.parametrize(("high", "reached"), [(63, True), (66, False)])
def test_one_long_frame_holds_the_whole_jump(high, reached):
    world, hero = world_of((-99, 0, 999, 9), (8, -high, 999, high)), Sprite(BOX, (0, -16))
    move = world.walk(hero, (60, -480), against=None, dt=1, gravity=1800)
    assert (move.floor.point[1], hero.x > 30) == (-high * reached, reached)
    assert [hit.fraction for hit in move.hits] == sorted(hit.fraction for hit in move.hits)


@each_rate
def test_a_run_takes_the_same_path(rate):
    """Over a hill, off a ledge, and in a jump against a ceiling."""
    ground = Terrain.from_mask(*under([*hill(30, flat=30, length=60), *[20] * 400]))
    world = world_of(ground, (250, -30, 200, 9))

    def path(rate):
        hero, fall = Sprite(BOX, (0, -16)), 0
        for tenth in range(30):
            fall = -480 if tenth == 22 else fall
            for dt in frames(rate, 0.1):
                fall = world.walk(hero, (120, fall), against=None, dt=dt, gravity=1800).velocity[1]
            yield hero.position

    for mine, theirs in zip(path(rate), path(240), strict=True):
        assert mine == pytest.approx(theirs, abs=4)


@each_rate
def test_a_glide_takes_the_same_path(rate):
    world = world_of(Sprite(*half_plane(20)), (100, -200, 9, 400))
    sprite = Sprite(Mask.circle(12), (-100, -90), pivot="center")
    for dt in frames(rate, 1):
        move = world.glide(sprite, (80, 160), against=None, dt=dt)
    speed = direction(20) @ (80, 160)
    assert np.dot(sprite.position, direction(20)) == pytest.approx(speed - 124.8, abs=3)
    assert move.velocity == pytest.approx(speed * direction(20), abs=8)


@each_rate
def test_a_glide_goes_the_same_way_round_a_pillar(rate):
    world = world_of(Sprite(Mask.circle(60), pivot="center"))

    def end(rate):
        sprite = Sprite(Mask.circle(12), (-60, 15), pivot="center")
        for dt in frames(rate, 0.4):
            world.glide(sprite, (400, 0), against=None, dt=dt)
        return sprite.position

    assert end(rate) == pytest.approx(end(240), abs=3)


@each_rate
def test_a_ball_takes_the_same_path(rate):
    world = world_of((-999, 0, 1999, 9), (150, -200, 9, 200))

    def path(rate):
        ball, velocity = Sprite(BALL, (0, -108)), (200, 0)
        for _ in range(20):
            *_, move = roll(world, ball, velocity, rate, 0.1, gravity=1500, restitution=0.7)
            velocity = move.velocity
            yield ball.position

    for mine, theirs in zip(path(rate), path(240), strict=True):
        assert mine == pytest.approx(theirs, abs=3)


@each_rate
@pytest.mark.parametrize("down", [(0, 1), (0, -1), (-1, 0)])
@pytest.mark.parametrize("size", [8, 40])
def test_a_damped_ball_comes_to_rest(rate, down, size):
    world = world_of((-999, 150, 1999, 9), (-999, -159, 1999, 9), (-159, -999, 9, 1999))
    ball = Sprite(Mask.circle(size), (50.3, 0.7), pivot="center")
    options = {"gravity": np.multiply(down, 1500), "restitution": 0.6, "friction": 0.2}
    moves = list(roll(world, ball, (40, 30), rate, 3, **options))
    assert 3 <= sum(len(move.hits) for move in moves) <= 20
    assert {(move.position, move.velocity) for move in moves[-9:]} == {(ball.position, (0, 0))}
    assert np.dot(ball.position, down) == 150 - size / 2


@pytest.mark.parametrize("rate", [20, 30, 60, 1000])
def test_a_ball_comes_to_rest_under_gravity_that_the_game_adds(rate):
    world, ball, fall = world_of((-99, 0, 199, 9)), Sprite(BALL, (0, -100)), 0
    for dt in frames(rate, 4):
        velocity = 0, fall + 1500 * dt
        move = world.bounce(ball, velocity, against=None, dt=dt, restitution=0.6)
        fall = move.velocity[1]
    assert (ball.y, fall, move.hits) == (-8, 0, ())


@each_rate
def test_a_damped_ball_comes_to_rest_in_any_pit(chance, rate):
    for _ in range(6):
        sides = [Sprite(*half_plane(sign * chance.uniform(10, 80), 400)) for sign in (1, -1)]
        world = world_of(*chance.choice((sides, [bowl(chance.randint(90, 200))])))
        ball = Sprite(chance.choice((BALL, *BODIES.values())), (0, -70), pivot="center")
        options = {"restitution": chance.choice((0, 0.5, 0.8)), "friction": chance.choice((0.2, 1))}
        moves = list(
            roll(world, ball, (chance.uniform(-60, 60), 0), rate, 5, gravity=1500, **options)
        )
        last = moves[len(moves) * 9 // 10 :]
        assert len({pixel_of(move) for move in last}) == 1, options
        assert not any(move.hits for move in last)


def pixel_of(move):
    return tuple(map(math.floor, move.position))


@each_rate
@pytest.mark.parametrize(
    "start", [(-50, -150), (-60, -26), (3, -60)], ids=["high", "rolling", "low"]
)
def test_an_elastic_ball_in_a_bowl_keeps_its_energy(rate, start):
    ball = Sprite(BALL, start, pivot="center")
    moves = roll(world_of(bowl(200)), ball, (0, 0), rate, 20 if rate == 1000 else 60, gravity=1500)
    heights = [math.hypot(*move.velocity) ** 2 / 3000 - move.position[1] - 4 for move in moves]
    assert 0.97 < min(heights) / (-start[1] - 4) <= max(heights) / (-start[1] - 4) < 1.03


@each_rate
@pytest.mark.parametrize(
    ("degrees", "friction", "restitution"),
    [(10, 0, 0), (10, 0, 1), (30, 0, 1), (45, 0.3, 0), (45, 0.3, 1), (30, 0.8, 0.5)],
)
def test_a_ball_slides_down_a_slope_or_is_held_by_friction(rate, degrees, friction, restitution):
    world, ball = world_of(Sprite(*half_plane(degrees))), Sprite(BALL, (-50, -99))
    world.move(ball, (0, 200), against=None)
    start = ball.position
    *_, last = roll(
        world, ball, (0, 0), rate, 0.5, gravity=1500, restitution=restitution, friction=friction
    )
    cos, sin = direction(degrees)
    expected = max(sin - friction * cos, 0) * 1500 * 0.5**2 / 2
    assert math.dist(start, last.position) == pytest.approx(expected, rel=0.2, abs=2)


@pytest.mark.parametrize("rate", [20, 60, 1000, "ragged"])
@pytest.mark.parametrize("wall", [0, 90, 180, 270, 30])
def test_with_no_gravity_a_slow_ball_comes_back(rate, wall):
    world, inward = world_of(Sprite(*half_plane(wall, 100))), direction(wall + 90).round(12)
    for speed in range(10, 300, 14 if rate == 1000 else 2):
        ball = Sprite(BALL, -8 * inward, pivot="center")
        *_, move = roll(world, ball, speed * inward, rate, 8 / speed, restitution=0.9)
        assert math.hypot(*move.velocity) == pytest.approx(0.9 * speed, rel=0.01)


@pytest.mark.parametrize("verb", ["walk", "glide", "bounce"])
def test_in_no_time_the_velocity_is_kept(verb):
    world, sprite = world_of((0, 16, 99, 9), (8, 0, 9, 16)), Sprite(BOX, (0.25, 0.5))
    options = {} if verb == "glide" else {"gravity": 900}
    move = getattr(world, verb)(sprite, (50, 70), against=None, dt=0, **options)
    assert (move.position, move.velocity, move.on_floor) == ((0.25, 0.5), (50, 70), True)


@pytest.mark.parametrize("gravity", [0, 900, (-300, 50)])
@pytest.mark.parametrize("dt", [0, 1 / 240, 1 / 20, 0.4])
def test_a_batch_bounces_as_each_new_sprite_would(chance, gravity, dt):
    wide = Sprite(Mask.rect(4, 4), (0, -60), pivot="center", body_mask=Mask.rect(40, 20))
    world = world_of(bowl(200), wide, one_way=[(-60, -120, 120, 2)])
    positions = [np.add(chance.point(110), (0, -100)) for _ in range(150)]
    velocities = [chance.point(300) for _ in positions]
    options = {"dt": dt, "gravity": gravity, "restitution": 0.7, "friction": 0.1}
    ends, speeds = Batch(BALL, positions, pivot="midbottom").bounce(world, velocities, **options)
    for i, position in enumerate(positions):
        ball = Sprite(BALL, position, pivot="midbottom")
        move = world.bounce(ball, velocities[i], against=None, **options)
        assert (tuple(ends[i]), tuple(speeds[i])) == (move.position, move.velocity)
