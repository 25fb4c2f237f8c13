"""The objects of a map, as sprites."""

from __future__ import annotations

import math
from contextlib import suppress
from typing import TYPE_CHECKING, Any

from hitmask._base.errors import FormatError
from hitmask._core import Mask, Sprite
from hitmask._documents import Node, saved_state
from hitmask.tiled._art import TileArt
from hitmask.tiled._assets import FAULTS, Assets
from hitmask.tiled._budget import located
from hitmask.tiled._gid import ID_BITS, MAX_GID, VALID_GID
from hitmask.tiled._layer import Layer
from hitmask.tiled._properties import read_properties, read_type
from hitmask.tiled._rasterize import Geometry, Kind, PlacedMask, Point, rasterize
from hitmask.tiled._tile_masks import TileMasks
from hitmask.tiled._tile_pose import tile_pose
from hitmask.tiled._tileset import Tile, TilesetTable

if TYPE_CHECKING:
    from PIL.Image import Image

_MARKED_KINDS: tuple[Kind, ...] = ("ellipse", "capsule", "polygon", "polyline", "point", "text")
_SMALLEST_TILE = 1e-3


class MapObject(Sprite):
    """An object or placed tile of a map: a `Sprite` that also knows what the editor knew about it.

    Its ``position`` is the one that the editor shows, plus its layer's offset, and its ``pivot``
    is that point. What it leaves unsaid comes from its template, then from its tile. A tile of a
    tile layer has the bottom-left corner of its cell as its position, and 0 as its ``id``.

    Attributes:
        id: Its number, by which an object property refers to it.
        name: Its name, or ``""``.
        type: Its class in the editor, or ``""``.
        properties: Its custom properties by name.
        layer_name: The name of its layer.
        visible: Whether it, its layer and the groups around that are all shown.
        kind: ``"rectangle"``, ``"ellipse"``, ``"capsule"``, ``"polygon"``, ``"polyline"``,
            ``"point"``, ``"text"`` or ``"tile"``.
        points: Where the vertices of a polygon or polyline lie in the map, as loaded.
    """

    id: int
    name: str
    type: str
    properties: dict[str, Any]
    layer_name: str
    visible: bool
    kind: Kind
    points: tuple[tuple[float, float], ...]
    # Where a tile's picture lies or, for a hidden object that could not be read, why it has none.
    _art: TileArt | str | None = None

    def __repr__(self) -> str:
        labels = "".join(f" {label!r}" for label in (self.name, self.type) if label)
        return f"<MapObject {self.id}{labels}: {self.kind} at ({self.x:g}, {self.y:g})>"

    def __getstate__(self) -> object:
        if isinstance(self._art, TileArt):
            return saved_state.save(self, _art=self._art.encode())
        return saved_state.save(self)

    def __setstate__(self, state: object) -> None:
        saved_state.restore(self, state)  # Users may assign anything to the attributes.
        if isinstance(self._art, tuple):
            try:
                self._art = TileArt.decode(self._art)
            except (TypeError, ValueError) as error:
                raise saved_state.damaged(self, error) from None

    def to_image(self) -> Image | None:
        """A tile's picture as a new RGBA Pillow image, or ``None`` for the other kinds.

        It is unposed and has the size of the mask as loaded, which is what `hitmask.pygame.draw`
        takes. Its layer's opacity and tint are not applied.

        Raises:
            FormatError: The image file has gone, or has changed its shape since the map was loaded.
        """
        if isinstance(self._art, TileArt):
            return self._art.to_image()
        if self._art is not None:
            raise FormatError(self._art)
        if getattr(self, "kind", None) == "tile":
            raise FormatError(
                "this MapObject was pickled by a release that kept no pictures; "
                "load the map again, or take it from Level.tiles"
            )
        return None


class ObjectReader:
    """Makes the sprites of one map. Equal shapes share a mask."""

    def __init__(self, assets: Assets, tilesets: TilesetTable) -> None:
        self._assets = assets
        self._tilesets = tilesets
        self._shape_masks: dict[Geometry, PlacedMask] = {}

    def read(self, node: Node, offset: Point, tile_masks: TileMasks) -> MapObject:
        """The sprite for an object. If it is a tile, its mask comes from `tile_masks`."""
        templates, sources = self._inherit(node)
        position = _position(node, offset)
        width = _having(sources, "width").coordinate("width", 0)
        size = width, _having(sources, "height").coordinate("height", 0)
        rotation = _having(sources, "rotation").number("rotation", 0)
        gid = _gid(sources)
        if gid & ID_BITS:
            tile = self._table(templates, sources).tile(gid, _having(sources, "gid"))
            sprite = self._tile_object(node, tile, gid, position, size, tile_masks)
        else:
            sprite = self._shape_object(node, _read_geometry(sources, size), position, rotation)
        with located(node):
            sprite.angle = 0 - rotation  # The editor turns clockwise. No rotation is 0, not -0.
        _label(sprite, sources)
        return sprite

    def is_shown(self, node: Node) -> bool:
        """Whether an object is visible in its layer. One that hides itself needs no template."""
        return self.having(node, "visible").flag("visible", True)

    def tile(self, node: Node) -> Tile | None:
        """An object's tile, if it is a tile object."""
        templates, sources = self._inherit(node)
        if not (gid := _gid(sources)) & ID_BITS:
            return None
        return self._table(templates, sources).tile(gid, _having(sources, "gid"))

    def having(self, node: Node, field: str) -> Node:
        """The object, or the template from which it takes that field."""
        return node if field in node else _having(self._inherit(node)[1], field)

    def stand_in(self, node: Node, offset: Point) -> MapObject | None:
        """For an object whose template or tile cannot be read: what is known, with no pixels.

        If both can be read, there is none.
        """
        sources, entry = [node], None
        try:
            templates, sources = self._inherit(node)
            if (gid := _gid(sources)) & ID_BITS:
                table, owner = self._table(templates, sources), _having(sources, "gid")
                tileset, number = table.locate(gid, owner)
                entry = tileset.entries.get(number)
                table.tile(gid, owner)
        except FAULTS as error:
            sprite = MapObject(Mask.from_array([[False]]), _position(node, offset))
            sprite._art = str(error)
        else:
            return None
        sprite.kind, sprite.points = "tile" if _gid(sources) else "point", ()
        sprite.type, sprite.properties = "", {}
        if entry:
            with suppress(*FAULTS):
                sprite.type, sprite.properties = read_type(entry), read_properties(entry)
        _label(sprite, sources)
        return sprite

    def _inherit(self, node: Node) -> tuple[list[Node], list[Node]]:
        """An object's templates, and the nodes that give it fields, with its own first."""
        templates = self._assets.follow(node, "template", "template", "object")
        return templates, [node, *(template.child("object") for template in templates)]

    def _table(self, templates: list[Node], sources: list[Node]) -> TilesetTable:
        """The tilesets of the file that gives an object its gid."""
        owner = sources.index(_having(sources, "gid"))
        return self._tilesets.of_template(templates[owner - 1]) if owner else self._tilesets

    def _tile_object(
        self, node: Node, tile: Tile, gid: int, position: Point, size: Point, masks: TileMasks
    ) -> MapObject:
        box = size[0] or tile.mask.width, size[1] or tile.mask.height
        if min(box) < _SMALLEST_TILE:
            raise node.error(f"a tile object must have a positive size, not {size}")
        solid = masks.of(tile, gid)
        with located(node):
            fitted = tile_pose(tile, solid, gid, box, tile.tileset.anchor)
            sprite = MapObject(position=position, snap="round", **fitted)
        sprite.kind, sprite.points, sprite._art = "tile", (), masks.art(tile, gid)
        sprite.type, sprite.properties = tile.type, tile.properties
        return sprite

    def _shape_object(
        self, node: Node, geometry: Geometry, position: Point, rotation: float
    ) -> MapObject:
        # Sprites snap to whole pixels, so rasterize at the position's fraction and pivot there.
        dx, dy = (min(number % 1, 1 - 2**-20) for number in position)
        shifted = Geometry(geometry.kind, tuple((x + dx, y + dy) for x, y in geometry.points))
        with located(node):
            if shifted not in self._shape_masks:
                self._shape_masks[shifted] = rasterize(shifted, self._assets.pixels)
            mask, left, top = self._shape_masks[shifted]
            sprite = MapObject(mask, position, pivot=(dx - left, dy - top))
            if rotation and (geometry.kind == "polyline" or min(mask.size) == 1):
                sprite.cover = "any"  # A thin line would get gaps.
        sprite.kind, sprite.type, sprite.properties = geometry.kind, "", {}
        vertices = geometry.points if geometry.kind in ("polygon", "polyline") else ()
        cos, sin = math.cos(math.radians(rotation)), math.sin(math.radians(rotation))
        sprite.points = tuple(
            (round(position[0] + x * cos - y * sin, 9), round(position[1] + x * sin + y * cos, 9))
            for x, y in vertices
        )
        return sprite


def _label(sprite: MapObject, sources: list[Node]) -> None:
    """Give a sprite what its node and templates say, over the type and properties of its tile."""
    sprite.id = sources[0].integer("id", 0)
    sprite.name = next(filter(None, (source.text("name", "") for source in sources)), "")
    sprite.type = next(filter(None, map(read_type, sources)), sprite.type)
    sprite.visible = _having(sources, "visible").flag("visible", True)
    for source in reversed(sources):
        sprite.properties |= read_properties(source)


def _having(sources: list[Node], field: str) -> Node:
    """The first of an object and its templates that has the field, or else the object."""
    for source in sources:
        if field in source:
            return source
    return sources[0]


def _position(node: Node, offset: Point) -> Point:
    return node.coordinate("x", 0) + offset[0], node.coordinate("y", 0) + offset[1]


def _gid(sources: list[Node]) -> int:
    owner = _having(sources, "gid")
    gid = owner.integer("gid", 0, minimum=0)
    if gid > MAX_GID:
        raise owner.error(f"'gid' must be {VALID_GID}, not {gid:.10g}")
    return gid


def on_layer(sprite: MapObject, layer: Layer) -> MapObject:
    sprite.layer_name = layer.name
    sprite.visible &= layer.visible
    return sprite


def is_solid(sprite: MapObject) -> bool:
    """Whether an object belongs in terrain. Points and text only mark places."""
    return sprite.kind not in ("point", "text")


def _read_geometry(sources: list[Node], size: Point) -> Geometry:
    for node in sources:
        for kind in _MARKED_KINDS:
            marker = node.fields.get(kind)
            if marker is None or marker is False:
                continue
            if kind in ("polygon", "polyline"):
                return Geometry(kind, _read_points(node, kind))
            return Geometry(kind, ((0, 0),) if kind == "point" else ((0, 0), size))
    # Before the editor had points, a rectangle without a size stood for one.
    return Geometry("rectangle", ((0, 0), size)) if any(size) else Geometry("point", ((0, 0),))


def _read_points(node: Node, kind: str) -> tuple[Point, ...]:
    vertices = node.children(kind)
    # The editor can leave a polygon with no vertices behind.
    return tuple((each.coordinate("x"), each.coordinate("y")) for each in vertices) or ((0, 0),)
