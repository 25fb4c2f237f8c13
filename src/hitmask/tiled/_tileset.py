"""Tilesets, and the lookup from a map's tile ids to their tiles."""

from __future__ import annotations

from bisect import bisect_right
from dataclasses import dataclass
from functools import cache, cached_property
from typing import NamedTuple

from hitmask._base.mask_size import mask_cost
from hitmask._base.rect import Rect
from hitmask._core import Mask, Sprite
from hitmask._documents import Node
from hitmask.tiled._art import TileArt
from hitmask.tiled._assets import Assets
from hitmask.tiled._budget import located
from hitmask.tiled._gid import ID_BITS
from hitmask.tiled._properties import Labels, read_type

# Where a tile object's position lies in its box, as fractions of the width and height.
ANCHORS = {
    "unspecified": (0, 1),
    "topleft": (0, 0),    "top": (0.5, 0),      "topright": (1, 0),
    "left": (0, 0.5),     "center": (0.5, 0.5), "right": (1, 0.5),
    "bottomleft": (0, 1), "bottom": (0.5, 1),   "bottomright": (1, 1),
}  # fmt: skip


@dataclass(frozen=True, eq=False)
class Tile:
    tileset: Tileset
    id: int
    mask: Mask
    art: TileArt
    node: Node

    @cached_property
    def labels(self) -> Labels:
        name = read_type(self.node)
        properties = self.tileset.assets.classes.properties(self.node, name, "tile")
        return Labels(name, properties, self.id, self.tileset.name)


class Tileset:
    """Tiles cut from one sheet, or a collection with an image for each."""

    def __init__(self, node: Node, assets: Assets) -> None:
        self.node = node
        self.name = node.text("name", "")
        offset = node.optional_child("tileoffset")
        self.offset = (offset.coordinate("x", 0), offset.coordinate("y", 0)) if offset else (0, 0)
        self.anchor = ANCHORS[node.choice("objectalignment", ANCHORS, "unspecified")]
        self.fills_cell = node.choice("tilerendersize", ("tile", "grid"), "tile") == "grid"
        fill_mode = node.choice("fillmode", ("stretch", "preserve-aspect-fit"), "stretch")
        self.stretches = fill_mode == "stretch"
        self.assets = assets
        self._entries = {tile.integer("id", minimum=0): tile for tile in node.children("tiles")}
        self._no_entry = Node(node.path, node.place, {})
        self._tiles: dict[int, Tile] = {}

    def tile(self, number: int, user: Node) -> Tile:
        """The tile with that id. `user` is what asks for it, for the error."""
        if number not in self._tiles:
            entry = self.entry(number)
            cut = self._cut(number, user)
            if frames := entry.children("animation"):
                cut = self._first_frame(frames[0], cut[0].size)
            self._tiles[number] = Tile(self, number, *cut, entry)
            self.assets.classes.prepare(entry)
        return self._tiles[number]

    def entry(self, number: int) -> Node:
        """What the file says of a tile, which for a plain one is nothing."""
        return self._entries.get(number, self._no_entry)

    def _first_frame(self, frame: Node, size: tuple[int, int]) -> tuple[Mask, TileArt]:
        """What the editor shows for an animated tile: a frame, stretched to the tile's size."""
        mask, art = self._cut(frame.integer("tileid", minimum=0), frame)
        if mask.size == size:
            return mask, art
        with located(frame):
            self.assets.pixels.spend(mask_cost(*size))
            sprite = Sprite(mask, scale=(size[0] / mask.width, size[1] / mask.height))
            stretched, (x, y) = sprite.footprint()
        return stretched.crop((-x, -y, *size)), TileArt.of(art.image, art.part, size)

    def _cut(self, number: int, user: Node) -> tuple[Mask, TileArt]:
        entry = self.entry(number)
        own = entry.optional_child("image")
        if not (reference := own or self.node.optional_child("image")):
            raise user.error(f"the tileset {self.name!r} ({self.node.where}) has no tile {number}")
        image = self.assets.mask(reference)
        x, y, *size = rect = _part_of(image, entry) if own else self._cell_of(image, number)
        if x < 0 or y < 0 or rect.right > image.width or rect.bottom > image.height:
            raise user.error(
                f"tile {number} of {self.name!r} ({self.node.where}), {size[0]}x{size[1]} at "
                f"({x}, {y}), lies outside its image of {image.width}x{image.height}"
            )
        art = TileArt.of(self.assets.source_image(reference), rect, rect[2:])
        if art.size == image.size:
            return image, art
        self.assets.pixels.spend(mask_cost(*size), self.node)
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


class Place(NamedTuple):
    """Where a gid leads."""

    gid: int
    tileset: Tileset
    id: int

    def tile(self, user: Node) -> Tile:
        return self.tileset.tile(self.id, user)


class TilesetTable:
    """The tilesets of a map or template, each under its range of gids."""

    def __init__(self, entries: list[Node], assets: Assets) -> None:
        self.entries = entries
        self._assets = assets
        self._by_first_gid = {entry.integer("firstgid", minimum=1): entry for entry in entries}
        self._first_gids = sorted(self._by_first_gid)
        self.tileset = cache(self._read)

    def locate(self, gid: int, user: Node) -> Place:
        """The tileset that an id belongs to, and its number there. This reads no image."""
        number = gid & ID_BITS
        if not (index := bisect_right(self._first_gids, number)):
            raise user.error(f"tile id {number} has no tileset")
        first_gid = self._first_gids[index - 1]
        return Place(gid, self.tileset(self._by_first_gid[first_gid]), number - first_gid)

    def _read(self, entry: Node) -> Tileset:
        shared: dict[Node, Tileset] = self._assets.tilesets
        node = [entry, *self._assets.follow(entry, "source", "tileset")][-1]
        return self._assets.once(shared, node, lambda: Tileset(node, self._assets))


def _part_of(image: Mask, entry: Node) -> Rect:
    width = entry.integer("width", 0, minimum=0) or image.width
    height = entry.integer("height", 0, minimum=0) or image.height
    return Rect(entry.integer("x", 0), entry.integer("y", 0), width, height)
