"""Masks for the shapes that the editor draws. A pixel is solid if its centre is inside."""

import math
from itertools import pairwise
from typing import Literal

import numpy as np
from numpy.typing import NDArray

from hitmask._base.mask_size import mask_cost
from hitmask._core import Mask, check_size
from hitmask.tiled._budget import Budget

Kind = Literal["rectangle", "ellipse", "capsule", "polygon", "polyline", "point", "text", "tile"]
Point = tuple[float, float]
# A row for each vertex, with its x and y.
Vertices = NDArray[np.float64]
# A mask, and the x and y of its top-left.
PlacedMask = tuple[Mask, int, int]

# Tracing one pixel of an outline costs as much as filling this many.
_TRACING_COST = 64
_STEPS_AT_ONCE = 2**14


def rasterize(
    kind: Kind, origin: Point, size: Point, vertices: Vertices | None, pixels: Budget
) -> PlacedMask:
    """A shape before its rotation. Without vertices, its box goes from `origin` by `size`."""
    if vertices is None:
        (x, y), (width, height) = origin, (0, 0) if kind == "point" else size
        x, y, width, height = min(x, x + width), min(y, y + height), abs(width), abs(height)
    else:
        vertices = np.add(vertices, origin)
        (x, y), (width, height) = vertices.min(axis=0).tolist(), np.ptp(vertices, axis=0).tolist()
    check_size(math.ceil(width), math.ceil(height), f"the {kind}")
    pixels.spend(mask_cost(math.ceil(width + 1), math.ceil(height + 1)))
    if vertices is None:
        return _rounded_box(x, y, width, height, kind)

    pixels.spend(_TRACING_COST * int(np.hypot(*(vertices[1:] - vertices[:-1]).T).sum()))
    left, top = math.floor(x), math.floor(y)
    points = vertices - (left, top)
    if kind == "polygon" and len(points) >= 3 and width and height:
        return Mask.polygon(points.tolist()), left, top
    return _line(points), left, top


def _centers(start: float, length: float) -> range:
    """The pixels whose centres lie in an interval or, if it is too thin, the one that holds it."""
    inside = range(math.ceil(start - 0.5), math.ceil(start + length - 0.5))
    return inside or range(math.floor(start), math.floor(start) + 1)


def _rounded_box(x: float, y: float, width: float, height: float, kind: Kind) -> PlacedMask:
    """A rectangle, ellipse or capsule, by scanline conversion: one run of pixels for each row."""
    columns, rows = _centers(x, width), _centers(y, height)
    if kind not in ("ellipse", "capsule") or min(width, height) <= 1:
        return Mask.rect(len(columns), len(rows)), columns.start, rows.start

    radius_x, radius_y = width / 2, height / 2
    if kind == "capsule":
        radius_x = radius_y = min(radius_x, radius_y)
    row = np.arange(rows.start, rows.stop, dtype=np.float64)
    # How far each row is into the top or bottom curve, from 0 to 1.
    curve = np.maximum(radius_y - np.minimum(row + 0.5 - y, y + height - row - 0.5), 0) / radius_y
    inset = radius_x * (1 - np.sqrt(np.maximum(1 - curve * curve, 0)))
    edges = np.ceil([x + inset - 0.5, x + width - inset - 0.5]).astype(np.int64)

    # Equal rows are made together. A tall, thin shape has only a few different ones.
    firsts = [0, *((edges[:, 1:] != edges[:, :-1]).any(axis=0).nonzero()[0] + 1).tolist()]
    row_bytes, bits = (len(columns) + 7) // 8, bytearray()
    spans = pairwise([*firsts, len(rows)])
    for (first, end), (start, stop) in zip(spans, edges.T[firsts].tolist(), strict=True):
        run = (1 << max(stop - start, 0)) - 1
        bits += (run << (8 * row_bytes - stop + columns.start)).to_bytes(row_bytes) * (end - first)
    return Mask.from_bits(bits, len(columns), len(rows)), columns.start, rows.start


def _line(points: Vertices) -> Mask:
    """A connected line, one pixel thick, through the pixels that hold the points.

    These are the pixels of Bresenham's algorithm, computed for many segments at once.
    """
    pixels = np.floor(points).astype(np.int64)
    width, height = (pixels.max(axis=0) + 1).tolist()
    bits = np.zeros((height, (width + 7) // 8), np.uint8)
    # Each segment ends on a vertex. The first has no length, and only draws that vertex.
    deltas = np.diff(pixels, axis=0, prepend=pixels[:1])
    lengths = np.abs(deltas).max(axis=1).clip(1)
    last_steps = lengths.cumsum() - 1
    total = int(lengths.sum())
    for first in range(0, total, _STEPS_AT_ONCE):
        steps = np.arange(first, min(first + _STEPS_AT_ONCE, total))
        segment = np.searchsorted(last_steps, steps)
        to_go, length = last_steps[segment] - steps, lengths[segment]
        x, y = (
            end[segment] + (length - 2 * to_go * delta[segment]) // (2 * length)
            for end, delta in zip(pixels.T, deltas.T, strict=True)
        )
        np.bitwise_or.at(bits, (y, x >> 3), (0x80 >> (x & 7)).astype(np.uint8))
    return Mask.from_bits(bits.tobytes(), width, height)
