"""Drawing layers into terrain."""

import math

import numpy as np

from hitmask._core import Mask, Sprite, Terrain, fill_grid
from hitmask._documents import Node
from hitmask.tiled._assets import Picture
from hitmask.tiled._budget import MAX_DRAWN_PIXELS, MAX_MASK_PIXELS, Budget, located
from hitmask.tiled._layer import Branch
from hitmask.tiled._layer_data import Chunk
from hitmask.tiled._object import ObjectReader, is_solid
from hitmask.tiled._tile_pose import pose
from hitmask.tiled._tileset import NUMBER

# A mask, and its offset from the top-left of a cell.
_Stamp = tuple[Mask, tuple[int, int]]
_BOTTOM_LEFT = (0, 1)


class Painter:
    """Adds layers to one new terrain."""

    def __init__(self, reader: ObjectReader, cell_size: tuple[int, int], shapes: bool) -> None:
        self.terrain = Terrain()
        self._reader = reader
        self._cell_size = cell_size
        self._shapes = shapes
        self._stamps: dict[int, _Stamp] = {}
        self._stamped = Budget(MAX_MASK_PIXELS, "pixels of flipped and scaled tiles")
        self._drawn = Budget(MAX_DRAWN_PIXELS, "pixels drawn into one terrain")

    def paint(self, branch: Branch) -> None:
        x, y = (math.floor(number + 0.5) for number in branch.layer.offset)
        for chunk in branch.chunks:
            self._paint_chunk(chunk, x, y, branch.node)
        for node in branch.objects:
            sprite = self._reader.read(node, branch.layer.offset, shapes=self._shapes)
            if sprite.visible and is_solid(sprite):
                self._fill(sprite, node)
        if branch.layer.kind == "image" and (picture := Picture.of(branch.node)):
            mask = self._reader.files.mask(picture)
            with located(branch.node):
                image = Sprite(mask, (x, y))
            self._fill(image, branch.node)

    def _fill(self, sprite: Sprite, node: Node) -> None:
        with located(node):
            self._drawn.spend(sprite.box.width * sprite.box.height)
            self.terrain.fill(sprite)

    def _paint_chunk(self, chunk: Chunk, x: int, y: int, layer: Node) -> None:
        gids, counts = np.unique(chunk.gids, return_counts=True)
        used = (gids & NUMBER) != 0
        stamps = [self._stamp(gid, layer) for gid in gids[used].tolist()]
        if not stamps:
            return
        # Each cell's place in `stamps`, counted from 1.
        places = (np.cumsum(used) * used).astype(np.uint32)
        cells = places[np.searchsorted(gids, chunk.gids)]
        width, height = self._cell_size
        with located(layer):
            areas = [mask.width * mask.height for mask, _ in stamps]
            self._drawn.spend(int(counts[used] @ areas))
            origin = x + chunk.column * width, y + chunk.row * height
            fill_grid(self.terrain, stamps, cells, origin, self._cell_size)

    def _stamp(self, gid: int, layer: Node) -> _Stamp:
        if gid not in self._stamps:
            tile = self._reader.tile_ids.tile(gid, layer)
            figure = self._reader.figure(tile, gid, self._shapes)
            box = self._cell_size if tile.tileset.fills_cell else tile.mask.size
            with located(layer):
                fitted = pose(tile, figure, gid, box, _BOTTOM_LEFT)
                sprite = Sprite(position=(0, self._cell_size[1]), **fitted)
                self._stamped.spend(sprite.box.width * sprite.box.height)
                self._stamps[gid] = sprite.footprint()
        return self._stamps[gid]
