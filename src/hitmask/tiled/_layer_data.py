"""The tile ids of a tile layer, from each of Tiled's encodings."""

import array
import re
import zlib
from collections.abc import Iterator
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from hitmask._documents import Node
from hitmask.tiled._assets import decode_base64
from hitmask.tiled._budget import Budget
from hitmask.tiled._gid import MAX_GID, VALID_GID

_CSV = re.compile(r"(?:\s*+\d{1,10}+\s*+(?:,|\Z))*+", re.ASCII)
_ZLIB_OR_GZIP = zlib.MAX_WBITS | 32
_CELLS_AT_ONCE = 2**16


class Chunk(NamedTuple):
    """A rectangle of cells."""

    column: int
    row: int
    gids: NDArray[np.uint32]

    def split(self) -> Iterator["Chunk"]:
        """The same cells a few rows at a time, so that work on them needs little memory."""
        rows = max(1, _CELLS_AT_ONCE // max(1, self.gids.shape[1]))
        for top in range(0, len(self.gids), rows):
            yield Chunk(self.column, self.row + top, self.gids[top : top + rows])


def read_chunks(layer: Node, map_size: tuple[int, int], cells: Budget) -> list[Chunk]:
    data = layer.child("data")
    column, row = layer.integer("x", 0), layer.integer("y", 0)

    def chunk(node: Node, x: int, y: int, width: int, height: int) -> Chunk:
        cells.spend(max(width, 1) * max(height, 1), node)
        gids = _decode(node, data, width * height)
        if gids.size != width * height:
            raise node.error(
                f"the data holds {gids.size:,} tiles, "
                f"but {width} by {height} cells need {width * height:,}"
            )
        return Chunk(column + x, row + y, gids.reshape(height, width))

    nodes = data.children("chunks")
    chunks = [chunk(node, node.integer("x"), node.integer("y"), *_size(node)) for node in nodes]
    return chunks or [chunk(data, 0, 0, *_size(layer, *map_size))]


def is_blank(layer: Node) -> bool:
    """Whether a layer has no data at all, like an unpainted layer of an infinite map."""
    data = layer.optional_child("data")
    return not data or not (data.fields.get("data") or data.children("chunks"))


def _size(node: Node, width: int | None = None, height: int | None = None) -> tuple[int, int]:
    return node.integer("width", width, minimum=0), node.integer("height", height, minimum=0)


def _decode(node: Node, data: Node, count: int) -> NDArray[np.uint32]:
    """The ids in `node`, in the encoding that `data` states."""
    encoding = data.choice("encoding", ("csv", "base64"), "csv")
    if isinstance(listed := node.fields.get("data"), list):
        return _from_list(listed, node)
    text = node.text("data")
    if encoding == "csv":
        return _from_csv(text, node)
    raw = decode_base64(text, node)
    if compression := data.choice("compression", ("", "zlib", "gzip", "zstd"), ""):
        raw = _unpack(raw, compression, 4 * count, node)
    if len(raw) % 4:
        raise node.error(f"the data is cut off: {len(raw):,} bytes are no whole number of tiles")
    return np.frombuffer(raw, "<u4")


def _from_list(items: list[Any], node: Node) -> NDArray[np.uint32]:
    try:
        return np.asarray(array.array("I", items), np.uint32)
    except (TypeError, OverflowError):
        pass
    # The fast path refuses floats too, and some exporters write 1 as 1.0.
    for index, item in enumerate(items):
        if not (isinstance(item, int | float) and 0 <= item <= MAX_GID and item % 1 == 0):
            raise _not_a_gid(item, index, node)
    return np.array(items, np.uint32)


def _from_csv(text: str, node: Node) -> NDArray[np.uint32]:
    # NumPy parses without making a string for each number, but accepts bad text, so check first.
    text = text.strip().removesuffix(",")
    valid = _CSV.match(text)
    end = valid.end() if valid else 0
    if end < len(text) or text.endswith(","):
        item = text[end : end + 40].partition(",")[0].strip()
        raise _not_a_gid(item, text.count(",", 0, end), node)
    gids = np.fromstring(text, np.int64, sep=",")
    if gids.size and gids.max() > MAX_GID:
        raise _not_a_gid(int(gids.max()), int(gids.argmax()), node)
    return gids.astype(np.uint32)


def _not_a_gid(item: object, index: int, node: Node) -> Exception:
    return node.error(f"entry {index} of the data must be {VALID_GID}, not {item!r:.40}")


def _unpack(packed: bytes, compression: str, size: int, node: Node) -> bytes:
    """Decompress, stopping one byte past `size`, so that a decompression bomb costs nothing."""
    if compression == "zstd":
        raw = _unpack_zstd(packed, size + 1, node)
    else:
        stream = zlib.decompressobj(_ZLIB_OR_GZIP)
        try:
            raw = stream.decompress(packed, size + 1)
        except zlib.error as error:
            raise node.error(f"the {compression} data is malformed: {error}") from None
        if len(raw) <= size and not stream.eof:
            raise node.error(f"the {compression} data is cut off")
    if len(raw) > size:
        raise node.error(f"the data unpacks past its declared size of {size // 4:,} tiles")
    return raw


def _unpack_zstd(packed: bytes, most: int, node: Node) -> bytes:
    try:
        import zstandard
    except ImportError:
        cure = 'in hitmask\'s folder, run pip install ".[zstd]"'
        message = f"{node.where}: zstd data needs an extra: {cure}"
        raise ImportError(message, name="zstandard") from None
    stream = zstandard.ZstdDecompressor().stream_reader(packed, read_across_frames=True)
    try:
        return stream.read(most)
    except zstandard.ZstdError as error:
        raise node.error(f"the zstd data is malformed: {error}") from None
