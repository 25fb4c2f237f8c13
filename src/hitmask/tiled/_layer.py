"""The tree of a map's layers."""

from __future__ import annotations

import math
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, Literal

import numpy as np
from numpy.typing import NDArray

from hitmask._documents import Node, saved_state
from hitmask.tiled._budget import MAX_CELLS, Budget
from hitmask.tiled._layer_data import Chunk, is_blank, read_chunks
from hitmask.tiled._properties import Classes

_KINDS: dict[str, Literal["tiles", "objects", "image", "group"]] = {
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
        texts = dict.fromkeys(("name", "path", "kind", "type"), str)
        saved_state.restore(self, state, **texts, visible=bool, offset=tuple, properties=dict)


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
        return self.node.children("objects") if self.layer.kind == "objects" else []

    @cached_property
    def census(self) -> list[tuple[NDArray[np.uint32], NDArray[np.intp]]]:
        """For each chunk, its different gids in order, and how many cells have each."""
        return [np.unique(chunk.gids, return_counts=True) for chunk in self.chunks]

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


def read_layers(root: Node, size: tuple[int, int], classes: Classes) -> list[LayerTree]:
    """The layers of a map, within its budget of cells."""
    infinite, cells = root.flag("infinite", False), Budget(MAX_CELLS, "cells in its tile layers")

    def read(node: Node, group: Layer | None) -> LayerTree:
        layer = _describe(node, group, classes)
        tree = LayerTree(layer, without_contents(node), node.flag("visible", True))
        if layer.kind == "group":
            tree.children = [read(child, layer) for child in node.children("layers")]
        elif layer.kind == "tiles" and not (infinite and is_blank(node)):
            tree.chunks = [part for each in read_chunks(node, size, cells) for part in each.split()]
        return tree

    return [read(node, None) for node in root.children("layers")]


def without_contents(node: Node) -> Node:
    """Lets go of the layer data as written, which is several times the size of its array."""
    fields = {key: value for key, value in node.fields.items() if key not in ("data", "layers")}
    return Node(node.path, node.place, fields)


def _describe(node: Node, group: Layer | None, classes: Classes) -> Layer:
    name, kind = node.text("name", ""), _KINDS[node.choice("type", _KINDS)]
    # Before Tiled 0.15, an image layer had its offset in x and y.
    x, y = (node.coordinate("x", 0), node.coordinate("y", 0)) if kind == "image" else (0, 0)
    x, y = node.coordinate("offsetx", x), node.coordinate("offsety", y)
    return Layer(
        name=name,
        path=f"{group.path}/{name}" if group else name,
        kind=kind,
        type=node.text("class", ""),
        visible=node.flag("visible", True) and (not group or group.visible),
        offset=(x + group.offset[0], y + group.offset[1]) if group else (x, y),
        properties=classes.properties(node, node.text("class", ""), "layer"),
    )
