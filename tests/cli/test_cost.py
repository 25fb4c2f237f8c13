"""Small files with a huge canvas take about the memory of their mask."""

import io
import struct
import zlib

import aseprite_writer as ase
import child
import pytest
from PIL import Image

SIDE = 12_000  # a mask of 18 MB, and 144 MB of alpha


def gif(*, is_clear, frame_side=1):
    """One white pixel, on a background that is clear or else black."""
    head = b"GIF89a" + struct.pack("<2H3B", SIDE, SIDE, 0x80, 1, 0) + b"\xff\xff\xff\0\0\0"
    control = b"!\xf9\4" + bytes([is_clear, 0, 0, 1, 0])
    place = struct.pack("<4HB", 5, 5, frame_side, frame_side, 0)
    return head + control + b"," + place + b"\2\2\x44\1\0;"


def png(frames):
    """Frames of one pixel, under a header that claims far more."""
    first, *rest = (Image.new("RGBA", (1, 1), (n, 0, 0, 255)) for n in range(frames))
    file = io.BytesIO()
    first.save(file, "PNG", save_all=True, append_images=rest)
    data = file.getvalue()
    header = b"IHDR" + struct.pack(">II", SIDE, SIDE) + data[24:29]
    return data[:12] + header + struct.pack(">I", zlib.crc32(header)) + data[33:]


def aseprite(alpha):
    return ase.file((SIDE, SIDE), [ase.layer(), ase.cel(0, [[(9, 9, 9, alpha)]], at=(5, 5))])


CASES = {
    "clear GIF": (gif(is_clear=True), "show art", "1 solid pixel"),
    "opaque GIF": (gif(is_clear=False), "show art", "it has no transparency"),
    "GIF with a key": (gif(is_clear=False), "show art --colorkey red", "which is 000000"),
    "empty GIF": (gif(is_clear=True), "show art --colorkey white", "has the key's colour"),
    "GIF as a picture": (gif(is_clear=True), "show art --picture out.png", "Saved"),
    "GIF that lacks pixels": (gif(is_clear=True, frame_side=SIDE), "show art", "cannot fill"),
    "PNG that lacks pixels": (png(1), "show art", "rows end"),
    "APNG": (png(2), "show art", "2 frames"),
    "Aseprite": (aseprite(255), "show art --picture out.png", "Saved"),
    "faint Aseprite": (aseprite(7), "check art ell.png --threshold 9", "highest alpha is 7"),
}


@child.can_cap_memory
@pytest.mark.parametrize(("data", "line", "said"), CASES.values(), ids=CASES)
def test_a_huge_canvas(folder, data, line, said):
    (folder / "art").write_bytes(data)
    code = f"""
        import sys
        from hitmask._cli import check, main, show
        sys.stderr = sys.stdout
        cap_memory({250 if "--picture" in line else 60})  # Any large picture takes 190.
        main({line.split()})
    """
    assert said in child.run(code)
