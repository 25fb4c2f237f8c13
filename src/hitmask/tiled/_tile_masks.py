"""What is solid in each tile, for cells and tile objects alike."""

from collections.abc import Callable

from hitmask._base.rect import Rect
from hitmask._core import Mask, Sprite
from hitmask.tiled._art import TileArt
from hitmask.tiled._budget import Budget, located, mask_cost
from hitmask.tiled._gid import TRANSPOSE
from hitmask.tiled._rasterize import PlacedMask
from hitmask.tiled._tileset import Tile


def image_mask(tile: Tile) -> PlacedMask:
    return PlacedMask(tile.mask, 0, 0)


class TileMasks:
    """A cache of the masks that one rule gives: `image_mask`, or that of the collision shapes."""

    def __init__(self, rule: Callable[[Tile], PlacedMask], pixels: Budget) -> None:
        self._rule = rule
        self._pixels = pixels
        self._arts: dict[tuple[Tile, int], TileArt] = {}
        self._masks: dict[tuple[Tile, int], PlacedMask] = {}

    def of(self, tile: Tile, gid: int) -> PlacedMask:
        """A tile's mask, placed from the tile's top-left, and transposed if `gid` says so."""
        key = tile, gid & TRANSPOSE
        if key not in self._masks:
            if gid & TRANSPOSE:
                mask, x, y = self.of(tile, 0)
                with located(tile.node or tile.tileset.node):
                    self._pixels.spend(mask_cost(mask.height, mask.width))
                self._masks[key] = PlacedMask(_transposed(mask), y, x)
            else:
                self._masks[key] = self._rule(tile)
        return self._masks[key]

    def art(self, tile: Tile, gid: int) -> TileArt:
        """The picture that goes with that mask."""
        key = tile, gid & TRANSPOSE
        if key not in self._arts:
            mask, x, y = self.of(tile, gid)
            frame = Rect(x, y, *mask.size)
            self._arts[key] = tile.art._replace(transposed=bool(gid & TRANSPOSE), frame=frame)
        return self._arts[key]


def _transposed(mask: Mask) -> Mask:
    """A flip and a quarter turn about the top-left corner."""
    return Sprite(mask, angle=90, flip_x=True, pivot=(0, 0)).footprint()[0]
