"""`Navigator.nearest` against the distances to all free positions."""

import itertools

import numpy as np
import pytest
import reference
from chance import world_of

from hitmask import Mask, Sprite, World

EDGE = 2**30
DOT = Sprite(Mask.rect(1, 1))


def check(guide, positions, point, snap="floor"):
    """Ties may go either way. Squares can reach 2**63, so they are unsigned."""
    found = guide.nearest(point)
    assert (type(found), *map(type, found)) == (tuple, int, int)
    squares = (abs(positions - reference.snap(point, snap)).astype(np.uint64) ** 2).sum(1)
    assert list(found) in positions[squares == squares.min()].tolist(), point


def test_no_free_position_is_nearer(chance, courses):
    for course in courses(8):
        positions = course.positions(course.free)
        far = [chance.point(reach) for reach in (300, 10**4, 10**6, EDGE)]
        for point in *far, *(course.point() for _ in range(25)):
            check(course.guide, positions, point, course.sprite.snap)


def test_a_few_holes_in_a_wide_rock(chance):
    for _ in range(20):
        holes = np.zeros((chance.randint(1, 400), chance.randint(1, 400)), bool)
        for _ in range(chance.randint(1, 4)):
            holes[tuple(map(chance.randrange, holes.shape))] = True
        rock = Sprite(Mask.from_array(~holes), (-200, -200))
        guide = world_of(rock).navigator(DOT, against=None, within=rock.box)
        for _ in range(15):
            check(guide, np.argwhere(holes)[:, ::-1] - 200, chance.point(300))


@pytest.mark.parametrize(("x", "y"), [*itertools.product((-EDGE, EDGE - 70), repeat=2)])
def test_from_one_end_of_the_coordinates_to_the_other(x, y):
    guide = World().navigator(DOT, against=None, within=(x, y, 70, 70))
    positions = np.argwhere(np.ones((70, 70))) + np.array((x, y))
    for point in itertools.product((-EDGE, 0, EDGE), repeat=2):
        check(guide, positions, point)


@pytest.mark.parametrize(
    ("snap", "expected"), [("floor", (-3, 2)), ("trunc", (-2, 2)), ("round", (-3, 3))]
)
def test_the_point_is_snapped_as_the_sprite_is(snap, expected):
    guide = World().navigator(Sprite(DOT.mask, snap=snap), against=None, within=(-9, -9, 20, 20))
    assert guide.nearest((-2.5, 2.5)) == expected


def test_a_body_that_fits_nowhere():
    guide = world_of((0, 0, 99, 99)).navigator(DOT, against=None, within=(0, 0, 99, 99))
    assert guide.free == ~Mask.rect(99, 99)
    assert guide.nearest((5, 5)) is guide.nearest((-500, 5)) is guide.route((5, 5), (5, 5)) is None
    assert guide.directions([(5, 5), (-500, 5)], (9, 9)).tolist() == [[0, 0], [0, 0]]
