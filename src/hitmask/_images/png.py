"""PNG and APNG. The chunks are read here, and Pillow's ``zip`` decoder unpacks the rows.

Pillow's own reader loses transparency when it scales samples to 8 bits, and leaves missing rows
blank in silence.
"""

import struct
import sys
import zlib
from functools import partial
from typing import NamedTuple, TypeAlias

import numpy as np
from PIL import Image

from hitmask._base.rect import Rect
from hitmask._core import check_size, png_alpha
from hitmask._images.compositing import RESTORE, FrameSequence, SubFrame, composite
from hitmask._images.pillow import pixels_of
from hitmask._images.pixels import OnDemand, Packed, Pixels, reduce_alpha

SIGNATURE = b"\x89PNG\r\n\x1a\n"
_Chunk: TypeAlias = tuple[bytes, bytes]  # its four-letter type, and its contents

_GRAY, _RGB, _INDEXED, _GRAY_ALPHA, _RGBA = 0, 2, 3, 4, 6
_SAMPLES = {_RGB: 3, _GRAY_ALPHA: 2, _RGBA: 4}
# By colour type and depth: Pillow's mode, and its raw mode, which is the layout in the file.
_MODES = {
    _GRAY: {1: "P P;1", 2: "L L;2", 4: "L L;4", 8: "L L", 16: "I;16 I;16B"},
    _RGB: {8: "RGB RGB", 16: "RGB RGB;16B"},
    _INDEXED: {1: "P P;1", 2: "P P;2", 4: "P P;4", 8: "P P"},
    _GRAY_ALPHA: {8: "RGBA LA", 16: "RGBA LA;16B"},
    _RGBA: {8: "RGBA RGBA", 16: "RGBA RGBA;16B"},
}
# Those keep the high byte of a 16-bit sample, and these give the low one. For grey with alpha,
# the fourth channel is then the low byte of the alpha.
_LOW_BYTES = {_RGB: "RGB RGB;16L", _GRAY_ALPHA: "RGBA RGBA", _RGBA: "RGBA RGBA;16L"}
# Adam7 interlacing: the first x and y of each pass, and its steps in x and y.
_ADAM7_PASSES = (
    (0, 0, 8, 8), (4, 0, 8, 8), (0, 4, 4, 8), (2, 0, 4, 4), (0, 2, 2, 4), (1, 0, 2, 2), (0, 1, 1, 2)
)  # fmt: skip
_MAX_DEFLATE_RATIO = 1032
_MAX_INFLATED_PIXELS = 2**24  # Past this, a copy of the rows would take too much memory.
_BLACK_WHITE = b"\0\0\0\xff\xff\xff"  # the palette of 1-bit grey

# The rest is colour profiles and text, which can be damaged or huge without harm to the picture.
_PICTURE_CHUNKS = (b"IHDR", b"PLTE", b"tRNS", b"IDAT")
_ANIMATION_CHUNKS = (b"acTL", b"fcTL", b"fdAT")


class _Header(NamedTuple):
    width: int
    height: int
    depth: int
    color_type: int
    methods: int  # of compression and filtering, for which only 0 is defined
    is_interlaced: bool


def _split_chunks(data: bytes) -> list[_Chunk]:
    """The chunks that hold the picture and its animation, checked against their checksums.

    The end mark holds nothing, so a file may lack it.
    """
    chunks: list[_Chunk] = []
    start = len(SIGNATURE)
    while start + 8 <= len(data):
        length, kind = struct.unpack_from(">I4s", data, start)
        if kind == b"IEND":
            return chunks
        end = start + 8 + length
        if kind in _PICTURE_CHUNKS + _ANIMATION_CHUNKS:
            contents, checksum = data[start + 8 : end], data[end : end + 4]
            if zlib.crc32(contents, zlib.crc32(kind)).to_bytes(4) != checksum:
                problem = "fails its checksum" if len(checksum) == 4 else "is not whole"
                raise ValueError(f"the {kind.decode()} chunk at byte {start} {problem}")
            chunks.append((kind, contents))
        start = end + 4
    frames = int.from_bytes(dict(chunks).get(b"acTL", b"")[:4])
    if sum(kind == b"fcTL" for kind, _ in chunks) < frames:
        raise ValueError(f"the PNG data stops at byte {len(data)}, before its last frame")
    return chunks


def read_png(data: bytes, name: str) -> Pixels:
    """The still picture in a PNG."""
    chunks = _split_chunks(data)
    rows = b"".join(contents for kind, contents in chunks if kind == b"IDAT")
    width, height, *kind = header = _header(chunks, name)
    if kind != [8, _RGBA, 0, False] or width * height > _MAX_INFLATED_PIXELS:
        return _picture(header, dict(chunks), rows)
    # Most game art is of this kind, and its alpha alone takes a third of the time.
    inflated = zlib.decompressobj().decompress(rows, height * (1 + 4 * width))
    alpha = np.frombuffer(png_alpha(inflated, width, height), np.uint8).reshape(height, width)
    return OnDemand((width, height), lambda: alpha, lambda: _picture(header, {}, rows).rgba(None))


def _picture(header: _Header, contents: dict[bytes, bytes], rows: bytes | bytearray) -> Pixels:
    depth, color_type, key = header.depth, header.color_type, contents.get(b"tRNS", b"")
    image = _unpack(header, rows, _MODES[color_type][depth])
    if image.mode == "P":
        image.putpalette(contents.get(b"PLTE", b"") if color_type == _INDEXED else _BLACK_WHITE)
    if key and color_type == _INDEXED:
        image.info["transparency"] = key
    elif key and color_type == _GRAY:
        top = 2**depth - 1
        level = struct.unpack_from(">H", key)[0] & top
        image.info["transparency"] = level * 255 // top if image.mode == "L" else level
    elif key and color_type == _RGB:
        image.info["transparency"] = struct.unpack_from(">3H", key)
    if depth < 16 or color_type == _GRAY or (color_type == _RGB and not key):
        return pixels_of(image)

    high, low = np.asarray(image), np.asarray(_unpack(header, rows, _LOW_BYTES[color_type]))
    if color_type == _RGB:
        clear = ((high == list(key[0:6:2])) & (low == list(key[1:6:2]))).all(axis=2)
        alpha = np.where(clear, np.uint8(0), np.uint8(255))
    else:
        alpha = reduce_alpha(high[..., 3], low[..., 3])
    return Packed.from_rgba(np.dstack([high[..., :3], alpha]))


def read_apng(data: bytes, name: str) -> FrameSequence | None:
    """The animation in a PNG, if there is one."""
    chunks = _split_chunks(data)
    header, contents = _header(chunks, name), dict(chunks)
    if b"acTL" not in contents:
        return None
    frames: list[SubFrame] = []
    for kind, body in chunks:
        if kind == b"fcTL":
            width, height, x, y, ticks, rate, disposal, blend = struct.unpack(">4x4I2H2B", body)
            if disposal > RESTORE:
                raise ValueError(f"a frame has the unknown disposal {disposal}")
            if not (x < x + width <= header.width and y < y + height <= header.height):
                raise ValueError(f"a {width}x{height} frame at ({x}, {y}) lies outside the picture")
            box, rows = Rect(x, y, width, height), bytearray()  # The next chunks fill the rows.
            decode = partial(_picture, header._replace(width=width, height=height), contents, rows)
            frames.append(SubFrame(box, decode, ticks / (rate or 100), bool(blend), disposal))
        elif kind in (b"IDAT", b"fdAT") and frames:  # a picture before the first fcTL is no frame
            rows += body[4:] if kind == b"fdAT" else body
    length, plays = struct.unpack(">II", contents[b"acTL"])
    if length != len(frames) or not frames:
        raise ValueError(f"it declares {length} frames, and holds {len(frames)}")
    return FrameSequence(header[:2], length, plays or None, composite(header[:2], frames, name))


def _header(chunks: list[_Chunk], name: str) -> _Header:
    if not chunks or chunks[0][0] != b"IHDR":
        raise ValueError("the PNG data has no header")
    header = _Header(*struct.unpack_from(">IIBBH?", chunks[0][1]))
    check_size(header.width, header.height, name)
    if 0 in header[:2] or header.methods or header.depth not in _MODES.get(header.color_type, ()):
        raise ValueError("its header gives a size or a kind of pixel that PNG does not have")
    return header


def _unpack(header: _Header, rows: bytes | bytearray, modes: str) -> Image.Image:
    """Decode compressed rows, and refuse them if they end early."""
    width, height, depth, color_type, _, is_interlaced = header
    bits, needed = depth * _SAMPLES.get(color_type, 1), 0
    for x, y, step_x, step_y in _ADAM7_PASSES if is_interlaced else [(0, 0, 1, 1)]:
        if columns := len(range(x, width, step_x)):
            needed += len(range(y, height, step_y)) * (1 + (columns * bits + 7) // 8)
    if needed <= len(rows) * _MAX_DEFLATE_RATIO:
        mode, raw_mode = modes.split()
        image = Image.new(mode, (width, height), None)
        # Counting the rows means unpacking them again. There is no need if the last was written.
        image.putpixel((0, -1), 0x9D)  # any unlikely value
        unwritten = image.getpixel((0, -1))
        image.frombytes(rows, "zip", raw_mode, is_interlaced)
        is_whole = not is_interlaced and image.getpixel((0, -1)) != unwritten
        most = min(needed, sys.maxsize)
        if is_whole or len(zlib.decompressobj().decompress(rows, most)) == needed:
            return image
    raise ValueError(f"its rows end before they fill {width}x{height}")
