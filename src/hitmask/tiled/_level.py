"""A loaded map."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

import numpy as np

from hitmask._base.arguments import MAX_SIDE
from hitmask._base.errors import LimitError
from hitmask._core import Mask, Terrain
from hitmask._documents import Node, as_path, read
from hitmask.tiled._assets import Files, check_kind
from hitmask.tiled._layer import Branch, Layer, LayerReader, walk
from hitmask.tiled._layer_data import XML_COLUMNS
from hitmask.tiled._object import MapObject, ObjectReader
from hitmask.tiled._properties import read_properties
from hitmask.tiled._terrain_builder import Painter

if TYPE_CHECKING:
    from hitmask._base.types import Path


def load(path: Path, *, threshold: int = 0) -> Level:
    """Read an orthogonal Tiled map, in XML or JSON, with its tilesets, templates and images.

    A pixel of a tile is solid if its alpha is above ``threshold`` and it does not have the
    tileset's transparent colour.

    Raises:
        FormatError: A file is malformed or names one that is missing, or the map is isometric,
            staggered or hexagonal.
        LimitError: The map or one of its objects is too large.
        ImportError: The map is packed with zstd, and the ``zstd`` extra is not installed.
    """
    # A wrong threshold should fail even on a map without images.
    Mask.from_image(np.zeros((1, 1, 4), np.uint8), threshold=threshold)
    root = read(as_path(path).absolute(), columns=XML_COLUMNS)
    check_kind(root, "map")
    orientation = root.text("orientation", "orthogonal")
    if orientation != "orthogonal":
        raise root.error(f"the map is {orientation[:20]!r}, and only orthogonal maps can be read")
    return Level(root, Files(threshold))


class Level:
    """A Tiled map, as `load` gives it. Pixel (0, 0) is the top-left of cell (0, 0).

    Attributes:
        size: Its columns and rows. An infinite map can have tiles outside them.
        tile_size: The width and height of a cell, in pixels.
        properties: Its custom properties by name.
        layers: All its layers from the bottom up, each group before what it holds.
        objects: The objects of all its layers, hidden ones too, in the file's order.
    """

    size: tuple[int, int]
    tile_size: tuple[int, int]
    properties: dict[str, Any]
    layers: tuple[Layer, ...]
    objects: list[MapObject]

    def __init__(self, root: Node, files: Files) -> None:
        self.size = root.integer("width", minimum=0), root.integer("height", minimum=0)
        self.tile_size = root.integer("tilewidth", minimum=1), root.integer("tileheight", minimum=1)
        if max(self.tile_size) > MAX_SIDE:
            raise LimitError(f"{root.where}: a cell has at most {MAX_SIDE:,} pixels a side")
        self.properties = read_properties(root)
        self._name = root.path.name
        self._reader = ObjectReader(root, files)
        infinite = root.flag("infinite", False)
        self._tree = LayerReader(self.size, infinite, self._reader.tile_ids).read(root)
        branches = list(walk(self._tree, hidden=True))
        self.layers = tuple(branch.layer for branch in branches)
        self.objects = [self._object(node, b.layer) for b in branches for node in b.objects]

    def __repr__(self) -> str:
        columns, rows = self.size
        return (
            f"<Level {self._name!r}: {columns}x{rows} cells, "
            f"{len(self.layers)} layers, {len(self.objects)} objects>"
        )

    def terrain(self, *layer_names: str, shapes: bool = False) -> Terrain:
        """A new `Terrain` of the named layers or, with no name, of all visible tile layers.

        A layer is named by its name or its path, and counts even if it is hidden. A group stands
        for the visible tile layers in it. An object layer gives its visible objects as they are
        in the file, without points and text, and an image layer gives its image.

        With ``shapes``, a tile is solid where its shapes from the tile collision editor are,
        and nowhere if it has none.
        """
        if not isinstance(shapes, bool):
            raise TypeError(f"shapes must be True or False, not {type(shapes).__name__}")
        named = [branch for name in layer_names for branch in self._named(name)]
        within = [child for group in named for child in group.children] if named else self._tree
        tiles = [branch for branch in walk(within, hidden=False) if branch.layer.kind == "tiles"]
        painter = Painter(self._reader, self.tile_size, shapes)
        for branch in dict.fromkeys(named + tiles):
            painter.paint(branch)
        return painter.terrain

    def _named(self, name: object) -> list[Branch]:
        if not isinstance(name, str):
            raise TypeError(
                f"each layer name must be a str, as in terrain('Ground', 'Walls'), "
                f"not {type(name).__name__}"
            )
        branches = walk(self._tree, hidden=True)
        found = [branch for branch in branches if name in (branch.layer.name, branch.layer.path)]
        if not found:
            known = ", ".join(repr(layer.path) for layer in self.layers) or "none"
            raise ValueError(f"{self._name!r} has no layer {name!r}; its layers are {known}")
        return found

    def _object(self, node: Node, layer: Layer) -> MapObject:
        sprite = self._reader.read(node, layer.offset)
        sprite.layer_name = layer.name
        sprite.visible &= layer.visible
        return sprite
