"""A contact, with y running up."""

from __future__ import annotations

from typing import final

import arcade

import hitmask


@final
class Contact:
    """The pixels that two arcade sprites share: a ``hitmask.Contact`` in arcade's coordinates.

    Pixel (x, y) covers x to x + 1 and y to y + 1. Where pixels tie, the highest wins, and then the
    leftmost. Get one from ``contact``. It computes only what is read, and never changes.
    """

    __slots__ = ("_found",)

    def __init__(self, found: hitmask.Contact, /) -> None:
        self._found = found

    @property
    def area(self) -> int:
        """The number of shared pixels."""
        return self._found.area

    @property
    def bounds(self) -> arcade.Rect:
        """The tight rectangle around them."""
        box = self._found.bounds
        return arcade.LBWH(box.left, -box.bottom, box.width, box.height)

    @property
    def centroid(self) -> tuple[float, float]:
        """The mean of their centres."""
        return _vector(self._found.centroid)

    @property
    def point(self) -> tuple[int, int]:
        """The shared pixel nearest to the centroid."""
        return _pixel(self._found.point)

    @property
    def normal(self) -> tuple[float, float]:
        """A unit vector from the second sprite towards the first. It is an estimate."""
        return _vector(self._found.normal)

    @property
    def topmost(self) -> tuple[int, int]:
        """Of the shared pixels with the greatest y, the nearest to the centroid."""
        return _pixel(self._found.topmost)

    @property
    def bottommost(self) -> tuple[int, int]:
        """Of those with the least y, the nearest to the centroid."""
        return _pixel(self._found.bottommost)

    @property
    def leftmost(self) -> tuple[int, int]:
        """Of those with the least x, the nearest to the centroid."""
        return _pixel(self._found.leftmost)

    @property
    def rightmost(self) -> tuple[int, int]:
        """Of those with the greatest x, the nearest to the centroid."""
        return _pixel(self._found.rightmost)

    @property
    def extremes(self) -> tuple[tuple[int, int], ...]:
        """The topmost, bottommost, leftmost and rightmost, without repeats."""
        return tuple(map(_pixel, self._found.extremes))

    def pixels(self) -> list[tuple[int, int]]:
        """Every shared pixel, in reading order: the top row first."""
        return [_pixel(each) for each in self._found.pixels()]

    def patches(self) -> list[Contact]:
        """A contact for each connected part."""
        return [Contact(each) for each in self._found.patches()]

    def __repr__(self) -> str:
        return f"<Contact of {self.area} pixels at {self.point}, y up>"


def _pixel(pixel: tuple[int, int]) -> tuple[int, int]:
    return pixel[0], -1 - pixel[1]


def _vector(vector: tuple[float, float]) -> tuple[float, float]:
    return vector[0], 0.0 - vector[1]  # never a negative zero
