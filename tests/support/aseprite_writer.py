"""A small writer of Aseprite's own format. Each function but `file` gives one chunk."""

import struct
import zlib

import numpy as np

FLIP_X, FLIP_Y, TRANSPOSE = 1 << 31, 1 << 30, 1 << 29


def file(size, *frames, bits=32, flags=1, transparent=0, durations=None, speed=100):
    """A whole file, from a list of chunks for each frame."""
    body = b""
    for chunks, milliseconds in zip(frames, durations or [100] * len(frames), strict=True):
        data = b"".join(chunks)
        count = min(len(chunks), 0xFFFF)
        body += struct.pack("<I3H2xI", 16 + len(data), 0xF1FA, count, milliseconds, len(chunks))
        body += data
    fields = 128 + len(body), 0xA5E0, len(frames), *size, bits, flags, speed, transparent
    return struct.pack("<I5HIH8xB99x", *fields) + body


def chunk(kind, data):
    return struct.pack("<IH", 6 + len(data), kind) + data


def layer(name="art", *, level=0, visible=True, opacity=255, blend=0, role="", tileset=None):
    """`role` may be "group", "background" or "reference"."""
    flags = visible | {"background": 8, "reference": 64}.get(role, 0)
    kind = 1 if role == "group" else 0 if tileset is None else 2
    fields = struct.pack("<3H4xHB3x", flags, kind, level, blend, opacity) + _text(name)
    return chunk(0x2004, fields + (b"" if tileset is None else struct.pack("<I", tileset)))


def cel(layer, pixels, *, raw=False, size=None, **place):
    """`pixels` is ``[y, x]`` of indices, or ``[y, x, channel]``."""
    pixels = np.asarray(pixels, np.uint8)
    data = pixels.tobytes() if raw else zlib.compress(pixels.tobytes())
    return _cel(
        layer, 0 if raw else 2, struct.pack("<2H", *size or pixels.shape[1::-1]) + data, **place
    )


def link(layer, frame, **place):
    return _cel(layer, 1, struct.pack("<H", frame), **place)


def tilemap(layer, entries, **place):
    entries = np.asarray(entries, "<u4")
    masks = TRANSPOSE - 1, FLIP_X, FLIP_Y, TRANSPOSE
    fields = struct.pack("<3H4I10x", *entries.shape[::-1], 32, *masks)
    return _cel(layer, 3, fields + zlib.compress(entries.tobytes()), **place)


def tileset(tiles, *, number=0, flags=6):
    """`tiles` is ``[tile, y, x, ...]``. The first stands for an empty cell."""
    tiles = np.asarray(tiles, np.uint8)
    count, height, width = tiles.shape[:3]
    data = zlib.compress(tiles.tobytes())
    fields = struct.pack("<3I2Hh14x", number, flags, count, width, height, 1) + _text("tiles")
    return chunk(0x2023, fields + bytes(8 * (flags & 1)) + struct.pack("<I", len(data)) + data)


def palette(*colors, first=0):
    fields = struct.pack("<3I8x", first + len(colors), first, first + len(colors) - 1)
    entries = (b"\1\0" + bytes(color) + _text("a colour") for color in colors)
    return chunk(0x2019, fields + b"".join(entries))


def old_palette(*colors, first=0, six_bits=False):
    fields = struct.pack("<H2B", 1, first, len(colors) % 256)
    return chunk(0x0011 if six_bits else 0x0004, fields + b"".join(map(bytes, colors)))


def tags(*each):
    """Each is (name, first, last, direction, repeat)."""
    entries = (struct.pack("<2HBH10x", *numbers) + _text(name) for name, *numbers in each)
    return chunk(0x2018, struct.pack("<H8x", len(each)) + b"".join(entries))


def slice_keys(name, boxes, *, pivot=None, nine_patch=False):
    """`boxes` maps a frame to the box that holds from there on."""
    more = bytes(16 * nine_patch) + (struct.pack("<2i", *pivot) if pivot else b"")
    keys = b"".join(struct.pack("<I2i2I", frame, *box) + more for frame, box in boxes.items())
    flags = nine_patch | 2 * bool(pivot)
    return chunk(0x2022, struct.pack("<2I4x", len(boxes), flags) + _text(name) + keys)


def _cel(layer, kind, data, *, at=(0, 0), opacity=255, z=0):
    return chunk(0x2005, struct.pack("<HhhBHh5x", layer, *at, opacity, kind, z) + data)


def _text(text):
    return struct.pack("<H", len(text.encode())) + text.encode()
