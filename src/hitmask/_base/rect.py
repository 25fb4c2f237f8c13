"""Boxes of whole pixels."""

from __future__ import annotations

from typing import TYPE_CHECKING, NamedTuple, cast

if TYPE_CHECKING:
    from collections.abc import Sequence

    from hitmask._base.types import RectLike


class Rect(NamedTuple):
    """A box of pixels, with the fields ``x``, ``y``, ``width`` and ``height``.

    It is a named tuple. It holds its left and top edges, but not its right and bottom.

    >>> Rect(0, 0, 4, 4).intersection((2, 3, 10, 10))
    Rect(x=2, y=3, width=2, height=1)
    """

    x: int
    y: int
    width: int
    height: int

    @property
    def left(self) -> int:
        """The first column inside."""
        return self.x

    @property
    def top(self) -> int:
        """The first row inside."""
        return self.y

    @property
    def right(self) -> int:
        """The first column past the box."""
        return self.x + self.width

    @property
    def bottom(self) -> int:
        """The first row past the box."""
        return self.y + self.height

    @property
    def center(self) -> tuple[float, float]:
        """The middle. For the intersection of two boxes, this is the rough contact point."""
        return self.x + self.width / 2, self.y + self.height / 2

    def intersects(self, other: RectLike) -> bool:
        """Whether the boxes share any area. Touching edges do not count."""
        return self.intersection(other) is not None

    def intersection(self, other: RectLike) -> Rect | None:
        """The box that both cover, or ``None``. This is plain arithmetic, and rounds nothing."""
        try:
            x, y, width, height = cast("Sequence[int]", other)
            left, right = max(x, self.x), min(x + width, self.right)
            top, bottom = max(y, self.y), min(y + height, self.bottom)
        except (TypeError, ValueError):
            raise TypeError(
                f"other must be a rectangle (x, y, width, height), not {other!r}"
            ) from None
        if any(number - number != 0 for number in (*self, x, y, width, height)):
            raise ValueError(f"rectangles must be finite, not {self!r} and {other!r}")
        if left < right and top < bottom:
            return Rect(left, top, right - left, bottom - top)
        return None


class Change(NamedTuple):
    """What an edit did to a ``Terrain``. It is a named tuple of ``count`` and ``bounds``."""

    count: int  # type: ignore[assignment]  # hides tuple.count
    """How many pixels changed."""
    bounds: Rect | None
    """The ``Rect`` around them, or ``None`` if none did."""


Rect.__module__ = Change.__module__ = "hitmask"
