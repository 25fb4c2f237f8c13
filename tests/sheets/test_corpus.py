"""Real exports and Aseprite files, and made-up ones in the forms that users have."""

import corpus
import numpy as np
import pytest
from PIL import Image

from hitmask import FormatError, Mask, sheets
from hitmask.text import TextSprite

ASEPRITE, AWKWARD = corpus.ROOT / "aseprite", corpus.ROOT / "awkward"
FRAME_COUNTS = {"indexed": 1, "layers_and_tags": 4, "linked_cels": 3, "transparency": 2}
# Each reference picture's file, frame and layer.
PICTURES = {
    **{name: (name, 0, None) for name in ("background", "basic-16x16", "tilemap", "tilemap_multi")},
    **{
        f"{name}_{index + 1:02}": (name, index, None)
        for name, count in FRAME_COUNTS.items()
        for index in range(count)
    },
    "single_layer": ("layers_and_tags", 2, "Layer 1"),
    "tilemap_multi_map1": ("tilemap_multi", 0, "Tilemap 1"),
}


@pytest.mark.parametrize(("path", "expected"), corpus.cases("animations"))
def test_real_animation(path, expected):
    assert [corpus.figure(mask.to_array()) for mask in sheets.load(path)] == expected


@pytest.mark.parametrize(("path", "expected"), corpus.cases("atlases"))
def test_real_atlas(path, expected):
    sheet = sheets.load(path)
    assert list(sheet.names) == list(expected)
    assert {name: corpus.figure(sheet[name].to_array()) for name in sheet.names} == expected
    assert sheet.animations._reasons is None


@corpus.needed
@pytest.mark.parametrize("picture", PICTURES)
def test_real_aseprite_file(picture):
    name, index, layer = PICTURES[picture]
    frame = sheets.load(ASEPRITE / f"{name}.aseprite", layers=layer).frame(index)
    with Image.open(ASEPRITE / f"{picture}.png") as image:
        expected = np.asarray(image.convert("RGBA"))
    assert frame.mask == Mask.from_image(expected)
    assert np.array_equal(frame.to_image(), expected * (expected[..., 3:] > 0))


@corpus.needed
def test_real_tags_and_slices():
    animations = sheets.load(ASEPRITE / "layers_and_tags.aseprite").animations
    assert [len(animations[name].frames) for name in ("T1", "T2", "T3")] == [2, 1, 3]
    frames = sheets.load(ASEPRITE / "slice_advanced.aseprite").frames
    assert [frame.pivot for frame in frames] == [(16, 21), (22, 15), (28, 21), (19, 31)]
    assert {frame.slices["Slice 2"].rect for frame in frames} == {(2, 1, 8, 8)}


@corpus.needed
@pytest.mark.parametrize(
    ("name", "counts"),
    [("split_grid", [10, 20, 30, 40]), ("one_tag", [10, 20]), ("untrimmed_offset", [10, 20, 30])],
)
def test_awkward_masks(name, counts):
    assert [mask.count for mask in sheets.load(AWKWARD / f"{name}.json")] == counts


@corpus.needed
def test_awkward_two_sprites():
    sheet = sheets.load(AWKWARD / "two_sprites.json")
    assert sheet.animations["fly"].frames == sheet.frames[2:]
    assert ["fist" in frame.slices for frame in sheet.frames] == [True, True, False, False]


@corpus.needed
def test_awkward_split_layers():
    frames = sheets.load(AWKWARD / "split_layers.json").frames
    assert [frame.slices["fist"].rect[:2] for frame in frames] == [(0, 0), (5, 5)] * 2


@corpus.needed
def test_awkward_one_tag():
    sheet = sheets.load(AWKWARD / "one_tag.json")
    assert {name: each.frames for name, each in sheet.animations.items()} == {"jump": sheet.frames}


@corpus.needed
@pytest.mark.parametrize(
    ("name", "tag"),
    [("layers", "default"), ("two_files", "fly"), ("ignore_empty", "run"), ("sorted_keys", "walk")],
)
def test_awkward_custom_names(name, tag):
    with pytest.raises(FormatError, match="default Item Filename"):
        sheets.load(AWKWARD / "custom_names" / f"{name}.json").animations[tag]


@corpus.needed
def test_awkward_animations():
    def counts(animation):
        return [frame.mask.count for frame in animation.frames]

    assert counts(sheets.load(AWKWARD / "blank_last_frame.json").animations["idle"]) == [1, 2]
    assert counts(sheets.load(AWKWARD / "frames").animations["run"]) == [1, 2, 3, 11]
    prefix = sheets.load(AWKWARD / "prefix.xml")
    assert prefix.animate("run_").frames == prefix.frames[:2]


@corpus.needed
def test_awkward_tga():
    assert Mask.from_image(AWKWARD / "alpha_bits0.tga").count == 16


@corpus.needed
@pytest.mark.parametrize("name", ["trimmed", "blank_last", "bom"])
def test_awkward_text(name):
    path = AWKWARD / f"{name}.txt"
    for read in Mask.from_text, lambda text: TextSprite(0, 0, 6, 3, text).mask:
        with path.open(encoding="utf-8") as file:
            masks = read(file), read(path.read_text("utf-8"))
        assert {(mask.size, mask.count) for mask in masks} == {((6, 3), 12)}
