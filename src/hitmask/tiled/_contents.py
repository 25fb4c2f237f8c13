"""All that a level keeps in order to build terrain, sprites and pictures."""

from contextlib import suppress
from dataclasses import dataclass
from functools import cache, partial

import numpy as np

from hitmask._base.errors import Error
from hitmask._base.mask_size import mask_cost
from hitmask._core import Mask
from hitmask.tiled._assets import FAULTS, Assets
from hitmask.tiled._budget import MAX_OBJECT_VALUES, Budget, located
from hitmask.tiled._gid import ID_BITS
from hitmask.tiled._index import ObjectIndex, TileGrid
from hitmask.tiled._layer import LayerTree, walk
from hitmask.tiled._object import MapObject, is_solid, on_layer
from hitmask.tiled._object_reader import ObjectReader
from hitmask.tiled._properties import Labels, count_values
from hitmask.tiled._tile_masks import Part, Solid, TileMasks, image_mask
from hitmask.tiled._tileset import Tile, TilesetTable

# A template, tile or class copies its values to every object that uses it. Up to this many for
# each, the cost still grows only with the size of the map's file, and is not charged.
_FREE_VALUES = 64


@dataclass(eq=False)
class Contents:
    """A map's layers and tilesets, with what has been made of them so far."""

    name: str
    assets: Assets
    tilesets: TilesetTable
    layers: list[LayerTree]
    render_order: str = ""

    def __post_init__(self) -> None:
        # Nothing here refers back to `self`, so that a dropped level frees its cells at once.
        pixels, order = self.assets.pixels, self.render_order
        self.objects = objects = ObjectReader(self.assets, self.tilesets)
        self.image_masks = TileMasks(image_mask, pixels)
        self.shape_masks = TileMasks(partial(_shape_mask, objects, self.image_masks), pixels)
        self.tiles_of = tiles = cache(partial(_tiles_of, self.tilesets))
        self.grid = cache(lambda tree, masks, size: TileGrid(tree, tiles(tree), masks, size, order))
        self.tile_objects = cache(lambda tree, masks: ObjectIndex(tree, objects, masks))

    def load(self) -> list[MapObject]:
        """Give the map's objects, and read all the art that can be read, so as to need no files."""
        trees = list(walk(self.layers, hidden=True))
        values = Budget(MAX_OBJECT_VALUES, "vertices and properties that its objects inherit")
        objects = []
        for tree in trees:
            for node in tree.objects:
                sprite = self.objects.listed(node, tree.layer, self.image_masks)
                count = count_values(vars(sprite).get("properties"))
                count += len(sprite.points) if "template" in node else 0
                values.spend(max(count - _FREE_VALUES, 0), node)
                objects.append(on_layer(sprite, tree.layer))
        # Visible layers have the first claim on the budget of pixels.
        for tree in sorted(trees, key=lambda tree: not tree.layer.visible):
            with suppress(*FAULTS):
                self.tiles_of(tree)
        return objects


def _tiles_of(tilesets: TilesetTable, tree: LayerTree) -> dict[int, Tile]:
    """The tile of each gid in a layer's cells. An error names a cell that has the fault."""
    tiles = {}
    for chunk, (gids, _) in zip(tree.chunks, tree.census, strict=True):
        for gid in gids.tolist():
            try:
                if gid & ID_BITS and gid not in tiles:
                    tiles[gid] = tilesets.locate(gid, tree.node).tile(tree.node)
            except Error as error:
                row, column = np.argwhere(chunk.gids == gid)[0].tolist()
                cell = f"cell {chunk.column + column, chunk.row + row}"
                use = f"tile id {gid & ID_BITS} in {cell} of layer {tree.layer.name!r}"
                raise type(error)(f"cannot read {use}: {error}") from None
    return tiles


def _shape_mask(objects: ObjectReader, images: TileMasks, tile: Tile) -> Solid:
    """A tile's visible collision shapes, with room for its whole picture.

    Those with equal labels make one part. A shape that is itself a tile is solid by its image.
    """
    pixels = tile.tileset.assets.pixels
    groups: dict[str, list[MapObject]] = {}
    left, top, (right, bottom) = 0, 0, tile.mask.size
    group = tile.node.optional_child("objectgroup")
    for node in filter(objects.is_shown, group.children("objects") if group else []):
        if is_solid(shape := objects.read(node, (0, 0), images)):
            box = shape.box
            pixels.spend(mask_cost(box.width, box.height), node)
            left, top = min(left, box.left), min(top, box.top)
            right, bottom = max(right, box.right), max(bottom, box.bottom)
            groups.setdefault(repr((shape.type, shape.properties)), []).append(shape)

    parts = []
    for shapes in groups.values() or [[]]:
        placed = [(m, (x - left, y - top)) for m, (x, y) in map(MapObject.footprint, shapes)]
        with located(tile.node):
            pixels.spend(mask_cost(right - left, bottom - top))
            mask = Mask.union(placed).crop((0, 0, right - left, bottom - top))
        labels = None
        if shapes and (shapes[0].type or shapes[0].properties):
            labels = Labels(shapes[0].type, shapes[0].properties, tile.id, tile.tileset.name)
        parts.append(Part(mask, labels))
    return Solid.of(parts, left, top)
