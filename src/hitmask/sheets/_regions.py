"""Where frames lie in an atlas's images, and cutting them out."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

from hitmask._base.mask_size import mask_cost
from hitmask._base.rect import Rect
from hitmask._base.room import check_room
from hitmask._core import MAX_COORDINATE, Mask, check_size, limit_text, mask_from_alpha
from hitmask._documents import Node
from hitmask._images.pixels import Bytes

Point: TypeAlias = tuple[float, float]


@dataclass(frozen=True)
class Region:
    """How to rebuild one frame. Regions that compare equal give the same mask.

    ::

        in the image         the frame, of `size`
        +-------+            +-----------+
        |  box  |    turn    | offset    |
        +-------+    ---->   |    +---+  |
                             |    |   |  |
                             |    +---+  |
                             +-----------+
    """

    box: Rect
    rotated: bool  # stored a quarter turn clockwise
    offset: tuple[int, int]
    size: tuple[int, int]
    flips: tuple[bool, bool] = (False, False)
    # In the image's coordinates. If there are any, the rest of the box belongs to other frames.
    triangles: tuple[tuple[Point, ...], ...] = ()

    @property
    def pixel_cost(self) -> int:
        """How many pixels rebuilding it passes over."""
        return mask_cost(*self.size) + len(self.triangles) * self.box.width * self.box.height


@dataclass
class Entry:
    """A frame as its file describes it."""

    node: Node
    name: str
    region: Region
    pivot: Point | None = None
    duration: float = 0
    cell: Rect | None = None  # its place on the canvas, in an export by grid cell, if not (0, 0)

    def __post_init__(self) -> None:
        check_size(*self.region.size, f"{self.node.where}: the frame")
        if self.pivot and max(map(abs, self.pivot)) > MAX_COORDINATE:
            limit = limit_text(MAX_COORDINATE)
            raise self.node.error(f"the pivot {self.pivot} must be within {limit} of zero")


@dataclass
class Page:
    """One image of an atlas: the node that names it, that name, and the frames on it."""

    node: Node
    image: str
    entries: list[Entry]


def cut(entries: Sequence[Entry], alpha: Bytes, threshold: int) -> list[Mask]:
    """The mask of each entry. Packers point repeated frames at one region, which is cut once."""
    different = {entry.region: entry for entry in entries}.values()
    masks = {x.region: mask_from_alpha(cut_picture(x, alpha), threshold) for x in different}
    return [masks[entry.region] for entry in entries]


def cut_picture(entry: Entry, image: Bytes) -> Bytes:
    """An entry's frame, upright and untrimmed, from its image's alpha or RGBA."""
    region, box = entry.region, entry.region.box
    height, width, *channels = image.shape
    if min(box) < 0 or box.right > width or box.bottom > height:
        raise entry.node.error(
            f"the frame {entry.name!r}, {box.width}x{box.height} at ({box.x}, {box.y}), "
            f"lies outside its image, which is {width}x{height}"
        )
    stored = image[box.top : box.bottom, box.left : box.right]
    if region.triangles:
        covered = _covered(box, region.triangles)
        stored = stored * (covered[..., None] if channels else covered)
    upright = np.rot90(stored) if region.rotated else stored
    check_room(*region.size, *channels)
    frame = np.zeros((*region.size[::-1], *channels), np.uint8)
    x, y = region.offset
    if inside := Rect(x, y, *upright.shape[1::-1]).intersection((0, 0, *region.size)):
        visible = upright[inside.top - y : inside.bottom - y, inside.left - x : inside.right - x]
        frame[inside.top : inside.bottom, inside.left : inside.right] = visible
    flip_x, flip_y = region.flips
    return frame[:: -1 if flip_y else 1, :: -1 if flip_x else 1]


def _covered(box: Rect, triangles: Sequence[Sequence[Point]]) -> NDArray[np.bool_]:
    """Which pixels of the box have their centre in a triangle, by edge functions."""
    xs = np.arange(box.left, box.right) + 0.5
    ys = np.arange(box.top, box.bottom)[:, None] + 0.5
    covered = np.zeros((box.height, box.width), bool)
    for a, b, c in triangles:
        # A point is inside if it lies on the same side of all three edges.
        left, right = np.ones_like(covered), np.ones_like(covered)
        for (x0, y0), (x1, y1) in ((a, b), (b, c), (c, a)):
            down, across = (x1 - x0) * (ys - y0), (y1 - y0) * (xs - x0)
            left &= down <= across
            right &= down >= across
        covered |= left | right
    return covered
