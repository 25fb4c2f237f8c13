"""Smooth lines, arrows and rings, with a dark edge so that they show on any colour."""

from __future__ import annotations

import math

from PIL import Image, ImageDraw

from hitmask._drawing.scene import Point
from hitmask._drawing.style import PAGE, Color

# Pillow does not smooth its lines, so they are drawn this many times too large and reduced.
_SUPERSAMPLING = 2
_ARROWHEAD = 11


class Pen:
    """Collects marks on a clear overlay, in the pixels of the image that they are meant for."""

    def __init__(self, size: tuple[int, int]) -> None:
        self._size = size
        self._overlay = Image.new("RGBA", (size[0] * _SUPERSAMPLING, size[1] * _SUPERSAMPLING))
        self._draw = ImageDraw.Draw(self._overlay)

    def line(self, start: Point, end: Point, color: Color, *, dashed: bool = False) -> None:
        visible = self._clipped(start, end)
        if visible is None:
            return
        start, end = visible
        length = math.dist(start, end)
        if not dashed:
            self._stroke([start, end], color)
        for at in range(0, int(length), 10) if dashed else ():
            dash = at / length, min((at + 5) / length, 1)
            self._stroke([_lerp(start, end, part) for part in dash], color, edged=False)

    def arrow(self, start: Point, end: Point, color: Color, *, dashed: bool = False) -> None:
        self.line(start, end, color, dashed=dashed)
        if start != end and self._clipped(end, end):
            back = math.atan2(start[1] - end[1], start[0] - end[0])
            barbs = [
                (end[0] + _ARROWHEAD * math.cos(angle), end[1] + _ARROWHEAD * math.sin(angle))
                for angle in (back - 0.45, back + 0.45)
            ]
            self._draw.polygon(_supersampled([end, *barbs]), color, PAGE)

    def ring(self, center: Point, radius: float, color: Color) -> None:
        if self._clipped(center, center):
            [middle] = _supersampled([center])
            self._draw.circle(
                middle, (radius + 1) * _SUPERSAMPLING, outline=PAGE, width=4 * _SUPERSAMPLING
            )
            self._draw.circle(
                middle, radius * _SUPERSAMPLING, outline=color, width=2 * _SUPERSAMPLING
            )

    def apply(self, image: Image.Image) -> None:
        marks = self._overlay.reduce(_SUPERSAMPLING)
        image.paste(marks, mask=marks)

    def _stroke(self, points: list[Point], color: Color, *, edged: bool = True) -> None:
        if edged:
            self._draw.line(_supersampled(points), PAGE, 4 * _SUPERSAMPLING)
        self._draw.line(_supersampled(points), color, 2 * _SUPERSAMPLING)

    def _clipped(self, start: Point, end: Point) -> tuple[Point, Point] | None:
        """Liang-Barsky clipping to the overlay. A line can be billions of pixels long."""
        enter, leave = 0.0, 1.0
        for first, last, side in zip(start, end, self._size, strict=True):
            if first != last:
                low, high = sorted(((0 - first) / (last - first), (side - first) / (last - first)))
                enter, leave = max(enter, low), min(leave, high)
            elif not 0 <= first <= side:
                return None
        if enter > leave:
            return None
        return _lerp(start, end, enter), _lerp(start, end, leave)


def _lerp(start: Point, end: Point, part: float) -> Point:
    return start[0] + (end[0] - start[0]) * part, start[1] + (end[1] - start[1]) * part


def _supersampled(points: list[Point]) -> list[Point]:
    return [(x * _SUPERSAMPLING, y * _SUPERSAMPLING) for x, y in points]
