"""A sprite for each tile of some layers, or for each one at a point."""

from collections import Counter

import numpy as np

from hitmask._base.rect import Rect
from hitmask.tiled._budget import MAX_TILE_SPRITES, Budget, located
from hitmask.tiled._contents import Contents
from hitmask.tiled._layer import LayerTree
from hitmask.tiled._object import MapObject
from hitmask.tiled._properties import count_values
from hitmask.tiled._selection import TileFilter
from hitmask.tiled._tile_grid import Cells, TileGrid

# Each sprite has its own copy of its tile's properties. This many cost as much as the sprite.
_VALUES_PER_SPRITE = 8


class PlacedTiles:
    """Answers one call. Every sprite is new, and belongs to the caller."""

    def __init__(self, contents: Contents, cell_size: tuple[int, int], shapes: bool) -> None:
        self._contents = contents
        self._cell_size = cell_size
        self._masks = contents.framed_masks if shapes else contents.image_masks
        self._sprites = Budget(MAX_TILE_SPRITES, "sprites for its tiles; use terrain, or where")

    def all(self, tree: LayerTree, wanted: TileFilter) -> list[MapObject]:
        """Those of one layer, the bottom one first."""
        if tree.layer.kind == "objects":
            index, reader = self._contents.tile_objects(tree, self._masks), self._contents.objects
            sprites = ((index.sprite(node), reader.tile(node)) for node in index.nodes)
            return [sprite for sprite, tile in sprites if wanted.allows(sprite, tile)]
        grid = self._contents.grid(tree, self._masks, self._cell_size)
        gids = [gid for gid, tile in grid.tiles.items() if wanted.allows_tile(tile)]
        parts = [
            self._charged(cells[np.isin(cells[:, 2], gids)], grid, tree) for cells in grid.cells()
        ]
        with located(tree.node):
            return [grid.sprite(*cell) for cell in grid.in_drawing_order(parts)]

    def at(self, tree: LayerTree, pixel: tuple[int, int]) -> list[MapObject]:
        """Those of one layer that are solid there, the bottom one first."""
        if tree.layer.kind == "objects":
            index = self._contents.tile_objects(tree, self._masks)
            near = map(index.sprite, index.near(Rect(*pixel, 1, 1)))
            return [sprite for sprite in near if sprite.contains(pixel)]
        grid = self._contents.grid(tree, self._masks, self._cell_size)
        parts = [self._charged(cells, grid, tree) for cells in grid.cells(Rect(*pixel, 1, 1))]
        with located(tree.node):
            return [
                grid.sprite(x, y, gid)
                for x, y, gid in grid.in_drawing_order(parts)
                if grid.sprites[gid].contains((pixel[0] - x, pixel[1] - y))
            ]

    def _charged(self, cells: Cells, grid: TileGrid, tree: LayerTree) -> Cells:
        counts = Counter(cells[:, 2].tolist())
        values = sum(count_values(grid.tiles[gid].properties) * n for gid, n in counts.items())
        with located(tree.node):
            self._sprites.spend(len(cells) + values // _VALUES_PER_SPRITE)
        return cells
