"""A sprite's hit box as a body for the movers."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from typing import TypeAlias

from arcade.hitbox import HitBox

from hitmask._core import Mask, checked_vector

Point: TypeAlias = tuple[float, float]


@dataclass(frozen=True)
class BodyShape:
    """A mask, and its bottom-left corner from the sprite's centre, with y running up."""

    mask: Mask
    left: float
    bottom: float
    sole: tuple[int, int]  # the first and last columns of its lowest row

    @property
    def is_box(self) -> bool:
        return self.mask.count == self.mask.width * self.mask.height


def form_of(hit_box: HitBox) -> object:
    """A value that stays equal for as long as `shape_of` would give the same."""
    return tuple(hit_box.points), hit_box.scale, getattr(hit_box, "angle", 0)


def shape_of(hit_box: HitBox) -> BodyShape:
    """The convex hull, as arcade's own test takes it. Its size is rounded to whole pixels."""
    x, y = hit_box.position
    points = [
        checked_vector((px - x, py - y), "the player's hit_box")
        for px, py in hit_box.get_adjusted_points()
    ]
    xs, ys = zip(*points or [(0, 0)], strict=True)
    left, bottom = round(min(xs), 6), round(min(ys), 6)  # without the noise of arcade's sums
    across, up = max(xs) - min(xs), max(ys) - min(ys)
    width, height = (max(round(length), 1) for length in (across, up))
    mask = Mask.rect(width, height)
    if len(hull := _convex_hull(points)) > 2:
        corners = [
            ((px - min(xs)) / across * width, (max(ys) - py) / up * height) for px, py in hull
        ]
        inside = mask.overlap_mask(Mask.polygon(corners), (0, 0))
        mask = inside if inside.count else mask
    assert mask.bounds
    sole = Mask.rect(width, 1).overlap_mask(mask, (0, 1 - mask.bounds.bottom)).bounds
    assert sole
    return BodyShape(mask, left, bottom, (sole.left, sole.right - 1))


def _convex_hull(points: Sequence[Point]) -> list[Point]:
    """Andrew's monotone chain."""
    ordered, hull = sorted(points), list[Point]()
    for side in ordered, ordered[::-1]:
        chain: list[Point] = []
        for point in side:
            while len(chain) > 1 and _turn(chain[-2], chain[-1], point) <= 0:
                chain.pop()
            chain.append(point)
        hull += chain[:-1]
    return hull


def _turn(a: Point, b: Point, c: Point) -> float:
    return (b[0] - a[0]) * (c[1] - a[1]) - (b[1] - a[1]) * (c[0] - a[0])
