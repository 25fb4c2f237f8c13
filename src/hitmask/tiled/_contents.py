"""All that a level keeps in order to build terrain, sprites and pictures."""

from contextlib import suppress
from functools import partial

import numpy as np

from hitmask._documents import Node
from hitmask.tiled._assets import FAULTS, Assets
from hitmask.tiled._budget import MAX_OBJECT_VALUES, Budget, located
from hitmask.tiled._collision_shapes import collision_mask, framed_mask
from hitmask.tiled._gid import ID_BITS
from hitmask.tiled._layer import LayerTree, walk
from hitmask.tiled._object import MapObject, on_layer
from hitmask.tiled._object_index import ObjectIndex
from hitmask.tiled._object_reader import ObjectReader
from hitmask.tiled._properties import count_values
from hitmask.tiled._tile_grid import TileGrid
from hitmask.tiled._tile_masks import TileMasks, image_mask
from hitmask.tiled._tileset import Tile, TilesetTable

# A template or tile copies its values to every object that uses it. Up to this many for each, the
# cost still grows only with the size of the map's file, and is not charged.
_FREE_VALUES = 64


class Contents:
    """A map's layers and tilesets, with what has been made of them so far."""

    def __init__(
        self,
        name: str,
        assets: Assets,
        tilesets: TilesetTable,
        layers: list[LayerTree],
        render_order: str = "",
    ) -> None:
        self.name = name
        self.assets = assets
        self.tilesets = tilesets
        self.layers = layers
        self.render_order = render_order
        self.objects = ObjectReader(assets, tilesets)
        pixels = assets.pixels
        self.image_masks = TileMasks(image_mask, pixels)
        self.collision_masks = TileMasks(
            partial(collision_mask, self.objects, self.image_masks, pixels), pixels
        )
        self.framed_masks = TileMasks(partial(framed_mask, self.collision_masks, pixels), pixels)
        self._tiles: dict[LayerTree, dict[int, Tile]] = {}
        self._grids: dict[tuple[LayerTree, TileMasks], TileGrid] = {}
        self._indexes: dict[tuple[LayerTree, TileMasks], ObjectIndex] = {}

    def load(self) -> list[MapObject]:
        """Read all that the map uses, and give its objects. Only what is visible must be sound."""
        trees = list(walk(self.layers, hidden=True))
        for tree in trees:
            if tree.layer.visible:
                self.tiles_of(tree)
        values = Budget(MAX_OBJECT_VALUES, "vertices and properties from templates and tiles")
        objects = []
        for tree in trees:
            for node in tree.objects:
                objects.append(sprite := self._listed_object(tree, node))
                if "template" in node or sprite.kind == "tile":
                    count = len(sprite.points) + count_values(sprite.properties)
                    with located(node):
                        values.spend(max(count - _FREE_VALUES, 0))
        self.tilesets.read_ahead()
        for tree in trees:
            with suppress(*FAULTS):
                self.tiles_of(tree)
        return objects

    def tiles_of(self, tree: LayerTree) -> dict[int, Tile]:
        """The tile of each gid in a layer's cells. An error names a cell that has the fault."""
        if tree not in self._tiles:
            tiles = {}
            for chunk in tree.chunks:
                gids, firsts = np.unique(chunk.gids, return_index=True)
                for gid, first in zip(gids.tolist(), firsts.tolist(), strict=True):
                    if gid & ID_BITS and gid not in tiles:
                        row, column = divmod(first, chunk.gids.shape[1])
                        cell = chunk.column + column, chunk.row + row
                        where = f" in cell {cell} of layer {tree.layer.name!r}"
                        tiles[gid] = self.tilesets.tile(gid, tree.node, where)
            self._tiles[tree] = tiles
        return self._tiles[tree]

    def grid(self, tree: LayerTree, masks: TileMasks, cell_size: tuple[int, int]) -> TileGrid:
        if (tree, masks) not in self._grids:
            tiles = self.tiles_of(tree)
            self._grids[tree, masks] = TileGrid(tree, tiles, masks, cell_size, self.render_order)
        return self._grids[tree, masks]

    def tile_objects(self, tree: LayerTree, masks: TileMasks) -> ObjectIndex:
        if (tree, masks) not in self._indexes:
            self._indexes[tree, masks] = ObjectIndex(tree, self.objects, masks)
        return self._indexes[tree, masks]

    def _listed_object(self, tree: LayerTree, node: Node) -> MapObject:
        try:
            sprite = self.objects.read(node, tree.layer.offset, self.image_masks)
        except FAULTS:
            stand_in = self.objects.stand_in(node, tree.layer.offset)
            if stand_in is None or (stand_in.visible and tree.layer.visible):
                raise
            sprite = stand_in
        return on_layer(sprite, tree.layer)
