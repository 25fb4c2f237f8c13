"""From an object's fields, templates and tile to its sprite."""

import math
from collections.abc import Iterator
from functools import cache

import numpy as np

from hitmask._core import Mask
from hitmask._documents import Node
from hitmask.tiled._assets import FAULTS, Assets
from hitmask.tiled._budget import located
from hitmask.tiled._gid import ID_BITS, MAX_GID, VALID_GID
from hitmask.tiled._layer import Layer
from hitmask.tiled._object import MapObject, ObjectWithoutArt, as_part
from hitmask.tiled._properties import read_type
from hitmask.tiled._rasterize import Kind, PlacedMask, Point, Vertices, rasterize
from hitmask.tiled._tile_masks import TileMasks
from hitmask.tiled._tileset import Place, TilesetTable

_MARKED_KINDS: tuple[Kind, ...] = ("ellipse", "capsule", "polygon", "polyline", "point", "text")
_SMALLEST_TILE = 1e-3
_PIVOTS = ("topleft", "midtop", "topright", "midleft", "center", "midright",
           "bottomleft", "midbottom", "bottomright")  # fmt: skip


class ObjectReader:
    """Makes the sprites of one map. Equal shapes share a mask."""

    def __init__(self, assets: Assets, tilesets: TilesetTable) -> None:
        self._assets = assets
        self._pixels = assets.pixels
        self._tilesets = tilesets
        self._shape_masks: dict[tuple[object, ...], PlacedMask] = {}
        # What a template says is read once, however many objects use it.
        self._template_object = cache(lambda template: template.child("object"))
        self._template_vertices = cache(_read_vertices)
        # A template numbers its own tiles.
        self._template_table = cache(lambda root: TilesetTable(root.children("tilesets"), assets))

    def read(self, node: Node, offset: Point, masks: TileMasks) -> MapObject:
        """The sprite for an object. If it is a tile, its mask comes from `masks`."""
        return self._read(self._sources(node), self.locate(node), offset, masks)

    def _read(
        self, sources: list[Node], place: Place | None, offset: Point, masks: TileMasks
    ) -> MapObject:
        position = read_position(node := sources[0], offset)
        width = _having(sources, "width").coordinate("width", 0)
        size = width, _having(sources, "height").coordinate("height", 0)
        rotation = _having(sources, "rotation").number("rotation", 0)
        if place:
            sprite = self._tile_object(node, place, position, size, masks)
        else:
            sprite = self._shape_object(sources, position, size, rotation)
        if rotation:
            with located(node):
                sprite.angle = -rotation  # The editor turns clockwise.
        self._label(sprite, sources, place)
        return sprite

    def parts(self, node: Node, offset: Point, masks: TileMasks) -> Iterator[MapObject]:
        """The same, but a sprite for each part of a tile."""
        sources, place = self._sources(node), self.locate(node)
        for part in masks.of(place.tile(node), place.gid).parts if place else [None]:
            sprite = self._read(sources, place, offset, masks)
            yield as_part(sprite, part.mask, part.labels) if part else sprite

    def is_shown(self, node: Node) -> bool:
        """Whether an object is visible in its layer. One that hides itself needs no template."""
        return self.having(node, "visible").flag("visible", True)

    def having(self, node: Node, field: str) -> Node:
        """The object, or the template from which it takes that field."""
        return node if field in node else _having(self._sources(node), field)

    def locate(self, node: Node) -> Place | None:
        """The tileset of a tile object, and its tile's id there. This reads no image."""
        return self._locate(self._sources(node))

    def listed(self, node: Node, layer: Layer, masks: TileMasks) -> MapObject:
        """As `read` or, if its template or tile cannot be read, what is known with no pixels."""
        sources, place = [node], None
        try:
            sources = self._sources(node)
            if place := self._locate(sources):
                place.tile(node)
        except FAULTS as error:
            visible = layer.visible and _having(sources, "visible").flag("visible", True)
            if visible and len(sources) == 1 and node.text("template", ""):
                raise
            fault = str(error)
        else:
            return self._read(sources, place, layer.offset, masks)
        position = read_position(node, layer.offset)
        angle = 0 - _having(sources, "rotation").number("rotation", 0)
        with located(node):
            if visible:
                x, y = place.tileset.anchor if place else (0, 1)
                sprite: MapObject = ObjectWithoutArt(position, angle, _PIVOTS[int(6 * y + 2 * x)])
            else:
                sprite = MapObject(Mask.from_array([[False]]), position, angle=angle)
        sprite.kind = "tile" if _gid(sources) else "point"
        sprite.points, sprite._tile_art = (), fault
        self._label(sprite, sources, place)
        if visible and not place:  # Only its tileset knows these.
            del sprite.properties, sprite.tile_id, sprite.tileset
            if not sprite.type:
                del sprite.type
        return sprite

    def _sources(self, node: Node) -> list[Node]:
        """The nodes that give an object its fields: its own, and then those of its templates."""
        if "template" not in node.fields:
            return [node]
        return [node, *map(self._template_object, self._templates(node))]

    def _templates(self, node: Node) -> list[Node]:
        return self._assets.follow(node, "template", "template", "object")

    def _locate(self, sources: list[Node]) -> Place | None:
        if not (gid := _gid(sources)) & ID_BITS:
            return None
        if not (index := sources.index(_having(sources, "gid"))):
            return self._tilesets.locate(gid, sources[0])
        table = self._template_table(self._templates(sources[0])[index - 1])
        return table.locate(gid, sources[index])

    def _tile_object(
        self, node: Node, place: Place, position: Point, size: Point, masks: TileMasks
    ) -> MapObject:
        tile, gid = place.tile(node), place.gid
        box = size[0] or tile.mask.width, size[1] or tile.mask.height
        if min(box) < _SMALLEST_TILE:
            raise node.error(f"a tile object must have a positive size, not {size}")
        pose = masks.pose(tile, gid, box, tile.tileset.anchor)
        with located(node):
            sprite = MapObject(position=position, snap="round", **pose)
        sprite.kind, sprite.points, sprite._tile_art = "tile", (), masks.art(tile, gid)
        return sprite

    def _shape_object(
        self, sources: list[Node], position: Point, size: Point, rotation: float
    ) -> MapObject:
        kind, owner = _kind(sources, size)
        # Sprites snap to whole pixels, so rasterize at the position's fraction and pivot there.
        dx, dy = (min(number % 1, 1 - 2**-20) for number in position)
        vertices = None
        if kind in ("polygon", "polyline"):
            read = _read_vertices if owner is sources[0] else self._template_vertices
            vertices = read(owner, kind)
        key = kind, dx, dy, size if vertices is None else vertices.tobytes()
        with located(sources[0]):
            if key not in self._shape_masks:
                self._shape_masks[key] = rasterize(kind, (dx, dy), size, vertices, self._pixels)
            mask, left, top = self._shape_masks[key]
            sprite = MapObject(mask, position, pivot=(dx - left, dy - top))
            if rotation and (kind == "polyline" or min(mask.size) == 1):
                sprite.cover = "any"  # A thin line would get gaps.
        sprite.kind = kind
        sprite.points = () if vertices is None else _in_map(vertices, position, rotation)
        return sprite

    def _label(self, sprite: MapObject, sources: list[Node], place: Place | None) -> None:
        """As in the editor, a node overrides its templates, those its tile, and that its class."""
        node, classes = sources[0], self._assets.classes
        givers = [*sources[1:], place.tileset.entry(place.id)] if place else sources[1:]
        kind, inherited = classes.inherited(*givers)
        sprite.id, sprite.type = node.integer("id", 0), read_type(node) or kind
        sprite.name = next(filter(None, [source.text("name", "") for source in sources]), "")
        sprite.visible = _having(sources, "visible").flag("visible", True)
        sprite.tile_id, sprite.tileset = (place.id, place.tileset.name) if place else (None, None)
        sprite.properties = classes.properties(node, sprite.type, "object", inherited)


def _having(sources: list[Node], field: str) -> Node:
    """The first of an object and its templates that has the field, or else the object."""
    for source in sources:
        if source.fields.get(field) is not None:
            return source
    return sources[0]


def read_position(node: Node, offset: Point) -> Point:
    return node.coordinate("x", 0) + offset[0], node.coordinate("y", 0) + offset[1]


def _gid(sources: list[Node]) -> int:
    owner = _having(sources, "gid")
    gid = owner.integer("gid", 0, minimum=0)
    if gid > MAX_GID:
        raise owner.error(f"'gid' must be {VALID_GID}, not {gid:.10g}")
    return gid


def _kind(sources: list[Node], size: Point) -> tuple[Kind, Node]:
    """The kind of an object that is no tile, and the node that gives it that."""
    for node in sources:
        for kind in _MARKED_KINDS:
            if (marker := node.fields.get(kind)) is not None and marker is not False:
                return kind, node
    # Before the editor had points, a rectangle without a size stood for one.
    return "rectangle" if any(size) else "point", sources[0]


def _read_vertices(node: Node, kind: str) -> Vertices:
    points = [(each.coordinate("x"), each.coordinate("y")) for each in node.children(kind)]
    # The editor can leave a polygon with no vertices behind.
    return np.array(points or [(0, 0)], np.float64)


def _in_map(vertices: Vertices, position: Point, rotation: float) -> tuple[Point, ...]:
    cos, sin = math.cos(math.radians(rotation)), math.sin(math.radians(rotation))
    x, y = vertices.T
    points = np.round([position[0] + x * cos - y * sin, position[1] + x * sin + y * cos], 9)
    return tuple(zip(*points.tolist(), strict=True))
