"""What an Aseprite file holds. A cel is the picture of one layer in one frame."""

from __future__ import annotations

import difflib
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from hitmask._base.messages import brief
from hitmask._base.rect import Rect
from hitmask._images.pixels import Bytes

INDEXED, GRAY, RGBA = 1, 2, 4  # the bytes in a pixel
DIRECTIONS = ("forward", "reverse", "pingpong", "pingpong_reverse")


@dataclass(eq=False)
class Layer:
    """A layer or a group. `index` counts from the bottom, with a group before what it holds."""

    index: int
    name: str
    parent: Layer | None = field(repr=False)
    is_group: bool
    is_visible: bool
    is_background: bool
    is_reference: bool
    blend_mode: int
    opacity: int
    tileset: int | None

    @property
    def path(self) -> str:
        return "/".join(reversed([layer.name for layer in self.lineage()]))

    def lineage(self) -> Iterator[Layer]:
        """Itself, and then the groups around it from the inside out."""
        layer: Layer | None = self
        while layer:
            yield layer
            layer = layer.parent


class TileBits(NamedTuple):
    """Which bits of a tilemap's entry mean what."""

    number: int
    flip_x: int
    flip_y: int
    transpose: int


@dataclass(eq=False)
class Raster:
    """Rows of pixels, or with `tile_bits` of tilemap entries, as the file stores them."""

    where: str
    width: int
    height: int
    item_bytes: int
    data: memoryview
    is_compressed: bool = True
    tile_bits: TileBits | None = None
    is_shared: bool = False  # by linked cels


class Cel(NamedTuple):
    """Linked cels share their raster."""

    layer: Layer
    x: int
    y: int
    opacity: int
    z_index: int
    raster: Raster


class Tileset(NamedTuple):
    tile_size: tuple[int, int]
    count: int  # type: ignore[assignment]  # hides tuple.count
    first_is_empty: bool
    raster: Raster | None  # the tiles in one column, unless they are in another file


class Tag(NamedTuple):
    """An animation over the frames from `first` to `last`. A `repeat` of 0 is for ever."""

    name: str
    first: int
    last: int
    direction: str
    repeat: int


class SliceKey(NamedTuple):
    """A slice from some frame on. Its pivot is on the canvas, as its box is."""

    rect: Rect
    pivot: tuple[float, float] | None


class SliceKeys(NamedTuple):
    name: str
    by_frame: dict[int, SliceKey]


class FrameData(NamedTuple):
    milliseconds: int
    cels: dict[int, Cel]  # by the layer's index
    palette: Bytes


@dataclass
class Document:
    name: str
    size: tuple[int, int]
    pixel_bytes: int
    transparent_index: int
    composites_groups: bool  # whether a group is drawn apart, and has its own opacity and mode
    layers: list[Layer] = field(default_factory=list)
    frames: list[FrameData] = field(default_factory=list)
    tilesets: dict[int, Tileset] = field(default_factory=dict)
    tags: list[Tag] = field(default_factory=list)
    slices: list[SliceKeys] = field(default_factory=list)

    def shown_layers(self, names: Sequence[str] | None) -> set[Layer]:
        """The visible layers; or the named ones, and the visible ones within named groups."""
        named = {layer for name in names or () for layer in self._named(name)}
        shown: set[Layer] = set()
        for layer in self.layers:
            is_inside = layer.parent in shown if layer.parent else names is None
            if layer in named or (is_inside and layer.is_visible and not layer.is_reference):
                shown.add(layer)
        return shown

    def _named(self, name: str) -> list[Layer]:
        found = [layer for layer in self.layers if name in (layer.name, layer.path)]
        if not found:
            paths = dict.fromkeys(layer.path for layer in self.layers)
            nearest = ", ".join(map(brief, difflib.get_close_matches(name, paths, 5, cutoff=0)))
            hint = f"the nearest are {nearest}" if nearest else "it has none"
            raise ValueError(f"{self.name} has no layer {brief(name)}; {hint}")
        if all(layer.is_reference for layer in found):
            raise ValueError(
                f"{self.name}: {brief(name)} is a reference layer, which is no part of the art; "
                "convert it to an ordinary layer in Aseprite"
            )
        return [layer for layer in found if not layer.is_reference]
