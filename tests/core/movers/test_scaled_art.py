"""A scene that is scaled up has the same floors, walls and stairs. Lengths are in art pixels."""

import functools
import math

import numpy as np
import pytest
from chance import world_of
from stages import BODIES, degrees_between, direction, hill, under

from hitmask import Mask, Sprite, World

BOX = BODIES["box"]
each_scale = pytest.mark.parametrize("k", [2, 2.25, 3, 4, 8])


@functools.cache
def enlarged(mask, k):
    return Sprite(mask, scale=k).footprint()[0]


class Scene:
    """Scaled with `scale` or as larger pictures, and perhaps mirrored."""

    def __init__(self, k, baked=False, side=1):
        self.k, self.baked, self.side, self.world = k, baked, side, World()

    def __repr__(self):
        return f"Scene({self.k}, {self.baked}, {self.side})"

    def sprite(self, mask, corner):
        mask, scale = (enlarged(mask, self.k), 1) if self.baked else (mask, self.k)
        return Sprite(mask, self.to_screen(corner), scale=scale, pivot=(0, 0), flip_x=self.side < 0)

    def ground(self, mask, corner, **options):
        self.world.add(self.sprite(mask, corner), **options)

    def to_screen(self, vector):
        return np.multiply(vector, (self.k * self.side, self.k))

    def to_art(self, vector):
        return np.divide(vector, (self.k * self.side, self.k))

    def call(self, verb, sprite, delta, **options):
        return getattr(self.world, verb)(sprite, self.to_screen(delta), against=None, **options)


def scenes(k):
    return Scene(k), Scene(k, baked=True, side=-1)


def slope(degrees):
    return under(hill(degrees, flat=0, length=160), depth=8)


@each_scale
@pytest.mark.parametrize("degrees", [14, 27, 45])
@pytest.mark.parametrize("body", [BOX, BODIES["round"]], ids=["box", "round"])
@pytest.mark.parametrize("one_way", [False, True])
def test_he_walks_up_and_down_slopes(k, degrees, body, one_way):
    for scene in scenes(k):
        scene.ground(*slope(degrees), one_way=one_way)
        hero = scene.sprite(body, (30, -90))
        scene.call("walk", hero, (0, 200))
        for way, end in (2, 110), (-2, 30):
            for _ in range(40):
                normal = scene.to_art(scene.call("walk", hero, (way, 0.5)).floor.normal)
                assert degrees_between(normal, direction(-90 - degrees)) < 10
            assert scene.to_art(hero.position)[0] == pytest.approx(end, abs=0.5), scene


@each_scale
def test_a_body_of_8_by_8_still_walks_45_degrees(k):
    for scene in scenes(k):
        scene.ground(*slope(45))
        hero = scene.sprite(Mask.rect(8, 8), (30, -90))
        scene.call("walk", hero, (0, 200))
        assert all(scene.call("walk", hero, (2, 0.5)).floor for _ in range(40))
        assert scene.to_art(hero.position)[0] == pytest.approx(110, abs=0.5)


@each_scale
@pytest.mark.parametrize("body", [BOX, BODIES["round"]], ids=["box", "round"])
def test_he_slides_down_63_degrees_and_cannot_climb_it(k, body):
    for scene in scenes(k):
        scene.ground(*under(hill(63.4, length=60), depth=8))
        hero = scene.sprite(body, (90, -140))
        for way in 0, 2:
            for _ in range(60):
                move = scene.call("walk", hero, (way, 3))
            assert move.floor
            assert hero.bounds.bottom / k >= -6, scene


@each_scale
@pytest.mark.parametrize("degrees", [14, 27, 45])
@pytest.mark.parametrize(
    "body", [BOX, BODIES["round"], Mask.rect(8, 8)], ids=["box", "round", "small"]
)
def test_it_glides_along_slopes(k, degrees, body):
    for scene in scenes(k):
        scene.ground(*slope(degrees))
        sprite = scene.sprite(body, (30, -90))
        scene.call("move", sprite, (0, 200))
        for heading in 45 - degrees, 135 - degrees:
            start = sprite.position
            for _ in range(50):
                scene.call("glide", sprite, 2 * direction(heading))
            gone = math.dist(start, sprite.position) / k
            assert gone == pytest.approx(100 / math.sqrt(2), rel=0.1), scene


@each_scale
@pytest.mark.parametrize("degrees", [14, 27, 45])
@pytest.mark.parametrize("body", [BOX, BODIES["round"]], ids=["box", "round"])
def test_it_bounces_off_slopes(k, degrees, body):
    for scene in scenes(k):
        scene.ground(*slope(degrees))
        for x in np.arange(60, 70, 0.7):
            hit = scene.call("bounce", scene.sprite(body, (x, -110)), (0, 90)).hits[0]
            assert degrees_between(scene.to_art(hit.normal), direction(-90 - degrees)) < 8, scene


@pytest.mark.parametrize("k", [2, 3, 8])
def test_a_scaled_scene_gives_the_scaled_path(chance, k):
    """He runs and jumps over hills and kerbs. A landing can be a frame apart."""
    x = np.arange(300)
    ground = under(np.round(20 * np.sin(x / 30)) - 2 * (x // 40 % 2) - 9 * (x > 250), depth=8)
    small, large = Scene(1), Scene(k)
    for scene in small, large:
        scene.ground(*ground)
    heroes = [scene.sprite(BOX, (100, -50)) for scene in (small, large)]
    falls = [0, 0]
    for _ in range(12):
        steer = (
            chance.choice((-2, -1, 1, 2)) if 70 < heroes[0].x < 200 else np.sign(150 - heroes[0].x)
        )
        for frame in range(32):
            for i, scene in enumerate((small, large)):
                move = scene.call("walk", heroes[i], (steer, falls[i]), gravity=0.5 * scene.k)
                falls[i] = -4 if move.floor and frame == 0 else move.velocity[1] / scene.k
            assert math.dist(heroes[0].position, large.to_art(heroes[1].position)) < 5


@pytest.mark.parametrize(
    ("size", "step", "kerb", "climbs"),
    [((24, 48), None, 6, True), ((24, 48), None, 7, False), ((96, 128), 2, 3, False)],
)
def test_the_default_step_follows_the_body(size, step, kerb, climbs):
    for side in 1, -1:
        world = world_of((-500, 0, 1000, 9), (100 * side - 200 * (side < 0), -kerb, 200, kerb))
        hero = Sprite(Mask.rect(*size), pivot="midbottom")
        move = world.walk(hero, (150 * side, 1), against=None, step=step)
        assert (hero.y, move.on_wall) == (-kerb * climbs, not climbs)


def test_a_large_box_that_falls_on_a_corner_goes_straight_back():
    world = world_of((0, 0, 100, 100))
    for overlap in range(1, 20):
        box = Sprite(Mask.rect(64, 64), (overlap - 64, -70))
        assert world.bounce(box, (0, 10), against=None).velocity == (0, -10)


def test_a_smooth_ball_rests_near_the_edge_of_a_block():
    world, ball = world_of((0, 0, 100, 100)), Sprite(Mask.circle(64), (10, -40), pivot="center")
    velocity = 0, 0
    for _ in range(200):
        velocity = world.bounce(ball, velocity, against=None, gravity=0.5, restitution=0.5).velocity
    assert (ball.position, velocity) == ((10, -32), (0, 0))


def test_a_paddle_stops_at_a_post():
    for y in range(-2, 9):
        world, paddle = world_of((120, y, 6, 6)), Sprite(Mask.rect(100, 12))
        for _ in range(20):
            world.glide(paddle, (3, 0), against=None)
        assert paddle.position == (20, 0)


@each_scale
@pytest.mark.parametrize("speed", [0.5, 2, 5])
@pytest.mark.parametrize("spare", [-1, 0, 1])
def test_a_round_body_enters_a_passage_that_it_fits_and_otherwise_rests(k, speed, spare):
    disc = Sprite(BODIES["round"], (-16 * k, -20 * k), scale=k)
    world = world_of((0, -500, 500, 500), (0, 16 * k + spare, 500, 500))
    path = [
        (world.glide(disc, (speed, speed), against=None), disc.bounds)[1]
        for _ in range(int(60 * k / speed))
    ]
    assert disc.x > 0 if spare >= 0 else len(set(path[-9:])) == 1
