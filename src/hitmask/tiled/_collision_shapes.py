"""The shapes that the tile collision editor gives a tile. Tiled stores them as objects."""

from hitmask._core import Mask
from hitmask.tiled._budget import Budget, located, mask_cost
from hitmask.tiled._object import MapObject, is_solid
from hitmask.tiled._object_reader import ObjectReader
from hitmask.tiled._properties import Labels
from hitmask.tiled._tile_masks import Part, Solid, TileMasks
from hitmask.tiled._tileset import Tile


def collision_mask(objects: ObjectReader, images: TileMasks, pixels: Budget, tile: Tile) -> Solid:
    """A tile's visible shapes, with room for its whole picture. Equal labels make one part.

    A shape that is itself a tile is solid by its image.
    """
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
        placed = [(mask, (x - left, y - top)) for mask, (x, y) in map(MapObject.footprint, shapes)]
        with located(tile.node):
            pixels.spend(mask_cost(right - left, bottom - top))
            mask = Mask.union(placed).crop((0, 0, right - left, bottom - top))
        labels = None
        if shapes and (shapes[0].type or shapes[0].properties):
            labels = Labels(shapes[0].type, shapes[0].properties, tile.id, tile.tileset.name)
        parts.append(Part(mask, labels))
    return Solid.of(parts, left, top)
