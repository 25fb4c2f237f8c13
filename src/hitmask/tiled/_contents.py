"""All that a level keeps in order to build terrain, sprites and pictures."""

from contextlib import suppress
from functools import cache, partial

import numpy as np

from hitmask._base.errors import Error
from hitmask._documents import Node
from hitmask.tiled._assets import FAULTS, Assets
from hitmask.tiled._budget import MAX_OBJECT_VALUES, Budget
from hitmask.tiled._collision_shapes import collision_mask
from hitmask.tiled._gid import ID_BITS
from hitmask.tiled._index import ObjectIndex, TileGrid
from hitmask.tiled._layer import LayerTree, walk
from hitmask.tiled._object import MapObject, on_layer
from hitmask.tiled._object_reader import ObjectReader
from hitmask.tiled._properties import count_values
from hitmask.tiled._tile_masks import TileMasks, image_mask
from hitmask.tiled._tileset import Tile, TilesetTable

# A template, tile or class copies its values to every object that uses it. Up to this many for
# each, the cost still grows only with the size of the map's file, and is not charged.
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
        shapes = partial(collision_mask, self.objects, self.image_masks, pixels)
        self.shape_masks = TileMasks(shapes, pixels)
        self.tiles_of = cache(self._tiles_of)
        self.grid = cache(self._grid)
        self.tile_objects = cache(lambda tree, masks: ObjectIndex(tree, self.objects, masks))

    def load(self) -> list[MapObject]:
        """Give the map's objects, and read all the art that can be read, so as to need no files."""
        trees = list(walk(self.layers, hidden=True))
        values = Budget(MAX_OBJECT_VALUES, "vertices and properties that its objects inherit")
        objects = []
        for tree in trees:
            for node in tree.objects:
                objects.append(sprite := self._listed_object(tree, node))
                if "template" in node or sprite.kind == "tile" or self.assets.classes.definitions:
                    count = len(sprite.points) + count_values(vars(sprite).get("properties"))
                    values.spend(max(count - _FREE_VALUES, 0), node)
        # Visible layers have the first claim on the budget of pixels.
        for tree in sorted(trees, key=lambda tree: not tree.layer.visible):
            with suppress(*FAULTS):
                self.tiles_of(tree)
        for entry in self.tilesets.entries:
            with suppress(*FAULTS):
                self.tilesets.tileset(entry)
        return objects

    def _tiles_of(self, tree: LayerTree) -> dict[int, Tile]:
        """The tile of each gid in a layer's cells. An error names a cell that has the fault."""
        tiles = {}
        for chunk, (gids, _) in zip(tree.chunks, tree.census, strict=True):
            for gid in gids.tolist():
                try:
                    if gid & ID_BITS and gid not in tiles:
                        tileset, number = self.tilesets.locate(gid, tree.node)
                        tiles[gid] = tileset.tile(number, tree.node)
                except Error as error:
                    row, column = np.argwhere(chunk.gids == gid)[0].tolist()
                    cell = f"cell {chunk.column + column, chunk.row + row}"
                    use = f"tile id {gid & ID_BITS} in {cell} of layer {tree.layer.name!r}"
                    raise type(error)(f"cannot read {use}: {error}") from None
        return tiles

    def _grid(self, tree: LayerTree, masks: TileMasks, cell_size: tuple[int, int]) -> TileGrid:
        return TileGrid(tree, self.tiles_of(tree), masks, cell_size, self.render_order)

    def _listed_object(self, tree: LayerTree, node: Node) -> MapObject:
        try:
            sprite = self.objects.read(node, tree.layer.offset, self.image_masks)
        except FAULTS:
            if (stand_in := self.objects.stand_in(node, tree.layer)) is None:
                raise
            sprite = stand_in
        return on_layer(sprite, tree.layer)
