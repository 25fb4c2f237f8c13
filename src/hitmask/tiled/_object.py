"""The objects of a map, as sprites."""

import math
from typing import Any

from hitmask._core import Sprite
from hitmask._documents import Node, saved_state
from hitmask.tiled._assets import Assets
from hitmask.tiled._budget import located
from hitmask.tiled._gid import ID_BITS, MAX_GID, VALID_GID
from hitmask.tiled._properties import read_properties, read_type
from hitmask.tiled._rasterize import Geometry, Kind, PlacedMask, Point, rasterize
from hitmask.tiled._tile_masks import TileMasks
from hitmask.tiled._tile_pose import tile_pose
from hitmask.tiled._tileset import Tile, TilesetTable

_MARKED_KINDS: tuple[Kind, ...] = ("ellipse", "capsule", "polygon", "polyline", "point", "text")
_SMALLEST_TILE = 1e-3


class MapObject(Sprite):
    """An object of a map: a `Sprite` that also knows what the editor knew about it.

    Its ``position`` is the one that the editor shows, plus its layer's offset, and its ``pivot``
    is that point. What it leaves unsaid comes from its template, then from its tile.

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

    def __repr__(self) -> str:
        labels = "".join(f" {label!r}" for label in (self.name, self.type) if label)
        return f"<MapObject {self.id}{labels}: {self.kind} at ({self.x:g}, {self.y:g})>"

    def __getstate__(self) -> object:
        return saved_state.save(self)

    def __setstate__(self, state: object) -> None:
        saved_state.restore(self, state)  # Users may assign anything to the attributes.


class ObjectReader:
    """Makes the sprites of one map. Equal shapes share a mask."""

    def __init__(self, assets: Assets, tilesets: TilesetTable) -> None:
        self._assets = assets
        self._tilesets = tilesets
        self._shape_masks: dict[Geometry, PlacedMask] = {}

    def read(self, node: Node, offset: Point, tile_masks: TileMasks) -> MapObject:
        """The sprite for an object. If it is a tile, its mask comes from `tile_masks`."""
        templates = self._assets.follow(node, "template", "template", "object")
        # Each field comes from the first of these that has it.
        sources = [node, *(template.child("object") for template in templates)]

        def having(field: str) -> Node:
            if not templates:
                return node
            return next((source for source in sources if field in source), node)

        position = node.coordinate("x", 0) + offset[0], node.coordinate("y", 0) + offset[1]
        size = having("width").coordinate("width", 0), having("height").coordinate("height", 0)
        rotation = having("rotation").number("rotation", 0)
        gid = having("gid").integer("gid", 0, minimum=0)
        if gid > MAX_GID:
            raise having("gid").error(f"'gid' must be {VALID_GID}, not {gid:.10g}")

        if gid & ID_BITS:
            owner = sources.index(having("gid"))
            tilesets = self._tilesets.of_template(templates[owner - 1]) if owner else self._tilesets
            tile = tilesets.tile(gid, having("gid"))
            sprite = self._tile_object(node, tile, gid, position, size, tile_masks)
        else:
            sprite = self._shape_object(node, _read_geometry(sources, size), position, rotation)
        with located(node):
            sprite.angle = 0 - rotation  # The editor turns clockwise. No rotation is 0, not -0.

        sprite.id = node.integer("id", 0)
        sprite.name = next(filter(None, (source.text("name", "") for source in sources)), "")
        sprite.type = next(filter(None, map(read_type, sources)), sprite.type)
        sprite.visible = having("visible").flag("visible", True)
        for source in reversed(sources):
            sprite.properties |= read_properties(source)
        return sprite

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
        sprite.kind, sprite.points = "tile", ()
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
