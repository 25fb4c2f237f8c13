"""The tree of a map's layers."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any, Literal

import numpy as np

from hitmask._documents import Node
from hitmask.tiled._budget import MAX_CELLS, Budget
from hitmask.tiled._layer_data import Chunk, is_blank, read_chunks
from hitmask.tiled._properties import read_properties
from hitmask.tiled._tileset import NUMBER, TileIds

_Kind = Literal["tiles", "objects", "image", "group"]
_COMMON_KINDS: dict[str, _Kind] = {
    "objectgroup": "objects",
    "imagelayer": "image",
    "group": "group",
}
_XML_KINDS: dict[str, _Kind] = {"layer": "tiles", **_COMMON_KINDS}
_JSON_KINDS: dict[str, _Kind] = {"tilelayer": "tiles", **_COMMON_KINDS}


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


@dataclass(eq=False)
class Branch:
    """A layer with what it holds."""

    layer: Layer
    node: Node
    # Its own setting, whatever the groups around it have.
    shown: bool
    chunks: list[Chunk] = field(default_factory=list)
    children: list[Branch] = field(default_factory=list)

    @property
    def objects(self) -> list[Node]:
        if self.layer.kind != "objects":
            return []
        return self.node.children("object" if self.node.is_xml else "objects")


def walk(branches: list[Branch], *, hidden: bool) -> Iterator[Branch]:
    """The branches and all within them, in the file's order."""
    for branch in branches:
        if hidden or branch.shown:
            yield branch
            yield from walk(branch.children, hidden=hidden)


class LayerReader:
    def __init__(self, size: tuple[int, int], infinite: bool, tile_ids: TileIds) -> None:
        self._size = size
        self._infinite = infinite
        self._tile_ids = tile_ids
        self._cells = Budget(MAX_CELLS, "cells in its tile layers")

    def read(self, owner: Node, group: Layer | None = None) -> list[Branch]:
        """The layers directly inside a map or group."""
        branches = []
        for node, kind in _layer_nodes(owner):
            shown = node.flag("visible", True)
            branch = Branch(_describe(node, kind, shown, group), node, shown)
            if kind == "group":
                branch.children = self.read(node, branch.layer)
            elif kind == "tiles" and not (self._infinite and is_blank(node)):
                chunks = read_chunks(node, self._size, self._cells)
                branch.chunks = [band for chunk in chunks for band in chunk.bands()]
                self._find_tiles(branch)
                # The text or list is several times the size of the array that has replaced it.
                branch.node = Node(node.path, node.place, {})
            branches.append(branch)
        return branches

    def _find_tiles(self, branch: Branch) -> None:
        """Look every tile up now, so that a faulty map fails as it loads."""
        seen = {0}
        for chunk in branch.chunks:
            numbers, firsts = np.unique(chunk.gids & NUMBER, return_index=True)
            for number, first in zip(numbers.tolist(), firsts.tolist(), strict=True):
                if number not in seen:
                    seen.add(number)
                    row, column = divmod(first, chunk.gids.shape[1])
                    cell = chunk.column + column, chunk.row + row
                    where = f" in cell {cell} of layer {branch.layer.name!r}"
                    self._tile_ids.tile(number, branch.node, where)


def _layer_nodes(owner: Node) -> Iterator[tuple[Node, _Kind]]:
    if owner.is_xml:
        yield from ((e, _XML_KINDS[e.tag]) for e in owner.elements if e.tag in _XML_KINDS)
        return
    for node in owner.children("layers"):
        name = node.text("type")
        if name not in _JSON_KINDS:
            raise node.error(f"'type' must be one of {', '.join(_JSON_KINDS)}, not {name[:20]!r}")
        yield node, _JSON_KINDS[name]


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
