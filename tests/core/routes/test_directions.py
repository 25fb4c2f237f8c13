"""What holds of every answer of `Navigator.directions`, whichever way it leads round a wall."""

import numpy as np
import pygame
import pytest
import reference
from chance import world_of

from hitmask import Mask, Sprite, World

DOT = Sprite(Mask.rect(1, 1))


def unit(vectors):
    lengths = np.linalg.norm(vectors, axis=-1, keepdims=True)
    return vectors / np.where(lengths, lengths, 1)


def test_a_vector_has_length_one_except_at_the_goal_and_where_there_is_no_way(courses):
    for course in courses(12):
        for goal in course.point(), course.point():
            at = course.cell(course.guide.nearest(goal))
            leads = course.parts == course.parts[at]
            leads[at] = False
            found = course.guide.directions(course.positions(course.free), goal)
            assert np.array_equal(found.any(1), leads[course.free])
            assert np.allclose(np.hypot(*found.T), leads[course.free], rtol=0, atol=1e-12)


def test_points_stand_for_their_nearest_and_from_outside_lead_to_it(chance, courses):
    for course in courses(8):
        guide, goal, (height, width) = course.guide, course.point(), course.free.shape
        points = [course.point() for _ in range(80)] + [chance.point(2**n) for n in range(7, 31, 3)]
        target = guide.nearest(goal)
        for point, found in zip(points, guide.directions(points, goal), strict=True):
            nearest, snapped = guide.nearest(point), reference.snap(point, course.sprite.snap)
            y, x = course.cell(snapped)
            has_way = course.parts[course.cell(nearest)] == course.parts[course.cell(target)]
            if nearest == snapped:  # Its fractions may bend the way.
                assert np.hypot(*found) == pytest.approx(float(has_way and nearest != target))
            elif 0 <= x < width and 0 <= y < height:
                assert found.tolist() == guide.directions(nearest, target).tolist()
            elif has_way:
                assert np.allclose(found, unit(np.subtract(nearest, snapped)), rtol=0, atol=1e-12)
            else:
                assert not found.any()


def test_in_the_open_it_points_straight_at_the_goal(chance):
    """The window's edge counts as a wall, so the goal is kept off it where there is room."""
    for size in (1, 1), (1, 90), (90, 1), (64, 64), (200, 130), (1100, 9):
        corner = chance.pair(500)
        guide = World().navigator(Sprite(Mask.circle(9)), against=None, within=(*corner, *size))
        positions = np.argwhere(np.ones(size)) + corner
        low = np.greater(size, 2).astype(int)
        high = size - low - 1
        for goal in np.add(
            corner, [low, high, [*map(chance.randint, low.tolist(), high.tolist())]]
        ):
            found = guide.directions(positions, goal)
            assert np.allclose(found, unit(goal - positions), rtol=0, atol=1e-12)


def test_an_answer_does_not_depend_on_what_was_asked_before(chance, courses):
    for course in courses(6):
        goals, positions = [course.point(), course.point()], course.positions(course.free)
        expected = [course.new_guide().directions(positions, goal) for goal in goals]
        for _ in range(60):
            which = chance.random() < 0.2
            rows = chance.choices(range(len(positions)), k=chance.choice((0, 1, 1, 1, 5)))
            found = course.guide.directions(positions[rows], goals[which])
            assert np.array_equal(found, expected[which][rows])

        # From the goal outwards, the wave has hardly passed each position that is asked.
        guide, rows = course.new_guide(), np.argsort(abs(positions - goals[0]).sum(1))[:400]
        found = [guide.directions(positions[row], goals[0]) for row in rows]
        assert np.array_equal(found, expected[0][rows])
        assert np.array_equal(guide.directions(positions[::-1], goals[0]), expected[0][::-1])


@pytest.fixture
def guide():
    return world_of((10, 0, 3, 15)).navigator(DOT, against=None, within=(0, 0, 30, 30))


GRID = np.arange(24).reshape(3, 4, 2) * 7 % 30
ROWS = GRID.reshape(-1, 2)


@pytest.mark.parametrize(
    "positions",
    [
        *((3, 4), [3.5, 4], pygame.Vector2(3, 4), ROWS[1], ROWS[:1], ROWS, GRID, GRID[None]),
        *(ROWS.tolist(), GRID.tolist(), [pygame.Vector2(3, 4), (20, 1)]),
        *(ROWS.astype(kind) for kind in ("u1", ">i2", "f4", "f8", "O")),
        *((ROWS + 0.5)[::2], (ROWS + 0.5)[::-1, ::-1], np.asfortranarray(GRID + 0.5)),
        *(np.broadcast_to(ROWS[1] + 0.5, (5, 2)), np.zeros((0, 2)), np.zeros((3, 0, 2))),
    ],
)
def test_the_result_has_the_shape_of_the_positions(guide, positions):
    before = np.array(positions, float)
    found = guide.directions(positions, (25, 2))
    assert (type(found), found.dtype, found.shape) == (np.ndarray, np.float64, before.shape)
    each = [guide.directions(pair, (25, 2)).tolist() for pair in before.reshape(-1, 2).tolist()]
    assert found.reshape(-1, 2).tolist() == each
    assert np.array_equal(positions, before)


def test_an_empty_list_has_no_rows(guide):
    assert guide.directions([], (25, 2)).shape == (0, 2)


def test_a_result_is_the_callers_to_change(guide):
    found = guide.directions(ROWS, (25, 2))
    found *= 2
    assert np.array_equal(found, 2 * guide.directions(ROWS, (25, 2)))
