"""A loaded map."""

from __future__ import annotations

import os
from collections.abc import Callable, Iterable
from typing import TYPE_CHECKING, Any

from hitmask._base.errors import LimitError
from hitmask._core import (
    MAX_SIDE,
    Terrain,
    checked_flag,
    checked_pixel,
    checked_rect,
    checked_threshold,
    limit_text,
    wrong_type,
)
from hitmask._documents import Node, as_path, saved_state
from hitmask.tiled import _pickles, _unversioned_pickles
from hitmask.tiled._assets import Assets
from hitmask.tiled._contents import Contents
from hitmask.tiled._layer import Layer, LayerReader, walk
from hitmask.tiled._object import MapObject
from hitmask.tiled._painter import Painter, whole_map
from hitmask.tiled._placed_tiles import PlacedTiles
from hitmask.tiled._properties import read_properties
from hitmask.tiled._selection import TileFilter, select_layers
from hitmask.tiled._syntax import normalize, read_raw, wrong_kind
from hitmask.tiled._terrain_builder import TerrainBuilder
from hitmask.tiled._tileset import TilesetTable

if TYPE_CHECKING:
    import pathlib

    from PIL.Image import Image

    from hitmask._base.types import Pair, Path, RectLike


def load(path: Path, *, threshold: int = 0, search: Path | Iterable[Path] = ()) -> Level:
    """Read an orthogonal Tiled map, in XML or JSON, with its tilesets, templates and images.

    A pixel of a tile is solid if its alpha is above ``threshold`` and it does not have the
    tileset's transparent colour.

    A file that is not where the map says is looked for by the last part of its path: beside the
    file that names it, and then in ``search``, which is a folder or several.

    Raises:
        FormatError: The map is malformed, or is isometric, staggered or hexagonal; or a file that
            a visible cell or object uses is malformed or missing.
        LimitError: The map or one of its objects is too large.
        ImportError: The map is packed with zstd, and the ``zstd`` extra is not installed.
    """
    threshold, folders = checked_threshold(threshold), _folders(search)
    root = read_raw(as_path(path).absolute())
    if problem := wrong_kind(root, "map"):
        raise root.error(problem)
    orientation = root.text("orientation", "orthogonal")
    if orientation != "orthogonal":
        raise root.error(f"the map is {orientation[:20]!r}, and only orthogonal maps can be read")
    root = normalize(root, "map")
    return Level(root, Assets(threshold, folders))


def _folders(search: object) -> tuple[pathlib.Path, ...]:
    if isinstance(search, str | os.PathLike):
        search = [search]
    if not isinstance(search, Iterable) or isinstance(search, bytes):
        raise wrong_type("search", "a folder or a list of folders", search)
    return tuple(as_path(folder, "each folder of search").absolute() for folder in search)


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
        layers = LayerReader(self.size, root.flag("infinite", False)).read(root)
        render_order = str(root.fields.get("renderorder", ""))
        self._contents = Contents(root.path.name, assets, tilesets, layers, render_order)
        self.layers = tuple(tree.layer for tree in walk(layers, hidden=True))
        self.objects = self._contents.load()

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

    def terrain(
        self,
        *layer_names: str,
        shapes: bool = False,
        where: Callable[[Any], object] | None = None,
    ) -> Terrain:
        """A new `Terrain` of the named layers or, with no name, of all visible tile layers.

        A layer is named by its name or its path, and counts even if it is hidden. A group stands
        for the visible tile layers in it or, if it holds no tile layer, for its visible object
        layers. An object layer gives its visible objects as they are in the file, without points
        and text, and an image layer gives its image.

        With ``shapes``, a tile is solid where its shapes from the tile collision editor are,
        and nowhere if it has none.

        ``where`` says what counts. It is given something with ``type`` and ``properties``: once
        for each kind of tile, and once for each other object or image layer.
        """
        shapes = checked_flag(shapes, "shapes")
        builder = TerrainBuilder(self._contents, self.tile_size, shapes, TileFilter(where))
        for tree in select_layers(self._contents, layer_names):
            builder.add(tree)
        return builder.terrain

    def tiles(
        self,
        *layer_names: str,
        where: Callable[[Any], object] | None = None,
        shapes: bool = False,
    ) -> list[MapObject]:
        """A new `MapObject` for each placed tile and visible tile object, in the order of drawing.

        The arguments are as for `terrain`, so with no name these are the tiles of all visible tile
        layers. Each has its tile's ``type`` and ``properties``.
        """
        placed = PlacedTiles(self._contents, self.tile_size, checked_flag(shapes, "shapes"))
        wanted = TileFilter(where)
        trees = select_layers(self._contents, layer_names)
        return [sprite for tree in trees for sprite in placed.all(tree, wanted)]

    def tiles_at(self, point: Pair, *layer_names: str, shapes: bool = False) -> list[MapObject]:
        """Those of `tiles` that are solid at a point, the top one first.

        With the ``point`` of a `Hit`, and the layers and ``shapes`` that made the terrain, it tells
        what was hit. It answers for the map as it is in the file, whatever has been carved since.
        """
        pixel = checked_pixel(point, "point")
        placed = PlacedTiles(self._contents, self.tile_size, checked_flag(shapes, "shapes"))
        trees = select_layers(self._contents, layer_names)
        return [sprite for tree in trees for sprite in placed.at(tree, pixel)][::-1]

    def to_image(self, *layer_names: str, rect: RectLike | None = None) -> Image:
        """A new RGBA Pillow image of layers as the editor draws them, with opacity and tint.

        Layers are named as for `terrain`, except that a group, or no name, takes in the visible
        image layers too. An object layer gives its visible tile objects. ``rect`` is the part of
        the world to show, and is the whole map by default.

        Raises:
            FormatError: An image has gone or changed its shape since the map was loaded, or a layer
                above the lowest has a blend mode.
            LimitError: The picture is too large. Ask for a part of it at a time.
        """
        trees = select_layers(self._contents, layer_names, images=True)
        if rect is None:
            area = whole_map(self._contents, self.size, self.tile_size)
        else:
            area = checked_rect(rect, "rect")
        return Painter(self._contents, self.tile_size, area).picture(trees)
