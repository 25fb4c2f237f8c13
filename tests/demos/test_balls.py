import pytest
from pygame import Vector2

from hitmask.demos._kit import Keys
from hitmask.demos.balls import HEIGHT, KNOCK, WALL, WIDTH, Balls


def arranged(*states):
    demo = Balls()
    for ball, (position, velocity) in zip(demo.balls, states, strict=True):
        ball.position, ball.velocity = position, Vector2(velocity)
    return demo


def listen(demo, frames, keys=None):
    sounds = []
    for _ in range(frames):
        demo.step(keys)
        sounds += demo.sounds
    return sounds


@pytest.mark.parametrize("seed", range(3))
def test_they_keep_bouncing_and_never_overlap_or_leave(seed):
    demo = Balls(seed)
    big, small = demo.balls
    for _ in range(1500):
        before = [ball.velocity.copy() for ball in demo.balls]
        demo.step()
        assert not big.overlaps(small)
        assert all(ball.box.intersection((0, 0, WIDTH, HEIGHT)) == ball.box for ball in demo.balls)
        assert not demo.sounds or before != [big.velocity, small.velocity]
    assert demo.impacts[WALL] > 20
    assert demo.impacts[KNOCK] > 3


def test_a_wall_sounds_once():
    demo = arranged(((40, 100), (-0.5, 0)), ((300, 100), (0, 0)))
    assert listen(demo, 60) == [WALL]
    assert demo.big.velocity == (0.5, 0)


def test_a_hit_sounds_once_and_keeps_the_momentum():
    demo = arranged(((150, 100), (0.5, 0)), ((210, 110), (-0.5, 0)))
    before = sum((ball.velocity * ball.mass for ball in demo.balls), Vector2())
    assert listen(demo, 60) == [KNOCK]
    assert sum((ball.velocity * ball.mass for ball in demo.balls), Vector2()) == before


def test_leaning_on_a_wall_is_silent():
    demo = arranged(((30, 100), (0, 0)), ((300, 100), (0, 0)))
    assert listen(demo, 30, Keys({"left"})) == []
