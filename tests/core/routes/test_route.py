"""`Navigator.route` against flood fill, `sweep` and Dijkstra's algorithm."""

import itertools
import math

import numpy as np
import pytest
from chance import world_of
from scipy import sparse
from scipy.sparse import csgraph
from stages import BODIES

from hitmask import Mask, Sprite, Terrain, World

DOT = Sprite(Mask.rect(1, 1))


def lengths_from(free, cell):
    """Of the shortest ways by steps in eight directions that cut no corner."""
    number = np.arange(free.size).reshape(free.shape)
    square = free[:-1, :-1] & free[:-1, 1:] & free[1:, :-1] & free[1:, 1:]
    kinds = [
        (number[:, :-1], number[:, 1:], free[:, :-1] & free[:, 1:], 1),
        (number[:-1], number[1:], free[:-1] & free[1:], 1),
        (number[:-1, :-1], number[1:, 1:], square, math.sqrt(2)),
        (number[:-1, 1:], number[1:, :-1], square, math.sqrt(2)),
    ]
    steps = [(a[can], b[can], np.full(can.sum(), cost)) for a, b, can, cost in kinds]
    starts, ends, costs = map(np.concatenate, zip(*steps, strict=True))
    graph = sparse.csr_matrix((costs, (starts, ends)), (free.size, free.size))
    return csgraph.dijkstra(graph, directed=False, indices=number[cell]).reshape(free.shape)


def check(world, sprite, window, start, goals):
    """Gives the routes."""
    guide = world.navigator(sprite, against=None, within=window)
    left, top, width, height = window
    first, probe = guide.nearest(start), sprite.body()
    lengths = lengths_from(guide.free.to_array(), (first[1] - top, first[0] - left))
    routes = [guide.route(start, goal) for goal in goals]
    for goal, route in zip(goals, routes, strict=True):
        last = guide.nearest(goal)
        shortest = lengths[last[1] - top, last[0] - left]
        assert (route is None) == (shortest == math.inf), (start, goal)
        if route is None:
            continue
        assert (type(route), route[0], route[-1]) == (list, first, last)
        assert {(type(each), *map(type, each)) for each in route} == {(tuple, int, int)}
        assert all(0 <= x - left < width and 0 <= y - top < height for x, y in route)
        legs = list(itertools.pairwise(route))
        assert sum(itertools.starmap(math.dist, legs)) <= shortest + 1e-7, (start, goal)
        for here, there in legs:
            probe.position = here
            assert here != there
            assert world.sweep(probe, np.subtract(there, here)) is None, (here, there)
    return routes


def test_a_route_is_free_and_short_and_is_found_if_there_is_one(courses):
    found = 0
    for course in courses(25):
        goals = [course.point() for _ in range(12)]
        found += sum(map(bool, check(course.world, course.sprite, course.window, goals[0], goals)))
    assert found > 50


def test_tunnels_that_are_dug_just_wide_enough(chance):
    for _ in range(20):
        pose = {"pivot": chance.choice((None, "center", "midbottom")), "angle": chance.angle()}
        digger = Sprite(chance.choice([*BODIES.values()]), (-100, 0), **pose)
        rock = Terrain()
        rock.fill((-200, -200, 400, 400))
        rock.carve(digger)
        while digger.x < 100:
            slope = chance.choice((0.1, 0.5, 0.9))
            down = 1 if chance.randint(-40, 40) > digger.y else -1
            for _ in range(25):
                step = (0, down) if chance.random() < slope else (1, 0)
                digger.position = np.add(digger.position, step)
                rock.carve(digger)
        world, window = world_of(rock), (-110, -70, 240, 140)
        (route,) = check(world, digger, window, (-100, 0), [digger.position])
        assert (route[0], route[-1]) == ((-100, 0), digger.position)


@pytest.mark.parametrize("size", [(1, 1), (1, 200), (200, 1), (2, 1100), (1100, 2), (64, 64)])
def test_narrow_windows(chance, size):
    ends = [(0, 0), size, (size[0], 0), (size[0] // 2, size[1] // 2)]
    for count in 0, 1, 9:
        posts = [(*map(chance.randrange, size), 1, 1) for _ in range(count * (size != (1, 1)))]
        for start in ends:
            check(world_of(*posts), DOT, (0, 0, *size), start, ends)


@pytest.mark.parametrize("step", [1, -1])
def test_the_longest_window(step):
    world = world_of((*(65_000, 0)[::step], *(1, 2)[::step]))
    ends = [(0, 0), (65_535, 0)[::step]]
    for start in ends:
        assert all(check(world, DOT, (0, 0, *(65_536, 3)[::step]), start, ends))


@pytest.mark.parametrize("at", [-(2**30), 2**30 - 40])
def test_a_route_at_the_edge_of_the_coordinates(at):
    world, ends = world_of((at + 20, at, 1, 30)), [(at, at), (at + 39, at), (0, 0)]
    assert all(check(world, DOT, (at, at, 40, 40), ends[0], ends))


def test_a_route_to_where_it_starts_is_one_position():
    guide = World().navigator(DOT, against=None, within=(0, 0, 9, 9))
    assert guide.route((3.25, 4), (3.75, 4.5)) == [(3, 4)]


def test_no_route_slips_through_a_diagonal_wall():
    wall = Sprite(Mask.from_array(np.eye(70)))
    assert check(world_of(wall), DOT, wall.box, (9, 0), [(0, 9), (68, 69)]) == [None, None]


def test_no_route_leaves_the_window():
    world, ends = world_of((10, 0, 1, 20)), [(0, 0), (19, 0)]
    assert world.navigator(DOT, against=None, within=(0, 0, 20, 20)).route(*ends) is None
    assert all(check(world, DOT, (0, 0, 20, 21), ends[0], ends))
