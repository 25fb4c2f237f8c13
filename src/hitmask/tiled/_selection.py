"""What a call on a level is about: the layers that it names, and the tiles that `where` lets by."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from typing import Any

from hitmask._core import checked_flag, wrong_type
from hitmask._documents import Node
from hitmask.tiled._contents import Contents
from hitmask.tiled._layer import LayerTree, walk
from hitmask.tiled._object import MapObject, is_solid, on_layer
from hitmask.tiled._properties import Labels, plain_copy
from hitmask.tiled._tile_masks import Part
from hitmask.tiled._tileset import Tile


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
        raise TypeError(
            f"each layer name must be a str, as in terrain('Ground', 'Walls'), "
            f"not {type(name).__name__}"
        )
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
        self.masks = (
            contents.shape_masks if checked_flag(shapes, "shapes") else contents.image_masks
        )
        self._where = where
        self._answers: dict[str, bool] = {}

    def parts(self, tile: Tile, gid: int) -> list[Part]:
        """Those parts of a cell's tile that count."""
        parts = self.masks.of(tile, gid).parts
        return [
            each for each in parts if self._where is None or self.allows(each.labels or tile.labels)
        ]

    def objects(self, nodes: Iterable[Node], tree: LayerTree) -> Iterator[tuple[MapObject, Node]]:
        """A new sprite for each of those objects, or each part of its tile, that counts."""
        for node in nodes:
            for each in self.contents.objects.parts(node, tree.layer.offset, self.masks):
                labels = Labels(each.type, each.properties, each.tile_id, each.tileset)
                if is_solid(each) and self.allows(labels):
                    yield on_layer(each, tree.layer), node

    def allows(self, labels: Labels) -> bool:
        if self._where is None:
            return True
        if (kind := repr(labels)) not in self._answers or labels.tile_id is None:
            copy = replace(labels, properties=plain_copy(labels.properties))
            self._answers[kind] = bool(self._where(copy))
        return self._answers[kind]
