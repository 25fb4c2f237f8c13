"""A sprite for each tile of some layers, or for each one near a point."""

from collections import Counter

import numpy as np

from hitmask._base.rect import Rect
from hitmask.tiled._budget import MAX_TILE_SPRITES, Budget, located
from hitmask.tiled._layer import LayerTree
from hitmask.tiled._object import MapObject
from hitmask.tiled._properties import Properties, count_values
from hitmask.tiled._selection import Selection

# Each sprite has its own copy of its tile's properties. This many cost as much as the sprite.
_VALUES_PER_SPRITE = 8


def placed_tiles(
    chosen: Selection, trees: list[LayerTree], cell_size: tuple[int, int], rect: Rect | None = None
) -> list[MapObject]:
    """New sprites for all that are chosen, or those whose boxes meet `rect`; the lowest first."""
    budget = Budget(MAX_TILE_SPRITES, "sprites for its tiles; use terrain, or where")
    sprites = []
    for tree in trees:
        if tree.layer.kind == "objects":
            index = chosen.contents.tile_objects(tree, chosen.masks)
            for sprite, node in chosen.objects(index.near(rect) if rect else index.nodes, tree):
                budget.spend(_cost(1, sprite.properties), node)
                sprites.append(sprite)
            continue
        grid, parts, kept = chosen.contents.grid(tree, chosen.masks, cell_size), {}, []
        for cells in grid.cells(rect):
            counts = Counter(cells[:, 2].tolist())
            for gid, count in counts.items():
                tile = grid.tiles[gid]
                if gid not in parts:
                    parts[gid] = chosen.parts(tile, gid)
                for part in parts[gid]:
                    budget.spend(_cost(count, (part.labels or tile.labels).properties), tree.node)
            unwanted = [gid for gid in counts if not parts[gid]]
            kept.append(cells[~np.isin(cells[:, 2], unwanted)] if unwanted else cells)
        with located(tree.node):
            for x, y, gid in grid.in_drawing_order(kept):
                sprites += [grid.sprite(x, y, gid, part) for part in parts[gid]]
    return sprites


def _cost(count: int, properties: Properties) -> int:
    return count + count * count_values(properties) // _VALUES_PER_SPRITE
