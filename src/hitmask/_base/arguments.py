"""Checks on the numbers, points and rectangles that the Python modules take."""

from __future__ import annotations

import math
import operator
import reprlib
from numbers import Real
from typing import Any

from hitmask._base.errors import LimitError
from hitmask._base.rect import Rect

MAX_SIDE = 65_536
MAX_PIXELS = 2**30
MAX_COORDINATE = 2**30
MAX_RESULTS = 50_000_000


def brief(value: object) -> str:
    """A value as an error message shows it: short, and on one line."""
    try:
        return reprlib.repr(value).replace("\n", "")
    except ValueError:  # an integer with more digits than Python prints
        return f"a huge {type(value).__name__}"


def whole(value: Any, name: str) -> int:
    """`value` as an int, if it is of an integer type."""
    try:
        return operator.index(value)
    except TypeError:
        raise TypeError(f"{name} must be an integer, not {brief(value)}") from None


def real(value: Any, name: str) -> float:
    """`value` as a float. One that is too large for that becomes infinity."""
    if not isinstance(value, Real):
        raise TypeError(f"{name} must be a number, not {brief(value)}")
    try:
        return float(value)
    except OverflowError:
        return -math.inf if value < 0 else math.inf


def size(width: Any, height: Any) -> tuple[int, int]:
    """A width and height that are within the limits of a mask."""
    width, height = whole(width, "width"), whole(height, "height")
    if width < 0 or height < 0:
        raise ValueError(f"width and height must not be negative, not {brief((width, height))}")
    check_size(width, height, "the size")
    return width, height


def check_size(width: int, height: int, name: str) -> None:
    """Refuse what is too large for a mask."""
    if max(width, height) > MAX_SIDE or width * height > MAX_PIXELS:
        raise LimitError(
            f"{name} is {brief(width)}x{brief(height)}; the limit is 65,536 a side and 2**30 pixels"
        )


def pixel(point: Any, name: str) -> tuple[int, int]:
    """The pixel that holds a point."""
    try:
        x, y = point
    except (TypeError, ValueError):
        raise TypeError(f"{name} must be a pair (x, y), not {brief(point)}") from None
    return _floor(x, name), _floor(y, name)


def rectangle(rect: Any, name: str) -> Rect:
    """A rectangle of whole pixels."""
    try:
        x, y, width, height = rect
    except (TypeError, ValueError):
        raise TypeError(
            f"{name} must be a rectangle (x, y, width, height), not {brief(rect)}"
        ) from None
    box = Rect(*(_floor(number, name) for number in (x, y, width, height)))
    if tuple(box) != (x, y, width, height) or box.width < 0 or box.height < 0:
        raise ValueError(f"{name} must be whole numbers with no negative size, not {rect!r}")
    return box


def _floor(number: Any, name: str) -> int:
    try:
        floor: int = math.floor(number)
    except TypeError:
        raise TypeError(f"{name} must hold real numbers, not {brief(number)}") from None
    except (ValueError, OverflowError):
        raise ValueError(f"{name} must be finite, not {number}") from None
    if not -MAX_COORDINATE <= floor <= MAX_COORDINATE:
        raise LimitError(f"{name} must be within 2**30 of zero, not {brief(number)}")
    return floor
