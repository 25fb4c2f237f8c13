"""The Python modules take what the core takes, and ordered iterables as pairs and rectangles."""

from decimal import Decimal
from fractions import Fraction
from itertools import count

import numpy as np
import pytest
from bad_input import refused

from hitmask import LimitError, Mask, _core, debug
from hitmask.raster import Canvas
from hitmask.text import TextSprite

NUMBERED = Canvas.from_array(np.arange(20).reshape(4, 5), 8)


class OnlyIterable:
    def __init__(self, items):
        self.items = items

    def __iter__(self):
        return iter(self.items)


@pytest.mark.parametrize("kind", [float, np.float32, np.uint8, Fraction, Decimal])
def test_a_whole_number_may_be_of_any_real_type(kind):
    assert Canvas(kind(3), kind(1), kind(4)) == Canvas(3, 1, 4)
    assert Mask.from_text("abc", width=kind(3)) == Mask.rect(3, 1)
    assert repr(TextSprite(0, 0, kind(3), kind(1), "abc")) == repr(TextSprite(0, 0, 3, 1, "abc"))


@pytest.mark.parametrize("color", [0xFFFFFFFF, float(0xFFFFFFFF), np.uint32(0xFFFFFFFF)])
def test_a_colour_may_be_larger_than_any_coordinate(color):
    canvas = Canvas(1, 1, 32)
    canvas.pset((0, 0), color)
    assert canvas.point((0, 0)) == 0xFFFFFFFF


@pytest.mark.parametrize(
    "form",
    [
        list,
        np.array,
        iter,
        OnlyIterable,
        lambda numbers: (number for number in numbers),
        lambda numbers: dict(enumerate(numbers)).values(),
    ],
)
def test_a_pair_or_rectangle_may_be_any_ordered_iterable(form):
    assert NUMBERED.point(form((1.5, 2))) == 11
    assert NUMBERED.get(form((1, 2, 2, 1))).pixels.tolist() == [[11, 12]]


@pytest.mark.parametrize("numbers", [lambda: iter([1]), count])
def test_an_iterator_of_the_wrong_length_is_refused(numbers):
    with refused(TypeError, "position must be a pair"):
        NUMBERED.point(numbers())


def test_each_edge_of_a_window_is_floored():
    window, floored = (0.5, -0.5, 2.7, 2.4), (0, -1, 3, 2)
    assert NUMBERED.get(window) == NUMBERED.get(floored)
    assert NUMBERED.get(window).to_mask() == NUMBERED.to_mask().crop(window)
    assert debug.picture([floored], view=window) == debug.picture([floored], view=floored)


@pytest.mark.parametrize("width", [_core.MAX_SIDE + 1, 10**400], ids=["wide", "past a float"])
def test_a_size_error_names_a_file_whose_name_is_not_utf8(width):
    with refused(LimitError, "\u732b.*png"):
        _core.check_size(width, 1, "\u732b\udcff.png")
