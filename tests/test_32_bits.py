"""Sizes that are within the limits, or just past them, and that 32 bits cannot count."""

import json
import runpy
import struct
import sys
import zlib
from pathlib import Path

import numpy as np
import pytest
from PIL import Image

from hitmask import Batch, FormatError, LimitError, Mask, Sprite, Terrain, sheets
from hitmask.raster import Canvas

pytestmark = pytest.mark.skipif(sys.maxsize > 2**32, reason="needs a 32-bit Python, as in Pyodide")

DOT = Mask.rect(1, 1)
WIDTH, HEIGHT = 2**15, 2**14  # At 4 bytes a pixel, that is one byte more than an array can have.


def zeros(*shape):
    """An array that takes no memory."""
    return np.broadcast_to(np.uint8(0), shape)


def png(folder, size, depth, color_type, rows):
    header = struct.pack(">IIBB3x", *size, depth, color_type)
    data = b"\x89PNG\r\n\x1a\n"
    for chunk in b"IHDR" + header, b"IDAT" + rows, b"IEND":
        data += struct.pack(">I", len(chunk) - 4) + chunk + struct.pack(">I", zlib.crc32(chunk))
    (folder / "large.png").write_bytes(data)
    return folder / "large.png"


def test_the_limits_are_the_same():
    """Elsewhere each runs in a process of its own."""
    tables = runpy.run_path(str(Path(__file__).parent / "core" / "test_limits.py"))
    for cases in tables["LIMITS"].values():
        names = {}
        exec("import numpy as np\nfrom hitmask import *" + tables["SET_UP"], names)
        for expression, most in cases:
            eval(expression, names | {"n": most})
            with pytest.raises(LimitError):
                eval(expression, names | {"n": most + 1})


def test_counts_of_pixels_do_not_wrap():
    terrain = Terrain()
    assert terrain.fill((-(2**30), -(2**30), 2**31, 2**31)).count == 2**62
    assert terrain.carve((0, 0, 2**16, 2**16)).count == 2**32
    assert terrain.count == 2**62 - 2**32


def test_an_index_does_not_wrap():
    with pytest.raises(ValueError, match="out of range"):
        Batch([DOT, DOT], [(0, 0)], [2**32])


def test_too_many_rays_are_past_the_limit():
    with pytest.raises(LimitError, match="4,294,967,296 rays"):
        Sprite(DOT).raycasts(zeros(2**16, 1, 2), zeros(2**16, 2))


def test_running_out_of_addresses_is_a_memory_error():
    with pytest.raises(MemoryError):
        [Mask.rect(2**15, 2**15) for _ in range(32)]
    assert Mask.rect(2**15, 2**15).count == 2**30


def test_there_is_no_room_for_a_huge_canvas():
    with pytest.raises(MemoryError):
        Canvas(WIDTH, HEIGHT, 32)
    with pytest.raises(MemoryError):
        Canvas.from_array(zeros(HEIGHT, WIDTH), 32)


def test_a_huge_frame_has_a_mask_but_no_room_for_a_picture(tmp_path):
    Image.new("RGBA", (1, 1), "red").save(tmp_path / "dot.png")
    box = {"x": 0, "y": 0, "w": 1, "h": 1}
    frame = {"frame": box, "spriteSourceSize": box, "sourceSize": {"w": WIDTH, "h": HEIGHT}}
    atlas = {"frames": {"dot": frame | {"trimmed": True}}, "meta": {"image": "dot.png"}}
    (tmp_path / "atlas.json").write_text(json.dumps(atlas), "utf-8")
    gif = b"GIF89a" + struct.pack("<2HB8xc4HB", WIDTH, HEIGHT, 0x80, b",", 0, 0, 1, 1, 0)
    (tmp_path / "dot.gif").write_bytes(gif + b"\x02\x02\x44\x01\x00;")
    bilevel = png(tmp_path, (WIDTH, HEIGHT), 1, 0, zlib.compress(bytes(HEIGHT * (1 + WIDTH // 8))))
    for path in tmp_path / "atlas.json", tmp_path / "dot.gif", bilevel:
        [frame] = sheets.load(path).frames
        assert frame.mask.size == (WIDTH, HEIGHT)
        with pytest.raises(MemoryError):
            frame.to_image()


def test_a_huge_png_that_is_cut_off_says_so(tmp_path):
    one_row = zlib.compress(bytes(1 + 8 * 2**14)) + bytes(2_100_000)
    with pytest.raises(FormatError, match="rows end before"):
        Mask.from_image(png(tmp_path, (2**14, 2**14), 16, 6, one_row))
