"""The tree of a map's layers."""

from __future__ import annotations

import math
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any, Literal

from hitmask._documents import Node, saved_state
from hitmask.tiled._budget import MAX_CELLS, Budget
from hitmask.tiled._layer_data import Chunk, is_blank, read_chunks
from hitmask.tiled._properties import read_properties

_Kind = Literal["tiles", "objects", "image", "group"]
_KINDS: dict[str, _Kind] = {
    "tilelayer": "tiles",
    "objectgroup": "objects",
    "imagelayer": "image",
    "group": "group",
}


@dataclass(frozen=True, eq=False)
class Layer:
    """What the editor says about one layer.

    Attributes:
        name: Its name, which other layers may share.
        path: The names of the groups around it and its own, such as ``"Cave/Walls"``.
        kind: ``"tiles"``, ``"objects"``, ``"image"`` or ``"group"``.
        type: Its class in the editor, or ``""``.
        visible: Whether it and the groups around it are all shown.
        offset: Its shift in pixels, with that of the groups around it.
        properties: Its custom properties by name.
    """

    name: str
    path: str
    kind: Literal["tiles", "objects", "image", "group"]
    type: str
    visible: bool
    offset: tuple[float, float]
    properties: dict[str, Any]

    def __getstate__(self) -> object:
        return saved_state.save(self)

    def __setstate__(self, state: object) -> None:
        saved_state.restore(
            self,
            state,
            name=str,
            path=str,
            kind=str,
            type=str,
            visible=bool,
            offset=tuple,
            properties=dict,
        )


@dataclass(eq=False)
class LayerTree:
    """A layer with what it holds."""

    layer: Layer
    # Without the fields that `chunks` and `children` replace.
    node: Node
    # Its own visibility, whatever the groups around it have.
    shown: bool
    chunks: list[Chunk] = field(default_factory=list)
    children: list[LayerTree] = field(default_factory=list)

    @property
    def objects(self) -> list[Node]:
        if self.layer.kind != "objects":
            return []
        return self.node.children("objects")

    @property
    def origin(self) -> tuple[int, int]:
        """The layer's offset in whole pixels."""
        x, y = self.layer.offset
        return math.floor(x + 0.5), math.floor(y + 0.5)


def walk(trees: list[LayerTree], *, hidden: bool) -> Iterator[LayerTree]:
    """Those layers and all within them, in the file's order."""
    for tree in trees:
        if hidden or tree.shown:
            yield tree
            yield from walk(tree.children, hidden=hidden)


class LayerReader:
    """Reads the layers of one map, within its budget of cells."""

    def __init__(self, size: tuple[int, int], infinite: bool) -> None:
        self._size = size
        self._infinite = infinite
        self._cells = Budget(MAX_CELLS, "cells in its tile layers")

    def read(self, owner: Node, group: Layer | None = None) -> list[LayerTree]:
        """The layers directly inside a map or group."""
        trees = []
        for node in owner.children("layers"):
            kind = _kind(node)
            shown = node.flag("visible", True)
            tree = LayerTree(_describe(node, kind, shown, group), without_contents(node), shown)
            if kind == "group":
                tree.children = self.read(node, tree.layer)
            elif kind == "tiles" and not (self._infinite and is_blank(node)):
                chunks = read_chunks(node, self._size, self._cells)
                tree.chunks = [part for chunk in chunks for part in chunk.split()]
            trees.append(tree)
        return trees


def _kind(node: Node) -> _Kind:
    name = node.text("type")
    if name not in _KINDS:
        raise node.error(f"'type' must be one of {', '.join(_KINDS)}, not {name[:20]!r}")
    return _KINDS[name]


def without_contents(node: Node) -> Node:
    """Lets go of the layer data as written, which is several times the size of its array."""
    fields = {key: value for key, value in node.fields.items() if key not in ("data", "layers")}
    return Node(node.path, node.place, fields)


def _describe(node: Node, kind: _Kind, shown: bool, group: Layer | None) -> Layer:
    name = node.text("name", "")
    # Before Tiled 0.15, an image layer had its offset in x and y.
    x, y = (node.coordinate("x", 0), node.coordinate("y", 0)) if kind == "image" else (0, 0)
    x, y = node.coordinate("offsetx", x), node.coordinate("offsety", y)
    return Layer(
        name=name,
        path=f"{group.path}/{name}" if group else name,
        kind=kind,
        type=node.text("class", ""),
        visible=shown and (not group or group.visible),
        offset=(x + group.offset[0], y + group.offset[1]) if group else (x, y),
        properties=read_properties(node),
    )
