"""Drawing layers into terrain."""

import math
from collections.abc import Sequence

import numpy as np

from hitmask._core import Mask, Sprite, Terrain, fill_grid
from hitmask._documents import Node
from hitmask.tiled._budget import (
    MAX_DRAWN_PIXELS,
    MAX_MASK_PIXELS,
    WORD,
    Budget,
    located,
    mask_cost,
    whole_words,
)
from hitmask.tiled._contents import Contents
from hitmask.tiled._layer import LayerTree
from hitmask.tiled._layer_data import Chunk
from hitmask.tiled._object import is_solid
from hitmask.tiled._selection import TileFilter
from hitmask.tiled._tile_pose import cell_pose
from hitmask.tiled._tileset import Tile

# The mask of a flipped and scaled tile, and its offset from the top-left of a cell.
_Footprint = tuple[Mask, tuple[int, int]]

# Costs, in copied pixels. This many are added for each pixel that must be sampled from a pose, and
# for each along an object's edges, where the terrain cannot share one solid square.
_SLOW_COST = 7
# A solid pixel of a turned line, which has `cover="any"`, adds this many.
_LINE_COST = 256
# A row of a tile costs at least this many, however narrow it is.
_ROW_COST = 32


class TerrainBuilder:
    """Adds layers to one new terrain."""

    def __init__(
        self, contents: Contents, cell_size: tuple[int, int], shapes: bool, wanted: TileFilter
    ) -> None:
        self.terrain = Terrain()
        self._contents = contents
        self._cell_size = cell_size
        self._wanted = wanted
        self._tile_masks = contents.collision_masks if shapes else contents.image_masks
        self._footprints: dict[int, _Footprint] = {}
        self._posed = Budget(MAX_MASK_PIXELS, "pixels of flipped and scaled tiles")
        self._drawn = Budget(MAX_DRAWN_PIXELS, "pixels drawn into one terrain")

    def add(self, tree: LayerTree) -> None:
        if tree.layer.kind == "tiles":
            tiles = self._contents.tiles_of(tree)
            tiles = {gid: tile for gid, tile in tiles.items() if self._wanted.allows_tile(tile)}
            for chunk in tree.chunks:
                self._add_chunk(chunk, tiles, tree)
        elif tree.layer.kind == "objects":
            self._add_objects(tree)
        elif self._wanted.allows(tree.layer):
            self._add_image(tree)

    def _add_objects(self, tree: LayerTree) -> None:
        reader, sprites = self._contents.objects, []
        for node in filter(reader.is_shown, tree.objects):
            sprite = reader.read(node, tree.layer.offset, self._tile_masks)
            if is_solid(sprite) and self._wanted.allows(sprite, reader.tile(node)):
                sprites.append((sprite, node))
        self._fill(sprites)

    def _add_image(self, tree: LayerTree) -> None:
        assets = self._contents.assets
        if reference := assets.image_of(tree.node):
            mask = assets.mask(reference)
            with located(tree.node):
                image = Sprite(mask, tree.origin)
            self._fill([(image, tree.node)])

    def _fill(self, sprites: Sequence[tuple[Sprite, Node]]) -> None:
        """All are charged for first, so that too many are refused before the work."""
        for sprite, node in sprites:
            with located(node):
                self._drawn.spend(_object_cost(sprite))
        for sprite, node in sprites:
            with located(node):
                self.terrain.fill(sprite)

    def _add_chunk(self, chunk: Chunk, tiles: dict[int, Tile], tree: LayerTree) -> None:
        gids, counts = np.unique(chunk.gids, return_counts=True)
        used = np.array([gid in tiles for gid in gids.tolist()], bool)
        footprints = [self._footprint(tiles[gid], gid, tree.node) for gid in gids[used].tolist()]
        if not footprints:
            return
        # Each cell's index in `footprints`, counted from 1, or 0 if it is empty.
        indices = (np.cumsum(used) * used).astype(np.uint32)
        cells = indices[np.searchsorted(gids, chunk.gids)]
        (x, y), (width, height) = tree.origin, self._cell_size
        with located(tree.node):
            # A small tile in a large cell still takes up a whole square of the terrain.
            columns, rows = max(min(width, WORD), _ROW_COST), min(height, WORD)
            costs = [max(m.width, columns) * max(m.height, rows) for m, _ in footprints]
            self._drawn.spend(int(counts[used] @ costs))
            origin = x + chunk.column * width, y + chunk.row * height
            fill_grid(self.terrain, footprints, cells, origin, self._cell_size)

    def _footprint(self, tile: Tile, gid: int, layer: Node) -> _Footprint:
        if gid not in self._footprints:
            pose = cell_pose(tile, self._tile_masks.of(tile, gid), gid, self._cell_size)
            with located(layer):
                sprite = Sprite(position=(0, self._cell_size[1]), **pose)
                self._posed.spend(mask_cost(sprite.box.width, sprite.box.height))
                self._footprints[gid] = sprite.footprint()
        return self._footprints[gid]


def _object_cost(sprite: Sprite) -> int:
    """Its box in whole squares of terrain, and more for the part that is slow to fill."""
    width, height = whole_words(sprite.box.width), whole_words(sprite.box.height)
    slow = min(2 * WORD * (width + height), width * height)  # the squares along its edges
    scale = sprite.scale
    if scale != 1 or sprite.angle or sprite.flip_x or sprite.flip_y:
        stretch = math.prod(scale) if isinstance(scale, tuple) else scale**2
        slow = max(slow, int(sprite.mask.width * sprite.mask.height * stretch))
    line = sprite.mask.count if sprite.cover == "any" else 0
    return width * height + _SLOW_COST * slow + _LINE_COST * line
