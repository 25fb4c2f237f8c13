"""Sparrow and Starling XML atlases."""

import math

from hitmask._base.rect import Rect
from hitmask._documents import Node
from hitmask.sheets._regions import Entry, Page, Point, Region


def read_page(root: Node) -> Page:
    entries = []
    pivots: dict[str, Point] = {}
    for node in root.children("SubTexture"):
        name = node.text("name")
        # Adobe Animate writes a pivot only where it changes within a numbered run of frames.
        run = name.rstrip("0123456789")
        if "pivotX" in node or "pivotY" in node:
            pivots[run] = node.coordinate("pivotX", 0), node.coordinate("pivotY", 0)
        entries.append(Entry(node, name, _region(node), pivots.get(run)))
    return Page(root, root.text("imagePath", ""), entries)


def _region(node: Node) -> Region:
    left, width = _span(node, "x", "width")
    top, height = _span(node, "y", "height")
    rotated = node.flag("rotated", False)
    offset, size = (0, 0), (height, width) if rotated else (width, height)
    frame_width, frame_height = node.coordinate("frameWidth", 0), node.coordinate("frameHeight", 0)
    if frame_width > 0 and frame_height > 0:
        offset = _nearest(-node.coordinate("frameX", 0)), _nearest(-node.coordinate("frameY", 0))
        size = _nearest(frame_width), _nearest(frame_height)
    flips = node.flag("flipX", False), node.flag("flipY", False)
    return Region(Rect(left, top, width, height), rotated, offset, size, flips)


def _span(node: Node, start_key: str, length_key: str) -> tuple[int, int]:
    """A start and length in whole pixels. The edges are rounded, so neighbours never overlap."""
    start, length = node.coordinate(start_key), node.coordinate(length_key)
    if length < 0:
        raise node.error(f"{length_key!r} must be a size in pixels, not {length:g}")
    return _nearest(start), _nearest(start + length) - _nearest(start)


def _nearest(number: float) -> int:
    return math.floor(number + 0.5)
