"""PNG and APNG, with the transparency that Pillow loses when it scales samples to 8 bits."""

from __future__ import annotations

import struct
import zlib
from collections.abc import Iterable
from typing import TypeAlias

import numpy as np

from hitmask._base.rect import Rect
from hitmask._core import check_size
from hitmask._images.compositing import Disposal, FrameSequence, SubFrame, composite
from hitmask._images.padded import check_painted, painted_box
from hitmask._images.pillow import open_image, pixels_of
from hitmask._images.pixels import Bytes, Packed, Pixels, reduce_alpha

SIGNATURE = b"\x89PNG\r\n\x1a\n"
Chunk: TypeAlias = tuple[bytes, bytes]  # its four-letter type, and its contents

_GRAY, _RGB, _GRAY_ALPHA, _RGBA = 0, 2, 4, 6
_SAMPLES = {_RGB: 3, _GRAY_ALPHA: 2, _RGBA: 4}
# Adam7 interlacing: the first x and y of each pass, and its steps in x and y.
_ADAM7_PASSES = (
    (0, 0, 8, 8), (4, 0, 8, 8), (0, 4, 4, 8), (2, 0, 4, 4), (0, 2, 2, 4), (1, 0, 2, 2), (0, 1, 1, 2)
)  # fmt: skip
_DISPOSALS = (Disposal.KEEP, Disposal.ERASE, Disposal.RESTORE)

# Pillow keeps the high byte of a 16-bit sample. Decoding again with these raw modes gives the low
# bytes. For grey with alpha, the fourth channel is then the low byte of the alpha.
_LOW_BYTES = {_RGB: "RGB;16L", _GRAY_ALPHA: "RGBA", _RGBA: "RGBA;16L"}

# The rest is colour profiles and text, which can be damaged or huge without harm to the picture.
_PICTURE_CHUNKS = (b"IHDR", b"PLTE", b"tRNS", b"IDAT")
_ANIMATION_CHUNKS = (b"acTL", b"fcTL", b"fdAT")


def split_chunks(data: bytes) -> list[Chunk]:
    """The chunks that hold the picture and its animation, checked against their checksums."""
    chunks: list[Chunk] = []
    start = len(SIGNATURE)
    while start + 12 <= len(data):
        length, kind = struct.unpack_from(">I4s", data, start)
        if kind == b"IEND":
            return chunks
        end = start + 8 + length
        if end + 4 <= len(data) and kind in _PICTURE_CHUNKS + _ANIMATION_CHUNKS:
            contents = data[start + 8 : end]
            if _checksum(kind, contents) != data[end : end + 4]:
                raise ValueError(f"the {kind.decode()} chunk at byte {start} fails its checksum")
            chunks.append((kind, contents))
        start = end + 4
    raise ValueError(f"the PNG data stops at byte {len(data)}, before its end mark")


def read_png(chunks: Iterable[Chunk], name: str) -> Pixels:
    """The still picture in a PNG's chunks."""
    picture = [chunk for chunk in chunks if chunk[0] in _PICTURE_CHUNKS]
    data = _join([*picture, (b"IEND", b"")])
    image = open_image(data, name)
    contents = dict(picture)
    _check_rows(contents[b"IHDR"], [rows for kind, rows in picture if kind == b"IDAT"])
    depth, color_type = contents[b"IHDR"][8:10]
    key = contents.get(b"tRNS")
    if color_type == _GRAY and depth < 8 and key:
        top = 2**depth - 1
        image.load()
        image.info["transparency"] = (key[1] & top) * 255 // top
    if depth < 16 or color_type == _GRAY or (color_type == _RGB and not key):
        return pixels_of(image)

    high = np.array(image)
    low = _low_bytes(data, _LOW_BYTES[color_type], name)
    if color_type == _RGB and key:
        clear = ((high == list(key[0:6:2])) & (low == list(key[1:6:2]))).all(axis=2)
        alpha = np.where(clear, np.uint8(0), np.uint8(255))
    else:
        alpha = reduce_alpha(high[..., 3], low[..., 3])
    return Packed.from_rgba(np.dstack([high[..., :3], alpha]))


def read_apng(chunks: list[Chunk], name: str) -> FrameSequence | None:
    """The animation in a PNG's chunks, if there is one."""
    contents = dict(chunks)
    if b"acTL" not in contents:
        return None
    size: tuple[int, int] = struct.unpack_from(">II", chunks[0][1])
    check_size(*size, name)
    frames: list[tuple[bytes, list[Chunk]]] = []
    for kind, data in chunks:
        if kind == b"fcTL":
            frames.append((data, []))
        elif kind in (b"IDAT", b"fdAT") and frames:  # a picture before the first fcTL is no frame
            frames[-1][1].append((b"IDAT", data[4:] if kind == b"fdAT" else data))
    length, plays = struct.unpack(">II", contents[b"acTL"])
    if length != len(frames) or not frames:
        raise ValueError(f"it declares {length} frames, and holds {len(frames)}")
    colors = [(kind, contents[kind]) for kind in (b"PLTE", b"tRNS") if kind in contents]

    def sub_frame(control: bytes, rows: list[Chunk]) -> SubFrame:
        width, height, x, y, ticks, rate, disposal, blend = struct.unpack(">4x4I2H2B", control)
        if disposal >= len(_DISPOSALS):
            raise ValueError(f"a frame has the unknown disposal {disposal}")
        if x + width > size[0] or y + height > size[1]:
            raise ValueError(f"a {width}x{height} frame at ({x}, {y}) lies outside the picture")
        header = (b"IHDR", struct.pack(">II", width, height) + chunks[0][1][8:])
        pixels = read_png([header, *colors, *rows], name)
        return SubFrame(pixels, x, y, ticks / (rate or 100), bool(blend), _DISPOSALS[disposal])

    places = (struct.unpack_from(">4x4I", control) for control, _ in frames)
    box = painted_box((Rect(x, y, width, height) for width, height, x, y in places), size)
    check_painted(box, name)
    sub_frames = (sub_frame(*frame) for frame in frames)
    return FrameSequence(size, length, plays or None, composite(size, box, sub_frames))


def _check_rows(header: bytes, compressed: Iterable[bytes]) -> None:
    """Refuse pixel data that ends early, where Pillow would leave the rest blank in silence."""
    width, height, depth, color_type, interlaced = struct.unpack_from(">IIBB2xB", header)
    bits = depth * _SAMPLES.get(color_type, 1)
    missing = 0
    for x, y, step_x, step_y in _ADAM7_PASSES if interlaced else [(0, 0, 1, 1)]:
        if columns := len(range(x, width, step_x)):
            missing += len(range(y, height, step_y)) * (1 + (columns * bits + 7) // 8)
    stream = zlib.decompressobj()
    for data in compressed:
        for start in range(0, len(data), 4096):  # each unpacks to a few megabytes at most
            missing -= len(stream.decompress(data[start : start + 4096]))
            if missing <= 0:
                return
    raise ValueError(f"its rows are {missing} bytes short")


def _low_bytes(data: bytes, raw_mode: str, name: str) -> Bytes:
    image = open_image(data, name)
    image.tile = [tile._replace(args=raw_mode) for tile in image.tile]
    return np.asarray(image)


def _join(chunks: Iterable[Chunk]) -> bytes:
    parts = [SIGNATURE]
    for kind, contents in chunks:
        parts += [struct.pack(">I", len(contents)), kind, contents, _checksum(kind, contents)]
    return b"".join(parts)


def _checksum(kind: bytes, contents: bytes) -> bytes:
    return struct.pack(">I", zlib.crc32(contents, zlib.crc32(kind)))
