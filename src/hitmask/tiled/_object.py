"""The objects of a map, and the collision shapes of its tiles, which are objects too."""

import math
from typing import Any

from hitmask._core import Mask, Sprite
from hitmask._documents import Node
from hitmask.tiled._assets import Files
from hitmask.tiled._budget import located
from hitmask.tiled._layer_data import MAX_GID
from hitmask.tiled._properties import read_properties, read_type
from hitmask.tiled._rasterize import Figure, Kind, Point, Shape, draw
from hitmask.tiled._tile_pose import pose
from hitmask.tiled._tileset import NUMBER, TRANSPOSE, Tile, TileIds, Tileset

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


class ObjectReader:
    """Makes the sprites of one map. Equal shapes share a mask."""

    def __init__(self, root: Node, files: Files) -> None:
        self.files = files
        self._tilesets: dict[Node, Tileset] = {}
        self.tile_ids = TileIds(root, files, self._tilesets)
        self._template_ids: dict[Node, TileIds] = {}
        self._figures: dict[Shape | tuple[Tile, int, bool], Figure] = {}

    def read(self, node: Node, offset: Point, *, shapes: bool = False) -> MapObject:
        """The sprite for an object. With `shapes`, a tile is solid by its collision shapes."""
        templates = self.files.follow(node, "template", "template", "object")
        # Each field comes from the first of these that has it.
        sources = [node, *(template.child("object") for template in templates)]

        def having(field: str) -> Node:
            return next((source for source in sources if field in source), node)

        position = node.coordinate("x", 0) + offset[0], node.coordinate("y", 0) + offset[1]
        size = having("width").coordinate("width", 0), having("height").coordinate("height", 0)
        rotation = having("rotation").number("rotation", 0)
        gid = having("gid").integer("gid", 0, minimum=0)
        if gid > MAX_GID:
            raise having("gid").error(f"'gid' must be a tile id below 2**32, not {gid:.10g}")

        if gid & NUMBER:
            owner = sources.index(having("gid"))
            tile_ids = self._ids_of(templates[owner - 1]) if owner else self.tile_ids
            tile = tile_ids.tile(gid, having("gid"))
            sprite = self._tile_object(node, tile, gid, position, size, shapes)
        else:
            sprite = self._shape_object(node, _read_shape(sources, size), position, rotation)
        with located(node):
            sprite.angle = 0 - rotation  # The editor turns clockwise. No rotation is 0, not -0.

        sprite.id = node.integer("id", 0)
        sprite.name = next(filter(None, (source.text("name", "") for source in sources)), "")
        sprite.type = next(filter(None, map(read_type, sources)), sprite.type)
        sprite.visible = having("visible").flag("visible", True)
        for source in reversed(sources):
            sprite.properties |= read_properties(source)
        return sprite

    def figure(self, tile: Tile, gid: int, shapes: bool) -> Figure:
        """What is solid in a tile, measured from its top-left, and transposed if `gid` says so."""
        key = tile, gid & TRANSPOSE, shapes
        if key not in self._figures:
            if gid & TRANSPOSE:
                mask, x, y = self.figure(tile, 0, shapes)
                self._figures[key] = Figure(Mask.from_array(mask.to_array().T), y, x)
            elif shapes:
                self._figures[key] = self._collision_figure(tile)
            else:
                self._figures[key] = Figure(tile.mask, 0, 0)
        return self._figures[key]

    def _collision_figure(self, tile: Tile) -> Figure:
        parts = []
        for node in tile.collision_objects:
            sprite = self.read(node, (0, 0))
            if is_solid(sprite):
                with located(node):
                    self.files.pixels.spend(sprite.box.width * sprite.box.height)
                parts.append(sprite.footprint())
        if not parts:
            return Figure(Mask.from_array([[False]]), 0, 0)
        left, top = min(x for _, (x, _) in parts), min(y for _, (_, y) in parts)
        with located(tile.node or tile.tileset.node):
            mask = Mask.union([(part, (x - left, y - top)) for part, (x, y) in parts])
            self.files.pixels.spend(mask.width * mask.height)
        return Figure(mask, left, top)

    def _ids_of(self, template: Node) -> TileIds:
        if template not in self._template_ids:
            self._template_ids[template] = TileIds(template, self.files, self._tilesets)
        return self._template_ids[template]

    def _tile_object(
        self, node: Node, tile: Tile, gid: int, position: Point, size: Point, shapes: bool
    ) -> MapObject:
        box = size[0] or tile.mask.width, size[1] or tile.mask.height
        if min(box) < _SMALLEST_TILE:
            raise node.error(f"a tile object must have a positive size, not {size}")
        figure = self.figure(tile, gid, shapes)
        with located(node):
            fitted = pose(tile, figure, gid, box, tile.tileset.anchor)
            sprite = MapObject(position=position, snap="round", **fitted)
        sprite.kind, sprite.points = "tile", ()
        sprite.type, sprite.properties = tile.type, tile.properties
        return sprite

    def _shape_object(self, node: Node, shape: Shape, position: Point, turn: float) -> MapObject:
        # The position's fraction goes into the drawing and the pivot, so snapping loses nothing.
        dx, dy = (min(number % 1, 1 - 2**-20) for number in position)
        shifted = Shape(shape.kind, tuple((x + dx, y + dy) for x, y in shape.points))
        with located(node):
            if shifted not in self._figures:
                self._figures[shifted] = draw(shifted, self.files.pixels)
            mask, left, top = self._figures[shifted]
            sprite = MapObject(mask, position, pivot=(dx - left, dy - top))
            if turn and (shape.kind == "polyline" or min(mask.size) == 1):
                sprite.cover = "any"  # A thin line would get gaps.
        sprite.kind, sprite.type, sprite.properties = shape.kind, "", {}
        vertices = shape.points if shape.kind in ("polygon", "polyline") else ()
        cos, sin = math.cos(math.radians(turn)), math.sin(math.radians(turn))
        sprite.points = tuple(
            (round(position[0] + x * cos - y * sin, 9), round(position[1] + x * sin + y * cos, 9))
            for x, y in vertices
        )
        return sprite


def is_solid(sprite: MapObject) -> bool:
    """Whether an object belongs in terrain. Points and text only mark places."""
    return sprite.kind not in ("point", "text")


def _read_shape(sources: list[Node], size: Point) -> Shape:
    for node in sources:
        for kind in _MARKED_KINDS:
            marker = node.optional_child(kind) if node.is_xml else node.fields.get(kind)
            if marker is None or marker is False:
                continue
            if kind in ("polygon", "polyline"):
                return Shape(kind, _read_points(node, kind))
            return Shape(kind, ((0, 0),) if kind == "point" else ((0, 0), size))
    # Before the editor had points, a rectangle without a size stood for one.
    return Shape("rectangle", ((0, 0), size)) if any(size) else Shape("point", ((0, 0),))


def _read_points(node: Node, kind: str) -> tuple[Point, ...]:
    if node.is_xml:
        element = node.child(kind)
        pairs = (pair.partition(",") for pair in element.text("points").split())
        vertices = [Node(element.path, element.place, {"x": x, "y": y}) for x, _, y in pairs]
    else:
        vertices = node.children(kind)
    # The editor can leave a polygon with no vertices behind.
    return tuple((each.coordinate("x"), each.coordinate("y")) for each in vertices) or ((0, 0),)
