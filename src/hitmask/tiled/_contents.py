"""All that a level keeps in order to build terrain."""

from functools import partial

from hitmask.tiled._assets import Assets
from hitmask.tiled._collision_shapes import collision_mask
from hitmask.tiled._layer import LayerTree
from hitmask.tiled._object import ObjectReader
from hitmask.tiled._tile_masks import TileMasks, image_mask
from hitmask.tiled._tileset import TilesetTable


class Contents:
    """A map's layers and tilesets, with the masks that have been made of them so far."""

    def __init__(
        self, name: str, assets: Assets, tilesets: TilesetTable, layers: list[LayerTree]
    ) -> None:
        self.name = name
        self.assets = assets
        self.tilesets = tilesets
        self.layers = layers
        self.objects = ObjectReader(assets, tilesets)
        self.image_masks = TileMasks(image_mask)
        self.collision_masks = TileMasks(
            partial(collision_mask, self.objects, self.image_masks, assets.pixels)
        )
