"""A loaded map."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

import numpy as np

from hitmask._base.errors import LimitError
from hitmask._core import MAX_SIDE, Mask, Terrain, checked_flag, limit_text
from hitmask._documents import Node, as_path, saved_state
from hitmask.tiled import _pickles, _unversioned_pickles
from hitmask.tiled._assets import Assets
from hitmask.tiled._contents import Contents
from hitmask.tiled._layer import Layer, LayerReader, LayerTree, walk
from hitmask.tiled._object import MapObject
from hitmask.tiled._properties import read_properties
from hitmask.tiled._syntax import normalize, read_raw, wrong_kind
from hitmask.tiled._terrain_builder import TerrainBuilder
from hitmask.tiled._tileset import TilesetTable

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
    root = read_raw(as_path(path).absolute())
    if problem := wrong_kind(root, "map"):
        raise root.error(problem)
    orientation = root.text("orientation", "orthogonal")
    if orientation != "orthogonal":
        raise root.error(f"the map is {orientation[:20]!r}, and only orthogonal maps can be read")
    root = normalize(root, "map")
    return Level(root, Assets(threshold))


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

    def __init__(self, root: Node, assets: Assets) -> None:
        self.size = root.integer("width", minimum=0), root.integer("height", minimum=0)
        self.tile_size = root.integer("tilewidth", minimum=1), root.integer("tileheight", minimum=1)
        if max(self.tile_size) > MAX_SIDE:
            limit = limit_text(MAX_SIDE)
            raise LimitError(f"{root.where}: a cell has at most {limit} pixels a side")
        self.properties = read_properties(root)
        tilesets = TilesetTable(root.children("tilesets"), assets)
        layers = LayerReader(self.size, root.flag("infinite", False), tilesets).read(root)
        self._contents = Contents(root.path.name, assets, tilesets, layers)
        trees = list(walk(layers, hidden=True))
        self.layers = tuple(tree.layer for tree in trees)
        self.objects = [self._object(node, tree.layer) for tree in trees for node in tree.objects]

    def __repr__(self) -> str:
        columns, rows = self.size
        return (
            f"<Level {self._contents.name!r}: {columns}x{rows} cells, "
            f"{len(self.layers)} layers, {len(self.objects)} objects>"
        )

    def __getstate__(self) -> object:
        return saved_state.save(self, _contents=_pickles.encode(self._contents))

    def __setstate__(self, state: object) -> None:
        version = saved_state.restore(self, state, size=object, tile_size=object, layers=object)
        try:
            if version == 0:
                self._contents = _unversioned_pickles.take_contents(vars(self))
            else:
                self._contents = _pickles.decode(vars(self)["_contents"])
        except (AttributeError, LookupError, TypeError, ValueError) as error:
            raise saved_state.damaged(self, f"{type(error).__name__}: {error}") from None

    def __copy__(self) -> Level:
        twin = object.__new__(type(self))
        vars(twin).update(vars(self))
        return twin

    def terrain(self, *layer_names: str, shapes: bool = False) -> Terrain:
        """A new `Terrain` of the named layers or, with no name, of all visible tile layers.

        A layer is named by its name or its path, and counts even if it is hidden. A group stands
        for the visible tile layers in it. An object layer gives its visible objects as they are
        in the file, without points and text, and an image layer gives its image.

        With ``shapes``, a tile is solid where its shapes from the tile collision editor are,
        and nowhere if it has none.
        """
        shapes = checked_flag(shapes, "shapes")
        named = [tree for name in layer_names for tree in self._named(name)]
        children = [child for group in named for child in group.children]
        within = children if named else self._contents.layers
        tiles = [tree for tree in walk(within, hidden=False) if tree.layer.kind == "tiles"]
        builder = TerrainBuilder(self._contents, self.tile_size, shapes)
        for tree in dict.fromkeys(named + tiles):
            builder.add(tree)
        return builder.terrain

    def _named(self, name: object) -> list[LayerTree]:
        if not isinstance(name, str):
            raise TypeError(
                f"each layer name must be a str, as in terrain('Ground', 'Walls'), "
                f"not {type(name).__name__}"
            )
        trees = walk(self._contents.layers, hidden=True)
        found = [tree for tree in trees if name in (tree.layer.name, tree.layer.path)]
        if not found:
            known = ", ".join(repr(layer.path) for layer in self.layers) or "none"
            raise ValueError(
                f"{self._contents.name!r} has no layer {name!r}; its layers are {known}"
            )
        return found

    def _object(self, node: Node, layer: Layer) -> MapObject:
        sprite = self._contents.objects.read(node, layer.offset, self._contents.image_masks)
        sprite.layer_name = layer.name
        sprite.visible &= layer.visible
        return sprite
