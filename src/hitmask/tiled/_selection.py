"""What a call on a level is about: the layers that it names, and the tiles that `where` lets by."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from typing import Any

import numpy as np

from hitmask._base.rect import Rect
from hitmask._core import checked_flag, wrong_type
from hitmask._documents import Node
from hitmask.tiled._budget import MAX_TILE_SPRITES, Budget, located
from hitmask.tiled._contents import Contents
from hitmask.tiled._layer import LayerTree, walk
from hitmask.tiled._object import MapObject, is_solid, on_layer
from hitmask.tiled._properties import Labels, count_values, plain_copy
from hitmask.tiled._tile_masks import Part
from hitmask.tiled._tileset import Tile

# Each sprite has its own copy of its tile's properties. This many cost as much as the sprite.
_VALUES_PER_SPRITE = 8


def select_layers(
    contents: Contents, names: tuple[object, ...], *, images: bool = False
) -> list[LayerTree]:
    """The layers that the names stand for, from the bottom up.

    With `images`, a group or the whole map stands for its image layers as well.
    """
    kinds = {"tiles", "image"} if images else {"tiles"}
    trees = list(walk(contents.layers, hidden=True))
    if not names:
        return [tree for tree in trees if tree.layer.visible and tree.layer.kind in kinds]
    chosen = set()
    for named in {tree for name in names for tree in _named(trees, name, contents.name)}:
        has_tiles = any(tree.layer.kind == "tiles" for tree in walk(named.children, hidden=True))
        wanted = kinds if has_tiles else kinds | {"objects"}
        chosen.add(named)
        chosen |= {tree for tree in walk(named.children, hidden=False) if tree.layer.kind in wanted}
    return [tree for tree in trees if tree in chosen and tree.layer.kind != "group"]


def _named(trees: list[LayerTree], name: object, map_name: str) -> list[LayerTree]:
    if not isinstance(name, str):
        raise wrong_type("each layer name", "a str, as in terrain('Ground', 'Walls')", name)
    found = [tree for tree in trees if name in (tree.layer.name, tree.layer.path)]
    if not found:
        known = ", ".join(repr(tree.layer.path) for tree in trees) or "none"
        raise ValueError(f"{map_name!r} has no layer {name!r}; its layers are {known}")
    return found


class Selection:
    """A caller's `shapes` and `where`, which is asked once for each kind of tile."""

    def __init__(self, contents: Contents, shapes: bool, where: Callable[..., Any] | None) -> None:
        if where is not None and not callable(where):
            raise wrong_type("where", "a function, such as lambda tile: tile.type == 'ice'", where)
        self.contents = contents
        shapes = checked_flag(shapes, "shapes")
        self.masks = contents.shape_masks if shapes else contents.image_masks
        self._where = where
        self._answers: dict[str, bool] = {}

    def parts(self, tile: Tile, gid: int) -> list[Part]:
        """Those parts of a cell's tile that count."""
        parts = self.masks.of(tile, gid).parts
        return [p for p in parts if self._where is None or self.allows(p.labels or tile.labels)]

    def objects(self, nodes: Iterable[Node], tree: LayerTree) -> Iterator[tuple[MapObject, Node]]:
        """A new sprite for each of those objects, or each part of its tile, that counts."""
        for node in nodes:
            for each in self.contents.objects.parts(node, tree.layer.offset, self.masks):
                labels = Labels(each.type, each.properties, each.tile_id, each.tileset)
                if is_solid(each) and self.allows(labels):
                    yield on_layer(each, tree.layer), node

    def tiles(
        self, trees: list[LayerTree], cell_size: tuple[int, int], rect: Rect | None = None
    ) -> list[MapObject]:
        """New sprites for all that count, or those whose boxes meet `rect`; the lowest first."""
        budget = Budget(MAX_TILE_SPRITES, "sprites for its tiles; use terrain, or where")
        sprites = []
        for tree in trees:
            if tree.layer.kind == "objects":
                index = self.contents.tile_objects(tree, self.masks)
                for sprite, node in self.objects(index.near(rect) if rect else index.nodes, tree):
                    budget.spend(_cost(1, sprite), node)
                    sprites.append(sprite)
                continue
            grid, parts, kept = self.contents.grid(tree, self.masks, cell_size), {}, []
            for cells in grid.cells(rect):
                counts = Counter(cells[:, 2].tolist())
                for gid, count in counts.items():
                    tile = grid.tiles[gid]
                    if gid not in parts:
                        parts[gid] = self.parts(tile, gid)
                    for part in parts[gid]:
                        budget.spend(_cost(count, part.labels or tile.labels), tree.node)
                unwanted = [gid for gid in counts if not parts[gid]]
                kept.append(cells[~np.isin(cells[:, 2], unwanted)] if unwanted else cells)
            with located(tree.node):
                for x, y, gid in grid.in_drawing_order(kept):
                    sprites += [grid.sprite(x, y, gid, part) for part in parts[gid]]
        return sprites

    def allows(self, labels: Labels) -> bool:
        if self._where is None:
            return True
        if (kind := repr(labels)) not in self._answers or labels.tile_id is None:
            copy = replace(labels, properties=plain_copy(labels.properties))
            self._answers[kind] = bool(self._where(copy))
        return self._answers[kind]


def _cost(count: int, like: Labels | MapObject) -> int:
    return count + count * count_values(like.properties) // _VALUES_PER_SPRITE
