"""From an object's fields, templates and tile to its sprite."""

import math
from contextlib import suppress

from hitmask._core import Mask
from hitmask._documents import Node
from hitmask.tiled._assets import FAULTS, Assets
from hitmask.tiled._budget import located
from hitmask.tiled._gid import ID_BITS, MAX_GID, VALID_GID
from hitmask.tiled._object import MapObject
from hitmask.tiled._properties import read_properties, read_type
from hitmask.tiled._rasterize import Geometry, Kind, PlacedMask, Point, rasterize
from hitmask.tiled._tile_masks import TileMasks
from hitmask.tiled._tile_pose import tile_pose
from hitmask.tiled._tileset import Tile, TilesetTable

_MARKED_KINDS: tuple[Kind, ...] = ("ellipse", "capsule", "polygon", "polyline", "point", "text")
_SMALLEST_TILE = 1e-3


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

        It is ``None`` if both can be read, as the fault is then in the object itself.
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
            position = _position(node, offset)
            with located(node):
                sprite = MapObject(Mask.from_array([[False]]), position)
            sprite._tile_art = str(error)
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
        sprite.kind, sprite.points, sprite._tile_art = "tile", (), masks.art(tile, gid)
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
