"""A loaded map."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping
from typing import Any

from PIL.Image import Image

from hitmask._base.rect import Rect
from hitmask._base.types import ImageSource, Pair, Path, RectLike
from hitmask._core import Terrain, check_size, checked_pixel, checked_rect, checked_threshold
from hitmask._documents import Node, as_path, saved_state
from hitmask.tiled import _pickles, _unversioned_pickles
from hitmask.tiled._assets import Assets, search_folders
from hitmask.tiled._budget import located
from hitmask.tiled._contents import Contents
from hitmask.tiled._layer import Layer, read_layers, walk
from hitmask.tiled._object import MapObject
from hitmask.tiled._painter import Painter, whole_map
from hitmask.tiled._project import project_types
from hitmask.tiled._properties import Classes
from hitmask.tiled._replacements import replace_images
from hitmask.tiled._selection import Selection, select_layers
from hitmask.tiled._syntax import read_file
from hitmask.tiled._terrain_builder import TerrainBuilder
from hitmask.tiled._tileset import TilesetTable


def load(
    path: Path,
    *,
    threshold: int = 0,
    search: Path | Iterable[Path] = (),
    images: Mapping[str, ImageSource] | None = None,
) -> Level:
    """Read an orthogonal Tiled map, with its tilesets, templates and images, as a ``Level``.

    Each file may be XML or JSON, under any extension, in UTF-8 or UTF-16. It may nest at most 100
    deep, and declare no XML entities. Infinite maps, collections of images and every tile layer
    format work. A path in a file may have backslashes or another letter case. A file that is not
    there is looked for by the last part of its path: beside the file that names it, and then in
    ``search``.

    A map loads even if some of its art is missing or damaged. You get a ``FormatError`` from the
    first call on a layer that uses that art, whatever ``where`` says. For a missing file it is a
    ``FileNotFoundError`` too.

    The defaults of classes come from the nearest ``.tiled-project`` at or above the map whose
    folders hold it, so ship that file too. If it cannot be read, or two in a folder differ, any use
    of a class is a ``FormatError``.

    Args:
        path: The map, such as a ``.tmx`` or ``.tmj`` file.
        threshold: A pixel of a tile is solid if its alpha is above this, and it is not the
            tileset's transparent colour.
        search: A folder, or several, in which to look for files that have moved.
        images: Replacements for the map's images, as anything that ``Mask.from_image`` takes. Each
            key is an image's path in the map, or the end of that path. A sheet of tiles must keep
            its width, and other images may have any size. A replacement that is not a path is
            copied, into pickles too.

    Raises:
        FormatError: The map, or the template of a visible object, is malformed or missing; or the
            map is isometric, staggered or hexagonal.
        ValueError: A key of ``images`` names no image of the map, or several.
        LimitError: Past 100 million cells, 2**32 pixels of distinct images, tiles and objects,
            2**21 inherited vertices and properties beyond each object's first 64, or 2**14 class
            defaults in one set of properties; or an object does not fit in a mask.
        ImportError: The map is packed with zstd, and the ``zstd`` extra is not installed.
    """
    threshold, folders = checked_threshold(threshold), search_folders(search)
    root = read_file(map_path := as_path(path).absolute(), "map")
    if (orientation := root.text("orientation", "orthogonal")) != "orthogonal":
        raise root.error(f"the map is {orientation[:20]!r}, and only orthogonal maps can be read")
    assets = Assets(threshold, folders, Classes(lambda: project_types(map_path)))
    if images is not None:
        replace_images(root, assets, images)
    return Level(root, assets)


class Level:
    """A Tiled map, as ``load`` gives it. Pixel (0, 0) is the top-left of cell (0, 0).

    ``copy.copy`` gives a level that shares its objects and properties. A pickled level needs no
    files for its terrain and sprites. For pictures, image layers and whatever could not be read, it
    looks where the map was loaded from.

    Older pickles open without the defaults of classes, and in them an object that was pickled
    without its level has ``None`` as its ``tile_id``. A level pickled by release 1.0 does not move
    between Windows and other systems, and its objects have no pictures.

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
        with located(root):
            check_size(*self.tile_size, "a cell")
        self.properties = assets.classes.properties(root, root.text("class", ""), "map")
        tilesets = TilesetTable(root.children("tilesets"), assets)
        layers = read_layers(root, self.size, assets.classes)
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
            if version < 2:
                _pickles.add_tile_ids(vars(self).get("objects", []), self._contents)
        except (AttributeError, LookupError, TypeError, ValueError) as error:
            raise saved_state.damaged(self, f"{type(error).__name__}: {error}") from None

    def __copy__(self) -> Level:
        twin = object.__new__(type(self))
        vars(twin).update(vars(self))
        return twin

    def terrain(
        self, *layer_names: str, shapes: bool = False, where: Callable[[Any], object] | None = None
    ) -> Terrain:
        """Make a ``Terrain`` of the named layers or, with no name, of all visible tile layers.

        Tiles lie where the editor draws them, and a layer's offset is rounded. Opacity, tint,
        parallax and repeats change nothing. An animated tile has the pixels of its first frame.

        Args:
            layer_names: Layers, which count even if they are hidden. A name takes every layer of
                that name, and a path such as ``"Cave/Walls"`` takes one. A group stands for its
                visible tile layers or, if it has no tile layer, for its visible object layers. An
                object layer gives its visible objects as they are in the file, without points and
                text. An image layer gives its image.
            shapes: Use the visible shapes from Tiled's collision editor, in place of the tiles'
                pixels. A tile without shapes is then empty.
            where: A function that says what counts, such as ``lambda tile: tile.type == "ice"``.
                Its argument has ``type``, ``properties``, ``tile_id`` and ``tileset``, as a
                ``MapObject`` has. It is called once for each kind of tile, and for each other
                object or image layer. A collision shape with its own class or properties is judged
                by those alone, with its tile's ``tile_id`` and ``tileset``.

        Raises:
            FormatError: A tile or image that those layers use is missing or malformed.
            LimitError: It would draw more than 2**36 pixels. An object counts as its box, and its
                edges count 8 times. So do all its pixels if it is turned, scaled or flipped.
        """
        builder = TerrainBuilder(Selection(self._contents, shapes, where), self.tile_size)
        return builder.terrain(select_layers(self._contents, layer_names))

    def tiles(
        self, *layer_names: str, where: Callable[[Any], object] | None = None, shapes: bool = False
    ) -> list[MapObject]:
        """Make a sprite of each tile, as for coins, spikes and blocks that break.

        It gives a new ``MapObject`` for each placed tile and visible tile object, in the order of
        drawing. The arguments and errors are as for ``terrain``. With ``shapes``, the shapes of a
        tile that share a class and properties make one sprite, which has those in place of the
        tile's.

        Raises:
            LimitError: Past 2**20 sprites. Eight properties count as one more.
        """
        chosen = Selection(self._contents, shapes, where)
        return chosen.tiles(select_layers(self._contents, layer_names), self.tile_size)

    def tiles_at(self, point: Pair, *layer_names: str, shapes: bool = False) -> list[MapObject]:
        """Those of ``tiles`` that are solid at a point, the top one first.

        With a ``Hit``'s ``point``, it tells what was hit, quickly enough for every frame. Give the
        layers and ``shapes`` that made the terrain. Carving the terrain does not change its answer.
        """
        pixel, chosen = checked_pixel(point, "point"), Selection(self._contents, shapes, None)
        trees = select_layers(self._contents, layer_names)
        near = chosen.tiles(trees, self.tile_size, Rect(*pixel, 1, 1))
        return [sprite for sprite in reversed(near) if sprite.contains(pixel)]

    def to_image(self, *layer_names: str, rect: RectLike | None = None) -> Image:
        """Draw layers as the editor does, on a new RGBA Pillow image.

        Layers are named as for ``terrain``, except that a group, or no name, takes in the visible
        image layers too. An object layer gives its visible tile objects.

        Opacity, tint, render order and repeats apply, and so do blend modes that work channel by
        channel, such as multiply. An animated tile shows its first frame. Shapes, text, the
        background colour and parallax are left out. The images are read again on the first call,
        and then kept.

        ``rect`` is the part of the world to draw. By default it is the whole map. On an infinite
        map that grows to hold every filled cell, and so may not start at (0, 0).

        Raises:
            FormatError: An image is missing or has changed its shape since the map was loaded, or
                a layer has an unknown blend mode. A group's mode is not applied.
            LimitError: Past 2**28 pixels, 65,536 a side, or 2**30 painted over all the layers. Ask
                for a part at a time.
        """
        trees = select_layers(self._contents, layer_names, images=True)
        if rect is None:
            area = whole_map(self._contents, self.size, self.tile_size)
        else:
            area = checked_rect(rect, "rect")
        return Painter(self._contents, self.tile_size, area).picture(trees)
