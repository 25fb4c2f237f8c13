"""Wrong arguments, each with the error that every call must raise for it."""

import math
from contextlib import contextmanager

import numpy as np
import pytest

from hitmask import LimitError, Mask, World

DOT = Mask.rect(1, 1)

BAD_NUMBERS = [
    ("3", TypeError),
    (None, TypeError),
    (1j, TypeError),
    (math.nan, ValueError),
    (-math.inf, ValueError),
    (10**5000, LimitError),
]
NOT_PAIRS = [5, None, "xy", b"xy", (1,), (1, 2, 3), {1, 2}, {0: 1, 1: 2}, np.zeros(()), DOT]
BAD_POINTS = [
    *((value, TypeError) for value in NOT_PAIRS),
    *(((0, value), error) for value, error in BAD_NUMBERS),
    ((2**32, 0), LimitError),
    ((0, -1e300), LimitError),
]
BAD_SHAPES = [
    *((value, TypeError) for value in (DOT, None, "rect", (1, 2), World())),
    *((value, TypeError) for value in (b"rect", {1, 2, 3, 4}, dict.fromkeys(range(4), 1))),
    *(((0, 0, value, 1), error) for value, error in BAD_NUMBERS),
    ((0, 0, -1, 1), ValueError),
    ((2**30, 0, 1, 1), LimitError),
]


@contextmanager
def refused(error, name):
    """The block raises exactly this error, with a short message that names the argument."""
    with pytest.raises(error, match=name) as caught:
        yield
    assert caught.type is error
    assert len(str(caught.value)) < 250
