"""From the bytes of an Aseprite file to a `Document`: a header, then frames made of chunks."""

from __future__ import annotations

import struct
from typing import Any

import numpy as np

from hitmask._base.errors import FormatError
from hitmask._base.messages import brief
from hitmask._base.rect import Rect
from hitmask._core import MAX_COORDINATE, check_size, limit_text
from hitmask._images.aseprite.document import (
    DIRECTIONS,
    Cel,
    Document,
    FrameData,
    Layer,
    Raster,
    SliceKey,
    SliceKeys,
    Tag,
    TileBits,
    Tileset,
)

_FILE_MAGIC, _FRAME_MAGIC = b"\xe0\xa5", b"\xfa\xf1"
_HEADER_BYTES = 128
_MAX_NESTING = 100

_HAS_LAYER_OPACITY, _COMPOSITES_GROUPS = 1, 2  # the header's flags
_VISIBLE, _BACKGROUND, _REFERENCE = 1, 8, 64  # a layer's flags
_IMAGE_LAYER, _GROUP_LAYER, _TILEMAP_LAYER = range(3)
_RAW_CEL, _LINKED_CEL, _COMPRESSED_CEL, _TILEMAP_CEL = range(4)
_HAS_CENTER, _HAS_PIVOT = 1, 2  # a slice's flags
_HAS_LINK, _HAS_TILES, _FIRST_IS_EMPTY = 1, 2, 4  # a tileset's flags
_HAS_NAME = 1  # a palette entry's flag


def is_aseprite(data: bytes) -> bool:
    """Whether a file is Aseprite's, even if it is cut off or damaged.

    The magic number alone is no proof: it lies where WebP, TIFF and JPEG keep a length.
    """
    if data[4:6] != _FILE_MAGIC:
        return False
    first_frame = data[_HEADER_BYTES + 4 : _HEADER_BYTES + 6]
    return _FRAME_MAGIC.startswith(first_frame) or int.from_bytes(data[:4], "little") == len(data)


def parse(data: bytes, name: str) -> Document:
    return _Parser(_Fields(memoryview(data), name, "the header")).read()


class _Fields:
    """Reads little-endian fields from a part of the file, and knows which part."""

    def __init__(self, data: memoryview, name: str, place: str, start: int = 0) -> None:
        self.data, self.name, self.place = data, name, place
        self.position = start

    @property
    def where(self) -> str:
        return f"{self.name}, {self.place}"

    def error(self, problem: str) -> FormatError:
        return FormatError(f"{self.where}: {problem}")

    def take(self, count: int) -> memoryview:
        start, self.position = self.position, self.position + count
        if self.position > len(self.data):
            raise self.error(
                f"it is cut off: it stops at byte {len(self.data):,}, and needs {self.position:,}"
            )
        return self.data[start : self.position]

    def rest(self) -> memoryview:
        return self.take(len(self.data) - self.position)

    def read(self, layout: str) -> tuple[Any, ...]:
        return struct.unpack(f"<{layout}", self.take(struct.calcsize(f"<{layout}")))

    def text(self) -> str:
        return str(self.take(*self.read("H")), "utf-8", "replace")

    def part(self, place: str) -> _Fields:
        """The frame or chunk that comes next. Each starts with its length, which counts itself."""
        self.place = place
        [length] = self.read("I")
        if length < 6:
            raise self.error(f"its length is only {length} bytes")
        start = self.position
        self.take(length - 4)
        return _Fields(self.data[: self.position], self.name, place, start)


class _Parser:
    def __init__(self, file: _Fields) -> None:
        self.file = file
        fields = file.read("6x4HIH8xB99x")
        self.frame_count, width, height, bits, flags, self.speed, transparent = fields
        if bits not in (8, 16, 32):
            raise file.error(f"the colour depth must be 8, 16 or 32 bits, not {bits}")
        if not (width and height and self.frame_count):
            raise file.error(f"it declares {self.frame_count} frames of {width}x{height}")
        check_size(width, height, file.name)
        self.has_layer_opacity = bool(flags & _HAS_LAYER_OPACITY)
        self.document = Document(
            file.name, (width, height), bits // 8, transparent, bool(flags & _COMPOSITES_GROUPS)
        )
        self.open_groups: list[Layer] = []
        self.cels: dict[int, Cel] = {}
        self.palette = bytearray(4 * 256)
        self.has_new_palette = False

    def read(self) -> Document:
        frames = self.document.frames
        for number in range(self.frame_count):
            milliseconds = self.read_frame(self.file.part(f"frame {number}"))
            if frames and frames[-1].palette.tobytes() == self.palette:
                palette = frames[-1].palette
            else:
                palette = np.frombuffer(bytes(self.palette), np.uint8).reshape(256, 4)
            frames.append(FrameData(milliseconds or self.speed, self.cels, palette))
        return self.document

    def read_frame(self, frame: _Fields) -> int:
        """Read its chunks, and give its duration."""
        magic, old_count, milliseconds, count = frame.read("2sHH2xI")
        if magic != _FRAME_MAGIC:
            raise frame.error("it does not start with a frame's magic number")
        self.cels = {}
        place = frame.place
        for _ in range(count or old_count):
            chunk = frame.part(f"{place}, the chunk at byte {frame.position:,}")
            match chunk.read("H")[0]:  # The other kinds do not change the pixels.
                case 0x0004:
                    self.read_old_palette(chunk, 255)
                case 0x0011:
                    self.read_old_palette(chunk, 63)
                case 0x2004:
                    self.read_layer(chunk)
                case 0x2005:
                    self.read_cel(chunk, place)
                case 0x2018:
                    self.read_tags(chunk)
                case 0x2019:
                    self.read_palette(chunk)
                case 0x2022:
                    self.read_slice(chunk)
                case 0x2023:
                    self.read_tileset(chunk)
        return int(milliseconds)

    def read_layer(self, chunk: _Fields) -> None:
        flags, kind, level, blend_mode, opacity = chunk.read("3H4xHB3x")
        name = chunk.text()
        if kind not in (_IMAGE_LAYER, _GROUP_LAYER, _TILEMAP_LAYER):
            raise chunk.error(f"the layer {brief(name)} is of the unknown type {kind}")
        if level > len(self.open_groups):
            raise chunk.error(f"the layer {brief(name)} is in a group that is not there")
        if level > _MAX_NESTING:
            raise chunk.error(f"groups are nested more than {_MAX_NESTING} deep")
        del self.open_groups[level:]
        is_background = bool(flags & _BACKGROUND)
        layer = Layer(
            index=len(self.document.layers),
            name=name,
            parent=self.open_groups[-1] if level else None,
            is_group=kind == _GROUP_LAYER,
            is_visible=bool(flags & _VISIBLE),
            is_background=is_background,
            is_reference=bool(flags & _REFERENCE),
            blend_mode=0 if is_background else blend_mode,
            opacity=opacity if self.has_layer_opacity and not is_background else 255,
            tileset=chunk.read("I")[0] if kind == _TILEMAP_LAYER else None,
        )
        self.document.layers.append(layer)
        if layer.is_group:
            self.open_groups.append(layer)

    def read_cel(self, chunk: _Fields, frame_place: str) -> None:
        index, x, y, opacity, kind, z_index = chunk.read("HhhBHh5x")
        if index >= len(self.document.layers):
            raise chunk.error(f"a cel is on layer {index}, which is not there")
        layer = self.document.layers[index]
        chunk.place = f"{frame_place}, the cel of layer {brief(layer.name)}"
        if layer.is_group:
            raise chunk.error("a group cannot have a cel")
        if kind == _LINKED_CEL:
            raster = self.linked_raster(chunk, index)
        elif kind in (_RAW_CEL, _COMPRESSED_CEL) and layer.tileset is None:
            width, height = chunk.read("2H")
            pixel_bytes = self.document.pixel_bytes
            raster = Raster(chunk.where, width, height, pixel_bytes, chunk.rest(), kind != _RAW_CEL)
        elif kind == _TILEMAP_CEL and layer.tileset is not None:
            width, height, bits, *masks = chunk.read("3H4I10x")
            if bits not in (8, 16, 32):
                raise chunk.error(f"a tile must have 8, 16 or 32 bits, not {bits}")
            raster = Raster(chunk.where, width, height, bits // 8, chunk.rest())
            raster.tile_bits = TileBits(*masks)
        else:
            raise chunk.error(f"this layer cannot have a cel of type {kind}")
        self.cels[index] = Cel(layer, x, y, opacity, z_index, raster)

    def linked_raster(self, chunk: _Fields, layer_index: int) -> Raster:
        [number] = chunk.read("H")
        earlier = self.document.frames
        if number >= len(earlier) or layer_index not in earlier[number].cels:
            raise chunk.error(f"it links to frame {number}, which has no earlier cel of this layer")
        raster: Raster = earlier[number].cels[layer_index].raster
        raster.is_shared = True
        return raster

    def read_tileset(self, chunk: _Fields) -> None:
        number, flags, count, width, height = chunk.read("3I2H16x")
        chunk.place = f"the tileset {brief(chunk.text())}"
        if not (width and height):
            raise chunk.error(f"its tiles are {width}x{height}")
        if flags & _HAS_LINK:
            chunk.read("2I")
        raster = None
        if flags & _HAS_TILES:
            data = chunk.take(*chunk.read("I"))
            raster = Raster(chunk.where, width, height * count, self.document.pixel_bytes, data)
        tileset = Tileset((width, height), count, bool(flags & _FIRST_IS_EMPTY), raster)
        self.document.tilesets[number] = tileset

    def read_palette(self, chunk: _Fields) -> None:
        self.has_new_palette = True
        first, last = chunk.read("4x2I8x")
        for index in range(first, min(last, 255) + 1):  # No pixel can name a later entry.
            flags, color = chunk.read("H4s")
            self.palette[4 * index : 4 * index + 4] = color
            if flags & _HAS_NAME:
                chunk.text()

    def read_old_palette(self, chunk: _Fields, brightest: int) -> None:
        """A palette without alpha. Where a file has both kinds, this is a copy for old readers."""
        if self.has_new_palette:
            return
        index = 0
        for _ in range(*chunk.read("H")):
            skipped, count = chunk.read("2B")
            index += skipped
            for _ in range(count or 256):
                color = [min(255, round(level * 255 / brightest)) for level in chunk.take(3)]
                if index < 256:
                    self.palette[4 * index : 4 * index + 4] = [*color, 255]
                index += 1

    def read_tags(self, chunk: _Fields) -> None:
        for _ in range(*chunk.read("H8x")):
            first, last, direction, repeat = chunk.read("2HBH10x")
            name = chunk.text()
            if direction >= len(DIRECTIONS):
                raise chunk.error(f"the tag {brief(name)} has the unknown direction {direction}")
            self.document.tags.append(Tag(name, first, last, DIRECTIONS[direction], repeat))

    def read_slice(self, chunk: _Fields) -> None:
        count, flags = chunk.read("2I4x")
        keys = SliceKeys(chunk.text(), {})
        for _ in range(count):
            number, *box = chunk.read("I2i2I")
            rect, pivot = Rect(*box), None
            if flags & _HAS_CENTER:
                chunk.read("4I")
            if flags & _HAS_PIVOT:
                x, y = chunk.read("2i")
                pivot = float(rect.x + x), float(rect.y + y)
            if max(map(abs, (*rect, *(pivot or ())))) > MAX_COORDINATE:
                limit = limit_text(MAX_COORDINATE)
                raise chunk.error(f"the slice {brief(keys.name)} must be within {limit} of zero")
            keys.by_frame[number] = SliceKey(rect, pivot)
        self.document.slices.append(keys)
