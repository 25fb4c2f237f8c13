"""Small files that ask for much."""

import struct

import child
import numpy as np
import pytest

from hitmask import LimitError, Mask, sheets
from hitmask._images import load_mask, load_rgba
from hitmask.sheets import _limits

WHITE, BLACK = (255, 255, 255, 255), (0, 0, 0, 255)


def dots(side, *places, transparent):
    """A GIF with a frame for each white pixel, whose background is clear or else black."""
    head = b"GIF89a" + struct.pack("<2H3B", side, side, 0x80, 1, 0) + bytes(WHITE[:3] + BLACK[:3])
    control = b"!\xf9\4" + bytes([transparent, 0, 0, 1, 0])
    images = (b"," + struct.pack("<4HB", x, y, 1, 1, 0) + b"\2\2\x44\1\0" for x, y in places)
    return head + b"".join(control + image for image in images) + b";"


def test_a_narrow_frame_is_charged_for_whole_words(picture, write):
    picture("#")
    box, size = {"x": 0, "y": 0, "w": 1, "h": 1}, {"w": 1, "h": 65_536}
    frames = [{"frame": box, "spriteSourceSize": {"y": y}, "sourceSize": size} for y in range(5000)]
    with pytest.raises(LimitError, match="multiple of 64"):
        sheets.load(write({"frames": frames}))


def test_so_is_a_narrow_cell(monkeypatch):
    monkeypatch.setattr(_limits, "MAX_TOTAL_PIXELS", 64 * 64)
    image = np.zeros((64, 64, 4), np.uint8)
    assert len(sheets.grid(image, (64, 1))) == 64
    with pytest.raises(LimitError, match="the grid"):
        sheets.grid(image, (1, 64))


def test_an_image_is_charged_for_each_page_that_names_it(picture, write, monkeypatch):
    monkeypatch.setattr(_limits, "MAX_TOTAL_PIXELS", 64 * 100)
    picture("/".join("#" * 60))
    page = {"image": "atlas.png", "frames": [{"frame": {"x": 0, "y": 0, "w": 1, "h": 1}}]}
    with pytest.raises(LimitError, match="in its images"):
        sheets.load(write({"textures": [page] * 2}))


@pytest.mark.parametrize("transparent", [True, False])
@pytest.mark.parametrize("key", [None, "corner", "black", "white", 0])
@pytest.mark.parametrize("place", [(0, 0), (2, 1)])
def test_what_no_frame_paints_is_the_background(tmp_path, transparent, key, place):
    path = tmp_path / "dots.gif"
    path.write_bytes(dots(4, place, (3, 2), (9, 0), transparent=transparent))
    canvas = np.full((4, 4, 4), 0 if transparent else BLACK, np.uint8)
    canvas[place[::-1]] = WHITE
    color = {0: "white", "corner": tuple(canvas[0, 0]) if canvas[0, 0, 3] else None}.get(key, key)
    first = Mask.from_image(canvas, colorkey=color)
    assert Mask.from_image(path, colorkey=key) == load_mask(path, 0, key) == first
    canvas[2, 3] = WHITE
    sheet = sheets.load(path, colorkey=key)
    assert list(sheet) == [first, *[Mask.from_image(canvas, colorkey=color)] * 2]
    assert np.array_equal(sheet.frame(2).to_image(), load_rgba(canvas, color))


@child.can_cap_memory
@pytest.mark.parametrize(("transparent", "count"), [(True, 1), (False, 12_000**2)])
def test_a_large_canvas_with_one_pixel_costs_about_its_mask(tmp_path, transparent, count):
    path = tmp_path / "dot.gif"
    path.write_bytes(dots(12_000, (5, 5), transparent=transparent))
    child.run(f"""
        from hitmask import _images, sheets
        cap_memory(60)
        assert sheets.load({str(path)!r})[0].count == {count}
        assert _images.load_mask({str(path)!r}, 0).count == {count}
    """)


def test_pixels_too_far_apart_to_composite_are_refused(tmp_path):
    path = tmp_path / "dots.gif"
    path.write_bytes(dots(30_000, (0, 0), (29_999, 29_999), transparent=False))
    with pytest.raises(LimitError, match="paints an area of 30,000 by 30,000"):
        sheets.load(path)
