"""`debug` refuses what the core refuses, with the same errors."""

import pytest
from bad_input import BAD_NUMBERS, BAD_POINTS, BAD_SHAPES, refused

from hitmask import Mask, Sprite, debug

BALL = Sprite(Mask.circle(9))
BAD_VIEWS = [(value, error) for value, error in BAD_SHAPES if value is not None]


@pytest.mark.parametrize(
    ("name", "table", "call"),
    [
        ("shape", BAD_SHAPES, lambda v: debug.picture([v])),
        ("view", BAD_VIEWS, lambda v: debug.picture([BALL], view=v)),
        ("delta", BAD_POINTS, lambda v: debug.picture([], sweeps=[(BALL, v)])),
        ("turn", BAD_NUMBERS, lambda v: debug.picture([], sweeps=[(BALL, (1, 1), v)])),
        ("start", BAD_POINTS, lambda v: debug.picture([BALL], rays=[(v, (0, 0))])),
        ("end", BAD_POINTS, lambda v: debug.picture([BALL], rays=[((0, 0), v)])),
    ],
)
def test_bad_arguments(name, table, call):
    for value, error in table:
        with refused(error, name):
            call(value)
