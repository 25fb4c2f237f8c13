"""Drawing layers into terrain."""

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

# A cell's pixels are copied, but an object's may have to be sampled, and one line of a file can
# ask for a billion of them. So each counts as this many.
_OBJECT_COST = 16
# The same for each solid pixel of a turned line, which is sampled with `cover="any"`.
_LINE_COST = 256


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
            area = whole_words(sprite.box.width) * whole_words(sprite.box.height)
            line = sprite.mask.count if sprite.cover == "any" else 0
            with located(node):
                self._drawn.spend(_OBJECT_COST * area + _LINE_COST * line)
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
            # A flat tile in a tall cell still takes up whole squares of the terrain.
            rows = min(height, WORD)
            costs = [mask_cost(mask.width, max(mask.height, rows)) for mask, _ in footprints]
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
