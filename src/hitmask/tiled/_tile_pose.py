"""Where and how the editor draws a tile, in a cell or as an object."""

from typing import Any

from hitmask.tiled._gid import FLIP_X, FLIP_Y, TRANSPOSE
from hitmask.tiled._rasterize import PlacedMask, Point
from hitmask.tiled._tileset import Tile

_BOTTOM_LEFT = (0, 1)


def cell_pose(
    tile: Tile, solid: PlacedMask, gid: int, cell_size: tuple[int, int]
) -> dict[str, Any]:
    """The same as `tile_pose`, for a tile that stands on the bottom-left corner of a cell."""
    box = cell_size if tile.tileset.fills_cell else tile.mask.size
    return tile_pose(tile, solid, gid, box, _BOTTOM_LEFT)


def tile_pose(tile: Tile, solid: PlacedMask, gid: int, box: Point, anchor: Point) -> dict[str, Any]:
    """The arguments for a sprite that fits a tile to a box, flipped as `gid` says.

    `solid` is the tile's mask, already transposed if `gid` says so, since a sprite
    can only flip. The pivot is the `anchor`, a point of the box in fractions of its size.
    """
    mask, left, top = solid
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
