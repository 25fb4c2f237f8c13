"""Tilesets, and the lookup from a map's tile ids to their tiles."""

from __future__ import annotations

from bisect import bisect_right
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from hitmask._base.rect import Rect
from hitmask._core import Mask, Sprite
from hitmask._documents import Node
from hitmask.tiled._art import TileArt
from hitmask.tiled._assets import FAULTS, Assets, ImageReference
from hitmask.tiled._budget import located, mask_cost
from hitmask.tiled._gid import ID_BITS
from hitmask.tiled._properties import read_properties, read_type

# Where a tile object's position lies in its box, as fractions of the width and height.
_ANCHORS = {
    "unspecified": (0, 1),
    "topleft": (0, 0),
    "top": (0.5, 0),
    "topright": (1, 0),
    "left": (0, 0.5),
    "center": (0.5, 0.5),
    "right": (1, 0.5),
    "bottomleft": (0, 1),
    "bottom": (0.5, 1),
    "bottomright": (1, 1),
}


@dataclass(frozen=True, eq=False)
class Tile:
    tileset: Tileset
    mask: Mask
    art: TileArt
    # The tileset's entry for it, which a plain tile of a sheet does not have.
    node: Node | None

    @property
    def type(self) -> str:
        return read_type(self.node) if self.node else ""

    @property
    def properties(self) -> dict[str, Any]:
        return read_properties(self.node) if self.node else {}

    @property
    def collision_objects(self) -> list[Node]:
        group = self.node and self.node.optional_child("objectgroup")
        return group.children("objects") if group else []


class Tileset:
    """Tiles cut from one sheet, or a collection with an image for each."""

    def __init__(self, node: Node, assets: Assets) -> None:
        self.node = node
        self.name = node.text("name", "")
        offset = node.optional_child("tileoffset")
        self.offset = (offset.coordinate("x", 0), offset.coordinate("y", 0)) if offset else (0, 0)
        self.anchor = _ANCHORS[_choice(node, "objectalignment", *_ANCHORS)]
        self.fills_cell = _choice(node, "tilerendersize", "tile", "grid") == "grid"
        self.stretches = _choice(node, "fillmode", "stretch", "preserve-aspect-fit") == "stretch"
        self._assets = assets
        self.entries = {tile.integer("id", minimum=0): tile for tile in node.children("tiles")}
        self._tiles: dict[int, Tile | None] = {}

    def tile(self, number: int) -> Tile | None:
        if number not in self._tiles:
            cut = self._cut(number)
            entry = self.entries.get(number)
            if cut and entry and (frames := entry.children("animation")):
                cut = self._first_frame(frames[0], cut[0].size)
            self._tiles[number] = Tile(self, *cut, entry) if cut else None
        return self._tiles[number]

    @cached_property
    def _sheet(self) -> ImageReference | None:
        return self._assets.image_of(self.node)

    def _first_frame(self, frame: Node, size: tuple[int, int]) -> tuple[Mask, TileArt]:
        """What the editor shows for an animated tile: a frame, stretched to the tile's size."""
        number = frame.integer("tileid", minimum=0)
        cut = self._cut(number)
        if not cut:
            raise frame.error(f"the animation starts on tile {number}, which has no image")
        mask, art = cut
        if mask.size == size:
            return cut
        with located(frame):
            self._assets.pixels.spend(mask_cost(*size))
            sprite = Sprite(mask, scale=(size[0] / mask.width, size[1] / mask.height))
            stretched, (x, y) = sprite.footprint()
        return stretched.crop((-x, -y, *size)), TileArt.of(art.image, art.part, size)

    def _cut(self, number: int) -> tuple[Mask, TileArt] | None:
        entry = self.entries.get(number)
        if entry and (reference := self._assets.image_of(entry)):
            image = self._assets.mask(reference)
            rect = _part_of(image, entry)
        elif reference := self._sheet:
            image = self._assets.mask(reference)
            rect = self._cell_of(image, number)
            if rect.right > image.width or rect.bottom > image.height:
                return None
        else:
            return None
        size = rect.width, rect.height
        art = TileArt.of(self._assets.source_image(reference), rect, size)
        if size == image.size:
            return image, art
        with located(self.node):
            self._assets.pixels.spend(mask_cost(*size))
        return image.crop(rect), art

    def _cell_of(self, sheet: Mask, number: int) -> Rect:
        width = self.node.integer("tilewidth", minimum=1)
        height = self.node.integer("tileheight", minimum=1)
        margin = self.node.integer("margin", 0, minimum=0)
        spacing = self.node.integer("spacing", 0, minimum=0)
        # As in the editor, count from the image: the file's `columns` may be absent or stale.
        columns = max((sheet.width - margin + spacing) // (width + spacing), 1)
        row, column = divmod(number, columns)
        x, y = margin + column * (width + spacing), margin + row * (height + spacing)
        return Rect(x, y, width, height)


class TilesetTable:
    """The tilesets of a map or template, each under its range of gids."""

    def __init__(
        self, entries: list[Node], assets: Assets, shared: dict[Node, Tileset] | None = None
    ) -> None:
        self.entries = entries
        self._assets = assets
        # A map and its templates share their tilesets, so that each tile is cut once.
        self._shared = {} if shared is None else shared
        self._templates: dict[Node, TilesetTable] = {}
        self._by_first_gid = {entry.integer("firstgid", minimum=1): entry for entry in entries}
        self._first_gids = sorted(self._by_first_gid)
        self._tilesets: dict[int, Tileset] = {}

    def read_ahead(self) -> None:
        """Read the tilesets that can be read, so that no later call depends on their files."""
        for first_gid in self._first_gids:
            with suppress(*FAULTS):
                self._tileset(first_gid)

    def of_template(self, template: Node) -> TilesetTable:
        """The table for the gid of a template's object, since a template numbers its own tiles."""
        if template not in self._templates:
            entries = template.children("tilesets")
            self._templates[template] = TilesetTable(entries, self._assets, self._shared)
        return self._templates[template]

    def tile(self, gid: int, user: Node, cell: str = "") -> Tile:
        """The tile with that id. `user` and `cell` say where it is used, for the error."""
        tileset, number = self.locate(gid, user, cell)
        tile = tileset.tile(number)
        if tile is None:
            raise user.error(
                f"tile id {gid & ID_BITS}{cell} has no tileset: the nearest, {tileset.name!r} "
                f"({tileset.node.where}), has no image for a tile {number}"
            )
        return tile

    def locate(self, gid: int, user: Node, cell: str = "") -> tuple[Tileset, int]:
        """The tileset that an id belongs to, and its number there. This reads no image."""
        number = gid & ID_BITS
        index = bisect_right(self._first_gids, number)
        if not index:
            raise user.error(f"tile id {number}{cell} has no tileset")
        first_gid = self._first_gids[index - 1]
        return self._tileset(first_gid), number - first_gid

    def _tileset(self, first_gid: int) -> Tileset:
        if first_gid not in self._tilesets:
            entry = self._by_first_gid[first_gid]
            node = [entry, *self._assets.follow(entry, "source", "tileset")][-1]
            if node not in self._shared:
                with self._assets.remembering_faults(node):
                    self._shared[node] = Tileset(node, self._assets)
            self._tilesets[first_gid] = self._shared[node]
        return self._tilesets[first_gid]


def _choice(node: Node, field: str, *choices: str) -> str:
    """One of the choices, of which the first is the default."""
    value = node.text(field, "") or choices[0]
    if value not in choices:
        raise node.error(f"{field!r} must be one of {', '.join(choices)}, not {value[:20]!r}")
    return value


def _part_of(image: Mask, entry: Node) -> Rect:
    x, y = entry.integer("x", 0), entry.integer("y", 0)
    width = entry.integer("width", 0, minimum=0) or image.width
    height = entry.integer("height", 0, minimum=0) or image.height
    if x < 0 or y < 0 or x + width > image.width or y + height > image.height:
        raise entry.error(
            f"the tile, {width}x{height} at ({x}, {y}), "
            f"lies outside its image of {image.width}x{image.height}"
        )
    return Rect(x, y, width, height)
