"""Drawing layers into terrain."""

import math

import numpy as np

from hitmask._core import Mask, Sprite, Terrain, fill_grid
from hitmask._documents import Node
from hitmask.tiled._budget import MAX_DRAWN_PIXELS, MAX_MASK_PIXELS, Budget, located
from hitmask.tiled._contents import Contents
from hitmask.tiled._gid import ID_BITS
from hitmask.tiled._layer import LayerTree
from hitmask.tiled._layer_data import Chunk
from hitmask.tiled._object import is_solid
from hitmask.tiled._tile_pose import tile_pose

# The mask of a flipped and scaled tile, and its offset from the top-left of a cell.
_Footprint = tuple[Mask, tuple[int, int]]
_BOTTOM_LEFT = (0, 1)


class TerrainBuilder:
    """Adds layers to one new terrain."""

    def __init__(self, contents: Contents, cell_size: tuple[int, int], shapes: bool) -> None:
        self.terrain = Terrain()
        self._contents = contents
        self._cell_size = cell_size
        self._tile_masks = contents.collision_masks if shapes else contents.image_masks
        self._footprints: dict[int, _Footprint] = {}
        self._posed = Budget(MAX_MASK_PIXELS, "pixels of flipped and scaled tiles")
        self._drawn = Budget(MAX_DRAWN_PIXELS, "pixels drawn into one terrain")

    def add(self, tree: LayerTree) -> None:
        x, y = (math.floor(number + 0.5) for number in tree.layer.offset)
        for chunk in tree.chunks:
            self._add_chunk(chunk, x, y, tree.node)
        for node in tree.objects:
            sprite = self._contents.objects.read(node, tree.layer.offset, self._tile_masks)
            if sprite.visible and is_solid(sprite):
                self._fill(sprite, node)
        assets = self._contents.assets
        if tree.layer.kind == "image" and (reference := assets.image_of(tree.node)):
            mask = assets.mask(reference)
            with located(tree.node):
                image = Sprite(mask, (x, y))
            self._fill(image, tree.node)

    def _fill(self, sprite: Sprite, node: Node) -> None:
        with located(node):
            self._drawn.spend(sprite.box.width * sprite.box.height)
            self.terrain.fill(sprite)

    def _add_chunk(self, chunk: Chunk, x: int, y: int, layer: Node) -> None:
        gids, counts = np.unique(chunk.gids, return_counts=True)
        used = (gids & ID_BITS) != 0
        footprints = [self._footprint(gid, layer) for gid in gids[used].tolist()]
        if not footprints:
            return
        # Each cell's index in `footprints`, counted from 1, or 0 if it is empty.
        indices = (np.cumsum(used) * used).astype(np.uint32)
        cells = indices[np.searchsorted(gids, chunk.gids)]
        width, height = self._cell_size
        with located(layer):
            areas = [mask.width * mask.height for mask, _ in footprints]
            self._drawn.spend(int(counts[used] @ areas))
            origin = x + chunk.column * width, y + chunk.row * height
            fill_grid(self.terrain, footprints, cells, origin, self._cell_size)

    def _footprint(self, gid: int, layer: Node) -> _Footprint:
        if gid not in self._footprints:
            tile = self._contents.tilesets.tile(gid, layer)
            solid = self._tile_masks.of(tile, gid)
            box = self._cell_size if tile.tileset.fills_cell else tile.mask.size
            with located(layer):
                fitted = tile_pose(tile, solid, gid, box, _BOTTOM_LEFT)
                sprite = Sprite(position=(0, self._cell_size[1]), **fitted)
                self._posed.spend(sprite.box.width * sprite.box.height)
                self._footprints[gid] = sprite.footprint()
        return self._footprints[gid]
