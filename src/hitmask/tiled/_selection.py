"""What a call on a level is about: the layers that it names, and the tiles that `where` lets by."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from hitmask._core import wrong_type
from hitmask.tiled._contents import Contents
from hitmask.tiled._layer import Layer, LayerTree, walk
from hitmask.tiled._object import MapObject
from hitmask.tiled._properties import plain_copy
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


@dataclass(frozen=True)
class Labels:
    """What `where` is given."""

    type: str
    properties: dict[str, Any]


class TileFilter:
    """A caller's `where`, which is asked once for each kind of tile."""

    def __init__(self, where: Callable[[Any], object] | None) -> None:
        if where is not None and not callable(where):
            raise wrong_type("where", "a function, such as lambda tile: tile.type == 'ice'", where)
        self._where = where
        self._answers: dict[Tile, bool] = {}

    def allows_tile(self, tile: Tile) -> bool:
        if self._where is None:
            return True
        if tile not in self._answers:
            self._answers[tile] = bool(self._where(Labels(tile.type, tile.properties)))
        return self._answers[tile]

    def allows(self, thing: MapObject | Layer, tile: Tile | None = None) -> bool:
        """An object is of its tile's kind, unless it has a type or properties of its own."""
        if self._where is None:
            return True
        if tile and (thing.type, thing.properties) == (tile.type, tile.properties):
            return self.allows_tile(tile)
        return bool(self._where(Labels(thing.type, plain_copy(thing.properties))))
