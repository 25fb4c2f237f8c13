"""Drawing layers into terrain."""

import math
from collections.abc import Iterator

import numpy as np

from hitmask._base.mask_size import WORD, mask_cost, whole_words
from hitmask._core import Mask, Sprite, Terrain, fill_grid
from hitmask._documents import Node
from hitmask.tiled._budget import MAX_DRAWN_PIXELS, MAX_MASK_PIXELS, Budget, located
from hitmask.tiled._layer import LayerTree
from hitmask.tiled._properties import Labels
from hitmask.tiled._selection import Selection
from hitmask.tiled._tile_masks import Solid, cell_pose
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
    """Makes one terrain. Every layer is charged for first, so too much is refused at once."""

    def __init__(self, chosen: Selection, cell_size: tuple[int, int]) -> None:
        self._chosen = chosen
        self._contents = chosen.contents
        self._cell_size = cell_size
        self._footprints: dict[int, _Footprint | None] = {}
        self._posed = Budget(MAX_MASK_PIXELS, "pixels of flipped and scaled tiles")
        self._drawn = Budget(MAX_DRAWN_PIXELS, "pixels drawn into one terrain")

    def terrain(self, trees: list[LayerTree]) -> Terrain:
        sprites = []
        for tree in trees:
            if tree.layer.kind == "tiles":
                self._charge_cells(tree)
            for sprite, node in self._sprites(tree):
                self._drawn.spend(_object_cost(sprite), node)
                sprites.append((sprite, node))
        terrain = Terrain()
        for tree in trees:
            with located(tree.node):
                self._fill_cells(terrain, tree)
        for sprite, node in sprites:
            with located(node):
                terrain.fill(sprite)
        return terrain

    def _sprites(self, tree: LayerTree) -> Iterator[tuple[Sprite, Node]]:
        """What counts in an object layer or an image layer."""
        assets, layer = self._contents.assets, tree.layer
        yield from self._chosen.objects(filter(self._contents.objects.is_shown, tree.objects), tree)
        wanted = layer.kind == "image" and self._chosen.allows(Labels(layer.type, layer.properties))
        if wanted and (image := tree.node.optional_child("image")):
            mask = assets.mask(image)
            with located(tree.node):
                sprite = Sprite(mask, tree.origin)
            yield sprite, tree.node

    def _charge_cells(self, tree: LayerTree) -> None:
        # A small tile in a large cell still takes up a whole square of the terrain.
        columns, rows = max(min(self._cell_size[0], WORD), _ROW_COST), min(self._cell_size[1], WORD)
        costs = {}
        for gid, tile in self._contents.tiles_of(tree).items():
            if gid not in self._footprints:
                self._footprints[gid] = self._footprint(tile, gid, tree.node)
            if footprint := self._footprints[gid]:
                costs[gid] = max(footprint[0].width, columns) * max(footprint[0].height, rows)
        for gids, counts in tree.census:
            # In Python's integers, as NumPy's may have only 32 bits.
            pairs = zip(gids.tolist(), counts.tolist(), strict=True)
            self._drawn.spend(sum(costs.get(gid, 0) * count for gid, count in pairs), tree.node)

    def _fill_cells(self, terrain: Terrain, tree: LayerTree) -> None:
        (x, y), (width, height) = tree.origin, self._cell_size
        for chunk, (gids, _) in zip(tree.chunks, tree.census, strict=True):
            found = [self._footprints.get(gid) for gid in gids.tolist()]
            if footprints := [footprint for footprint in found if footprint]:
                # Each cell's index in `footprints`, counted from 1, or 0 if it is empty.
                used = np.array([footprint is not None for footprint in found])
                cells = (used.cumsum() * used).astype(np.uint32)[gids.searchsorted(chunk.gids)]
                origin = x + chunk.column * width, y + chunk.row * height
                fill_grid(terrain, footprints, cells, origin, self._cell_size)

    def _footprint(self, tile: Tile, gid: int, layer: Node) -> _Footprint | None:
        """Of the parts that count, if they have any pixels."""
        if not (parts := [part for part in self._chosen.parts(tile, gid) if part.mask.count]):
            return None
        _, x, y, _ = self._chosen.masks.of(tile, gid)
        pose = cell_pose(tile, Solid.of(parts, x, y), gid, self._cell_size)
        with located(layer):
            sprite = Sprite(position=(0, self._cell_size[1]), **pose)
            self._posed.spend(mask_cost(*sprite.box[2:]))
            return sprite.footprint()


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
