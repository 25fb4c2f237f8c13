"""What is solid in each tile, for cells and tile objects alike."""

from collections.abc import Callable

from hitmask._core import Mask
from hitmask.tiled._gid import TRANSPOSE
from hitmask.tiled._rasterize import PlacedMask
from hitmask.tiled._tileset import Tile


def image_mask(tile: Tile) -> PlacedMask:
    return PlacedMask(tile.mask, 0, 0)


class TileMasks:
    """A cache of the masks that one rule gives: `image_mask`, or that of the collision shapes."""

    def __init__(self, rule: Callable[[Tile], PlacedMask]) -> None:
        self._rule = rule
        self._masks: dict[tuple[Tile, int], PlacedMask] = {}

    def of(self, tile: Tile, gid: int) -> PlacedMask:
        """A tile's mask, placed from the tile's top-left, and transposed if `gid` says so."""
        key = tile, gid & TRANSPOSE
        if key not in self._masks:
            if gid & TRANSPOSE:
                mask, x, y = self.of(tile, 0)
                self._masks[key] = PlacedMask(Mask.from_array(mask.to_array().T), y, x)
            else:
                self._masks[key] = self._rule(tile)
        return self._masks[key]
