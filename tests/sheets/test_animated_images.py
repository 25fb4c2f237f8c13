"""GIF, APNG and WebP."""

import math
import re

import numpy as np
import old_pillow
import pytest
from PIL import Image

from hitmask import FormatError, LimitError, Mask, sheets

SHAPES = np.random.default_rng(6).random((3, 5, 8)) < 0.5
KINDS = {"GIF": {"disposal": 2}, "PNG": {}, "WEBP": {"lossless": True}}


@pytest.fixture
def film(tmp_path):
    def save(kind, frames=None, **options):
        if frames is None:
            frames = [np.dstack([shape] * 4).astype(np.uint8) * 255 for shape in SHAPES]
        first, *rest = (Image.fromarray(np.asarray(frame, np.uint8)) for frame in frames)
        path = tmp_path / "film.dat"
        first.save(path, kind, save_all=True, append_images=rest, **KINDS[kind] | options)
        return path

    return save


@pytest.mark.parametrize("kind", KINDS)
def test_frames_and_times(film, kind):
    path = film(kind, duration=[50, 200, 30], loop=0)
    sheet = sheets.load(path)
    assert np.array_equal([mask.to_array() for mask in sheet], SHAPES)
    assert sheet.names == ("0", "1", "2")
    assert sheet[0] == Mask.from_image(path)
    animation = sheet.animations["default"]
    assert [animation.frame_at(t).index for t in (0.049, 0.05, 0.25, 0.28)] == [0, 1, 2, 0]
    assert animation.total_duration == math.inf


@pytest.mark.parametrize(("kind", "plays"), [("GIF", 3), ("PNG", 2), ("WEBP", 2)])
def test_a_gif_counts_repeats_where_the_others_count_plays(film, kind, plays):
    animation = sheets.load(film(kind, duration=100, loop=2)).animations["default"]
    assert animation.total_duration == pytest.approx(0.3 * plays)


def test_frames_of_no_duration_still_play(film):
    assert sheets.load(film("GIF")).animations["default"].duration == pytest.approx(0.3)


def test_the_default_image_of_an_apng_is_no_frame(film):
    sheet = sheets.load(film("PNG", default_image=True))
    assert np.array_equal([mask.to_array() for mask in sheet], SHAPES[1:])


@pytest.mark.parametrize(("disposal", "last"), [(0, "###"), (1, "..#"), (2, "..#")])
def test_faint_pixels_survive_blending(film, drawn, disposal, last):
    frames = np.eye(3)[:, None, :, None] * np.ones(4)
    assert drawn(sheets.load(film("PNG", frames, blend=1, disposal=disposal)))[2] == last


def test_a_gif_can_turn_clear_after_an_opaque_frame(film, drawn):
    white, clear = [255] * 4, [0] * 4
    sheet = sheets.load(film("GIF", [[[white, white]], [[white, clear]]]))
    assert drawn(sheet) == ["##", "#."]


@pytest.mark.parametrize("kind", KINDS)
@pytest.mark.parametrize("key", ["corner", "magenta"])
def test_the_key_is_the_same_for_every_frame(film, drawn, kind, key):
    if kind == "GIF":
        old_pillow.skip("saves these frames wrongly")
    back, ink = (255, 0, 255), (0, 0, 0)
    assert drawn(sheets.load(film(kind, [[[back, ink]], [[ink, back]]]), colorkey=key)) == [
        ".#",
        "#.",
    ]


def test_a_still_image_is_one_frame(picture, drawn):
    assert drawn(sheets.load(picture("#./.#"))) == ["#./.#"]


END_MARK_BYTES = {"GIF": 1, "PNG": 12, "WEBP": 0}


@pytest.mark.parametrize("kind", KINDS)
def test_an_animation_may_lack_its_end_mark(film, kind):
    path = film(kind)
    data, whole = path.read_bytes(), list(sheets.load(path))
    for lost in range(END_MARK_BYTES[kind]):
        path.write_bytes(data[: -1 - lost])
        assert list(sheets.load(path)) == whole


@pytest.mark.parametrize("kind", KINDS)
def test_a_cut_off_animation_is_refused(film, kind):
    path = film(kind)
    data = path.read_bytes()
    # Cut just between two frames, a GIF is a shorter one without a trailer: it counts no frames.
    between = [each.start() for each in re.finditer(b"!\xf9", data)][1:] if kind == "GIF" else []
    for length in set(range(len(data) - END_MARK_BYTES[kind])) - set(between):
        path.write_bytes(data[:length])
        with pytest.raises(FormatError, match=r"film\.dat"):
            sheets.load(path)


def test_too_many_pixels_in_all(film):
    path = film("GIF", [[[[shade] * 4]] for shade in range(250, 255)])
    data = path.read_bytes()
    path.write_bytes(data[:6] + b"\0\x80\0\x80" + data[10:])
    with pytest.raises(LimitError, match=r"2\*\*32"):
        sheets.load(path)


def test_image_is_only_for_an_atlas(film):
    with pytest.raises(ValueError, match="only for an atlas"):
        sheets.load(film("GIF"), image="other.png")
