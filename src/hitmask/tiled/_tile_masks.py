"""What is solid in each tile, and where the editor draws that, in a cell or as an object."""

import operator
from collections.abc import Callable
from functools import cache, partial, reduce
from typing import Any, NamedTuple

from hitmask._base.mask_size import mask_cost
from hitmask._base.rect import Rect
from hitmask._core import Mask, Sprite
from hitmask.tiled._art import TileArt
from hitmask.tiled._budget import Budget
from hitmask.tiled._gid import FLIP_X, FLIP_Y, TRANSPOSE
from hitmask.tiled._properties import Labels
from hitmask.tiled._rasterize import Point
from hitmask.tiled._tileset import ANCHORS, Tile


class Part(NamedTuple):
    """The pixels of a tile that are judged together: by `labels`, or else as the tile is."""

    mask: Mask
    labels: Labels | None = None


class Solid(NamedTuple):
    """A tile's mask, placed from the tile's top-left, and its parts. Each has the mask's size."""

    mask: Mask
    x: int
    y: int
    parts: list[Part]

    @classmethod
    def of(cls, parts: list[Part], x: int, y: int) -> "Solid":
        return cls(reduce(operator.or_, (part.mask for part in parts)), x, y, parts)


def image_mask(tile: Tile) -> Solid:
    return Solid(tile.mask, 0, 0, [Part(tile.mask)])


class TileMasks:
    """A cache of the masks that one rule gives: `image_mask`, or that of the collision shapes."""

    def __init__(self, rule: Callable[[Tile], Solid], pixels: Budget) -> None:
        self._plain = cache(rule)
        self._transposed = cache(partial(_transposed, self._plain, pixels))
        self.art = cache(self._art)
        self.pose = cache(lambda tile, gid, *box: tile_pose(tile, self.of(tile, gid), gid, *box))

    def of(self, tile: Tile, gid: int) -> Solid:
        """A tile's mask, transposed if `gid` says so."""
        return self._transposed(tile) if gid & TRANSPOSE else self._plain(tile)

    def _art(self, tile: Tile, gid: int) -> TileArt:
        """The picture that goes with that mask."""
        mask, x, y, _ = self.of(tile, gid)
        return TileArt(*tile.art[:3], bool(gid & TRANSPOSE), Rect(x, y, *mask.size))


def _transposed(rule: Callable[[Tile], Solid], pixels: Budget, tile: Tile) -> Solid:
    """A flip and a quarter turn about the top-left corner."""
    _, x, y, parts = rule(tile)
    turned = []
    for mask, labels in parts:
        pixels.spend(mask_cost(mask.height, mask.width), tile.node)
        turned.append(
            Part(Sprite(mask, angle=90, flip_x=True, pivot=(0, 0)).footprint()[0], labels)
        )
    return Solid.of(turned, y, x)


def cell_pose(tile: Tile, solid: Solid, gid: int, cell_size: Point) -> dict[str, Any]:
    """The same as `tile_pose`, for a tile that stands on the bottom-left corner of a cell."""
    box = cell_size if tile.tileset.fills_cell else tile.mask.size
    return tile_pose(tile, solid, gid, box, ANCHORS["bottomleft"])


def tile_pose(tile: Tile, solid: Solid, gid: int, box: Point, anchor: Point) -> dict[str, Any]:
    """The arguments for a sprite that fits a tile to a box, flipped as `gid` says.

    `solid` is the tile's mask, already transposed if `gid` says so, since a sprite
    can only flip. The pivot is the `anchor`, a point of the box in fractions of its size.
    """
    mask, left, top, _ = solid
    width, height = tile.mask.size
    scale_x, scale_y = box[0] / width, box[1] / height
    if not tile.tileset.stretches:
        scale_x = scale_y = min(scale_x, scale_y)

    # From the middle of the drawn tile to the anchor, in pixels of the map.
    to_anchor_x = (anchor[0] - 0.5) * box[0] - tile.tileset.offset[0] * scale_x
    to_anchor_y = (anchor[1] - 0.5) * box[1] - tile.tileset.offset[1] * scale_y
    if gid & TRANSPOSE:
        width, height, scale_x, scale_y = height, width, scale_y, scale_x
        # The box swaps its sides and keeps its bottom-left corner, so its middle moves.
        to_anchor_x += (box[0] - box[1]) / 2
        to_anchor_y += (box[0] - box[1]) / 2

    flip_x, flip_y = bool(gid & FLIP_X), bool(gid & FLIP_Y)
    pivot_x = width / 2 - left + (-to_anchor_x if flip_x else to_anchor_x) / scale_x
    pivot_y = height / 2 - top + (-to_anchor_y if flip_y else to_anchor_y) / scale_y
    return {
        "mask": mask,
        "scale": scale_x if scale_x == scale_y else (scale_x, scale_y),
        "flip_x": flip_x,
        "flip_y": flip_y,
        # A pivot of 31.999999 would land a whole pixel away from one of 32.
        "pivot": (round(pivot_x, 6), round(pivot_y, 6)),
    }
