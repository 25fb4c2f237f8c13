"""The shapes that the tile collision editor gives a tile. Tiled stores them as objects."""

from hitmask._core import Mask
from hitmask.tiled._budget import Budget, located, mask_cost
from hitmask.tiled._object import is_solid
from hitmask.tiled._object_reader import ObjectReader
from hitmask.tiled._rasterize import PlacedMask
from hitmask.tiled._tile_masks import TileMasks
from hitmask.tiled._tileset import Tile


def collision_mask(
    objects: ObjectReader, image_masks: TileMasks, pixels: Budget, tile: Tile
) -> PlacedMask:
    """The union of a tile's shapes. One that is itself a tile is solid by its image."""
    parts = []
    for node in tile.collision_objects:
        sprite = objects.read(node, (0, 0), image_masks)
        if is_solid(sprite):
            with located(node):
                pixels.spend(mask_cost(sprite.box.width, sprite.box.height))
            parts.append(sprite.footprint())
    if not parts:
        return PlacedMask(Mask.from_array([[False]]), 0, 0)
    left, top = min(x for _, (x, _) in parts), min(y for _, (_, y) in parts)
    with located(tile.node or tile.tileset.node):
        mask = Mask.union([(part, (x - left, y - top)) for part, (x, y) in parts])
        pixels.spend(mask_cost(*mask.size))
    return PlacedMask(mask, left, top)


def framed_mask(collision_masks: TileMasks, pixels: Budget, tile: Tile) -> PlacedMask:
    """A tile's collision mask with room for its whole picture, as a user's sprite needs it."""
    mask, x, y = collision_masks.of(tile, 0)
    left, top = min(x, 0), min(y, 0)
    width = max(x + mask.width, tile.mask.width) - left
    height = max(y + mask.height, tile.mask.height) - top
    with located(tile.node or tile.tileset.node):
        pixels.spend(mask_cost(width, height))
        return PlacedMask(mask.crop((left - x, top - y, width, height)), left, top)
