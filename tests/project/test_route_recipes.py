"""The recipes of docs/routes.md, and the one for pymunk, as games use them."""

import math
import re

import numpy as np
import pytest
from manual import text_of

from hitmask import Batch, Mask, Sprite, Terrain, World

PAGES = text_of("routes.md") + text_of("engines.md")
CORNERS = [(-90, -80), (90, -70), (80, 90), (-85, 60)]


def recipe(name, **names):
    names |= {"np": np, "Mask": Mask, "Sprite": Sprite}
    exec(re.search(rf"^def {name}\(.*?\n(?=\n\n|```)", PAGES, re.DOTALL | re.MULTILINE)[0], names)
    return names[name]


@pytest.fixture
def world():
    """A cross of walls round the origin."""
    world = World("walls")
    world.add((-5, -100, 10, 200), "walls")
    world.add((-100, -5, 200, 10), "walls")
    return world


def guide_for(world, sprite):
    return world.navigator(sprite, against="walls", within=(-130, -130, 260, 260))


@pytest.mark.parametrize("speed", [0.1, 1, 1.67, 30])
@pytest.mark.parametrize("asks_every_frame", [False, True])
def test_a_follower_arrives_in_the_time_that_its_route_takes(world, speed, asks_every_frame):
    follow = recipe("follow", pygame=pytest.importorskip("pygame"))
    sprite = Sprite(Mask.circle(9), CORNERS[-1], pivot="center")
    guide = guide_for(world, sprite)
    for goal in CORNERS:
        route = guide.route(sprite.position, goal)
        waypoints = route[1:]
        for _ in range(math.ceil(1.05 * sum(map(math.dist, route, route[1:])) / speed)):
            if asks_every_frame:
                waypoints = guide.route(sprite.position, goal)[1:]
            follow(sprite, waypoints, speed)
        assert math.dist(sprite.position, goal) < 1.5


@pytest.mark.parametrize("goal", CORNERS)
def test_eager_enemies_press_on_the_wall_of_a_closed_room(goal):
    eager_directions, world, room = recipe("eager_directions"), World("walls"), Terrain()
    room.fill(Sprite(Mask.circle(50), goal, pivot="center"))
    room.carve(Sprite(Mask.circle(40), goal, pivot="center"))
    world.add(room, "walls")
    body, positions = Mask.circle(8), np.array([(0, 0), (120, -5), (3, 120), goal])
    guide = guide_for(world, Sprite(body, pivot="center"))
    for _ in range(200):
        steps = 2 * eager_directions(guide, positions, goal)
        positions, _ = Batch(body, positions, pivot="center").glide(world, steps)
    assert np.hypot(*(positions - goal).T) == pytest.approx([29, 29, 29, 0], abs=2)


def test_spawn_points_fit_and_have_a_way_to_the_hero(world):
    for wall in (95, 0, 5, 100), (0, 95, 100, 5):  # which close one corner of the cross
        world.add(wall, "walls")
    sprite = Sprite(Mask.circle(9))
    guide, rng = guide_for(world, sprite), np.random.default_rng(0)
    spots = recipe("spawn_points")(guide, (-130, -130), CORNERS[0], 200, rng)
    assert len(spots) == 200
    assert not Batch(sprite.mask, spots).overlapping(world).size
    assert all(guide.route(spot, CORNERS[0]) and math.dist(spot, CORNERS[0]) > 50 for spot in spots)


@pytest.mark.parametrize("eye", [(-30.5, -30.25), (40, 33)])
def test_a_guard_sees_what_is_before_him_and_not_behind_a_wall(world, eye):
    field_of_view, is_in_view = recipe("field_of_view"), recipe("is_in_view")
    for facing in range(0, 360, 15):
        view = field_of_view(world, eye, facing, spread=22.5)
        way = np.array([math.cos(math.radians(facing)), -math.sin(math.radians(facing))])
        for distance in -20, 20, 70, 130:
            thief = Sprite(Mask.rect(1, 1), eye + distance * way)
            is_hidden = world.raycast(eye, thief.position) is not None
            assert is_in_view(view, thief) == (0 < distance < 120 and not is_hidden)


@pytest.mark.parametrize("gravity", [(0, 900), (0, -900), (900, 0), (-900, 0)])
def test_a_hull_comes_to_rest_inside_a_cave_of_segments(gravity):
    pymunk = pytest.importorskip("pymunk")
    simplify = pytest.importorskip("pymunk.autogeometry").simplify_curves
    segments_of = recipe("segments_of", pymunk=pymunk, simplify_curves=simplify)
    space, rock = pymunk.Space(), Terrain()
    assert segments_of(rock, space) == []
    rock.fill((-400, -300, 300, 300))
    rock.carve(Sprite(Mask.circle(150), (-250, -150), pivot="center"))
    crate = Sprite(Mask.rect(10, 6), (-240, -160), pivot="midbottom", scale=3)
    hull = recipe("hull_of", pymunk=pymunk)(crate)
    space.gravity = gravity
    space.add(hull.body, hull, *segments_of(rock, space))
    for _ in range(2000):
        space.step(1 / 60)
        crate.position, crate.angle = hull.body.position, -np.degrees(hull.body.angle)
    assert not crate.overlaps(rock)
    assert crate.distance(rock) < 4
