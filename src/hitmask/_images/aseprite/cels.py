"""The pixels of a cel, as ``[y, x, channel]``: either RGBA, or one channel of alpha."""

import zlib
from collections.abc import Iterator

import numpy as np

from hitmask._base.errors import FormatError
from hitmask._base.rect import Rect
from hitmask._images.aseprite.document import (
    GRAY,
    INDEXED,
    RGBA,
    Cel,
    Document,
    Raster,
    TileBits,
    Tileset,
)
from hitmask._images.padded import checked_area
from hitmask._images.pixels import BATCH_PIXELS, Bytes

_MAX_KEPT_BYTES = 2**27
_TILE_COST = 8  # Placing a tile takes as long as blending this many pixels.


class CelReader:
    def __init__(self, document: Document) -> None:
        self._document = document
        self._tiles: dict[Raster, Bytes] = {}
        self._shared: dict[Raster, Bytes] = {}
        self._room = _MAX_KEPT_BYTES

    def box(self, cel: Cel) -> Rect:
        """Where a cel lies on the canvas. One that is too large to unpack is refused."""
        width, height = self._tileset(cel)[0].tile_size if cel.raster.tile_bits else (1, 1)
        box = Rect(cel.x, cel.y, cel.raster.width * width, cel.raster.height * height)
        return checked_area(box, cel.raster.where)

    def cost(self, cel: Cel) -> int:
        """The work of drawing it, in pixels."""
        box, raster = self.box(cel), cel.raster
        tiles = raster.width * raster.height if raster.tile_bits else 0
        return box.width * box.height + _TILE_COST * tiles

    def bands(self, cel: Cel, palette: Bytes, channels: int) -> Iterator[tuple[int, Bytes]]:
        """A few rows at a time, each band with the canvas row at which it starts."""
        stored, box = self._stored(cel.raster), self.box(cel)
        if self._document.pixel_bytes == INDEXED and not cel.layer.is_background:
            palette = palette.copy()
            palette[self._document.transparent_index] = 0
        row_height = box.height // len(stored)
        step = max(1, BATCH_PIXELS // (box.width * row_height))
        for start in range(0, len(stored), step):
            rows = stored[start : start + step]
            if cel.raster.tile_bits:
                band = self._tiled(cel, cel.raster.tile_bits, rows, palette, channels)
            else:
                band = _colors(rows, palette, channels)
            yield box.y + start * row_height, band

    def _stored(self, raster: Raster) -> Bytes:
        """Its unpacked pixels. Those of linked cels are cached, as unpacking is the slow part."""
        if raster in self._shared:
            return self._shared[raster]
        stored = _unpack(raster)
        if raster.is_shared and stored.nbytes <= self._room:
            self._shared[raster] = stored
            self._room -= stored.nbytes
        return stored

    def _tileset(self, cel: Cel) -> tuple[Tileset, Raster]:
        tileset = self._document.tilesets.get(cel.layer.tileset or 0)
        if tileset is None:
            raise FormatError(f"{cel.raster.where}: its tileset is not there")
        if tileset.raster is None:
            raise FormatError(
                f"{cel.raster.where}: its tiles are in another file, which hitmask does not read; "
                "in Aseprite, convert the tilemap to an ordinary layer"
            )
        return tileset, tileset.raster

    def _tiled(self, cel: Cel, bits: TileBits, rows: Bytes, palette: Bytes, channels: int) -> Bytes:
        """The pixels of some rows of a tilemap."""
        tileset, raster = self._tileset(cel)
        width, height = tileset.tile_size
        if raster not in self._tiles:
            self._tiles[raster] = _unpack(raster).reshape(-1, height, width, raster.item_bytes)
        entries = rows.view(f"<u{cel.raster.item_bytes}")[..., 0].astype(np.uint32)
        numbers = entries & np.uint32(bits.number)
        # Aseprite draws nothing for a tile that has been deleted from its set.
        placed = (numbers >= tileset.first_is_empty) & (numbers < tileset.count)
        tiles = _colors(self._tiles[raster][numbers[placed]], palette, channels)
        transposed, flipped_x, flipped_y = (
            entries[placed] & np.uint32(bit) != 0
            for bit in (bits.transpose, bits.flip_x, bits.flip_y)
        )
        side = min(width, height)  # Transposing keeps only the square part of a tile.
        squares = tiles[transposed, :side, :side].swapaxes(1, 2)
        tiles[transposed] = 0
        tiles[transposed, :side, :side] = squares
        tiles[flipped_x] = tiles[flipped_x, :, ::-1]
        tiles[flipped_y] = tiles[flipped_y, ::-1]
        band = np.zeros((len(rows), height, rows.shape[1], width, channels), np.uint8)
        band.swapaxes(1, 2)[placed] = tiles
        return band.reshape(len(rows) * height, -1, channels)


def _unpack(raster: Raster) -> Bytes:
    """``[y, x, byte]``. No more is decompressed than its size allows."""
    expected = raster.width * raster.height * raster.item_bytes
    data: bytes | memoryview = raster.data[:expected]
    size = f"{raster.width}x{raster.height}"
    is_whole = True
    if raster.is_compressed:
        stream = zlib.decompressobj()
        try:
            data = stream.decompress(raster.data, expected + 1)
        except zlib.error as error:
            raise FormatError(f"{raster.where}: its pixels are damaged: {error}") from None
        is_whole = stream.eof
    if len(data) > expected:
        raise FormatError(f"{raster.where}: it unpacks past its size of {size}")
    if len(data) < expected or not is_whole:
        raise FormatError(f"{raster.where}: its pixels are cut off before they fill {size}")
    return np.frombuffer(data, np.uint8).reshape(raster.height, raster.width, raster.item_bytes)


def _colors(stored: Bytes, palette: Bytes, channels: int) -> Bytes:
    """Stored pixels as RGBA, or as its last channel."""
    if stored.shape[-1] == GRAY and channels == RGBA:
        return stored.take([0, 0, 0, 1], axis=-1)
    if stored.shape[-1] in (GRAY, RGBA):
        return stored[..., -channels:]
    return palette[:, -channels:].take(stored[..., 0], axis=0)
