"""Aseprite's own format."""

import itertools
import pickle

import aseprite_writer as ase
import numpy as np
import pytest
from aseprite_writer import cel, layer, link
from PIL import Image

from hitmask import FormatError, Mask, sheets, tiled

RED, GREEN, BLUE, CLEAR = (255, 0, 0, 255), (0, 255, 0, 255), (0, 0, 255, 255), (0, 0, 0, 0)


def row(frame):
    """The colours of a frame's top row. Its picture must agree with its mask."""
    image = frame.to_image()
    assert Mask.from_image(image) == frame.mask
    return [tuple(pixel) for pixel in np.asarray(image)[0].tolist()]


def rows(path, **options):
    return [row(frame) for frame in sheets.load(path, **options).frames]


@pytest.mark.parametrize("raw", [False, True])
def test_a_cel_is_placed_and_cut_to_the_canvas(aseprite, raw):
    art = np.random.default_rng(0).integers(1, 256, (3, 5, 4), np.uint8)
    places = list(itertools.product(range(-6, 6), range(-4, 5)))
    frames = [[cel(0, art, at=at, raw=raw)] for at in places]
    sheet = sheets.load(aseprite((4, 4), [layer(), *frames[0]], *frames[1:]))
    for frame, at in zip(sheet.frames, places, strict=True):
        expected = Image.new("RGBA", (4, 4))
        expected.paste(Image.fromarray(art), at)
        assert (frame.to_image(), frame.mask) == (expected, Mask.from_image(expected))


def test_a_large_cel_is_drawn_whole(aseprite):
    art = np.random.default_rng(0).integers(1, 256, (500, 400, 4), np.uint8)
    chunks = [layer(role="group"), layer(level=1), cel(1, art, at=(-3, -200))]
    frame = sheets.load(aseprite((397, 300), chunks, flags=3), threshold=99).frame(0)
    assert np.array_equal(frame.to_image(), art[200:, 3:])
    assert np.array_equal(frame.mask.to_array(), art[200:, 3:, 3] > 99)


def test_grey(aseprite):
    path = aseprite((3, 1), [layer(), cel(0, [[(9, 255), (70, 3), (50, 0)]])], bits=16)
    assert rows(path) == [[(9, 9, 9, 255), (70, 70, 70, 3), CLEAR]]
    assert sheets.load(path, colorkey=9)[0].to_text() == " # "


@pytest.mark.parametrize(("role", "second"), [("", CLEAR), ("background", GREEN)])
def test_the_transparent_index_is_solid_only_on_the_background(aseprite, role, second):
    chunks = [ase.palette(RED, GREEN, (1, 2, 3, 4)), layer(role=role), cel(0, [[0, 1, 2, 3]])]
    path = aseprite((4, 1), chunks, bits=8, transparent=1)
    assert rows(path) == [[RED, second, (1, 2, 3, 4), CLEAR]]
    assert rows(path, colorkey=0)[0][0] == (255, 0, 0, 0)


@pytest.mark.parametrize(
    "palettes",
    [
        [ase.old_palette(RED[:3], first=1)],
        [ase.old_palette((63, 0, 0), first=1, six_bits=True)],
        [ase.old_palette(*[RED[:3]] * 256)],
        [ase.palette(*[RED] * 300), ase.old_palette(BLUE[:3], first=1)],
    ],
)
def test_palettes_of_every_age_and_one_that_changes(aseprite, palettes):
    first, second = [*palettes, layer(), cel(0, [[1]])], [ase.palette(GREEN, first=1), link(0, 0)]
    assert rows(aseprite((1, 1), first, second, [link(0, 0)], bits=8)) == [[RED], [GREEN], [GREEN]]


@pytest.fixture
def fighter(aseprite):
    """Each image layer paints one pixel, which is the one under its line in the results."""
    layers = [
        layer("body"),
        layer("sketch", role="reference"),
        layer("areas", role="group", visible=False),
        layer("hit", level=1),
        layer("old", level=1, visible=False),
        layer("gear", role="group"),
        layer("arm", level=1, role="group"),
        layer("hit", level=2, visible=False),
        layer("épée", level=1),
    ]
    cels = [cel(index, [[RED]], at=(x, 0)) for x, index in enumerate([0, 1, 3, 4, 7, 8])]
    return aseprite((6, 1), layers + cels)


@pytest.mark.parametrize(
    ("layers", "expected"),
    [
        (None, "#    #"),
        ("body", "#     "),
        ("areas", "  #   "),
        (["areas", "old"], "  ##  "),
        ("hit", "  # # "),
        (iter(["gear/arm/hit", "épée"]), "    ##"),
        ({"gear"}, "     #"),
    ],
)
def test_choosing_layers(fighter, layers, expected):
    sheet = pickle.loads(pickle.dumps(sheets.load(fighter, layers=layers)))
    assert sheet[0].to_text() == Mask.from_image(sheet.frame(0).to_image()).to_text() == expected


@pytest.mark.parametrize(
    ("options", "error", "cause"),
    [
        ({"layers": "bdy"}, ValueError, "hero.aseprite has no layer 'bdy'; the nearest are 'body'"),
        ({"layers": "sketch"}, ValueError, "reference layer"),
        ({"layers": []}, ValueError, "at least one"),
        ({"layers": 0}, TypeError, "layers must be"),
        ({"layers": [b"body"]}, TypeError, "layers must be"),
        ({"image": "a.png"}, ValueError, "only for an atlas"),
        ({"colorkey": 3}, ValueError, "no palette"),
        ({"threshold": 256}, ValueError, "threshold"),
    ],
)
def test_wrong_arguments(fighter, options, error, cause):
    with pytest.raises(error, match=cause):
        sheets.load(fighter, **options)


def test_layers_is_only_for_aseprite(picture):
    with pytest.raises(ValueError, match="layers is only for"):
        sheets.load(picture("#"), layers="body")


@pytest.mark.parametrize(("flags", "alpha"), [(0, 128), (1, 64), (3, 32)])
def test_the_header_says_which_opacities_count(aseprite, flags, alpha):
    layers = [layer(role="group", opacity=128), layer(level=1, opacity=128)]
    path = aseprite((1, 1), [*layers, cel(1, [[RED]], opacity=128)], flags=flags)
    assert rows(path) == [[(255, 0, 0, alpha)]]
    assert [sheets.load(path, threshold=at)[0].count for at in (alpha - 1, alpha)] == [1, 0]


def test_a_group_fades_as_one_picture(aseprite):
    layers = [layer(role="group", opacity=100), layer(level=1), layer(level=1)]
    path = aseprite((1, 1), [*layers, cel(1, [[RED]]), cel(2, [[BLUE]])], flags=3)
    assert rows(path) == [[(0, 0, 255, 100)]]


def test_translucent_layers_blend_as_pillows_do_but_for_rounding(aseprite):
    arts = np.random.default_rng(1).integers(0, 256, (2, 40, 40, 4), np.uint8)
    path = aseprite((40, 40), [layer(), layer(), *map(cel, (0, 1), arts)])
    ours = np.asarray(sheets.load(path).frame(0).to_image(), int)
    theirs = np.asarray(Image.alpha_composite(*map(Image.fromarray, arts)))
    assert np.array_equal(ours[..., 3], theirs[..., 3])
    assert np.abs(ours - theirs)[ours[..., 3] > 127].max() <= 2


@pytest.mark.parametrize(("z_indices", "top"), [((0, 0), BLUE), ((1, 0), RED), ((0, -1), RED)])
def test_a_z_index_reorders_cels(aseprite, z_indices, top):
    cels = [cel(1, [[BLUE]], z=z_indices[1]), cel(0, [[RED]], z=z_indices[0])]
    assert rows(aseprite((1, 1), [layer(), layer(), *cels])) == [[top]]


def test_a_multiply_layer_shades_what_is_under_it_and_shows_as_it_is_elsewhere(aseprite):
    gray = 128, 128, 128, 255
    path = aseprite((3, 1), [layer(), layer(blend=1), cel(0, [[RED]]), cel(1, [[gray] * 2])])
    assert rows(path) == [[(128, 0, 0, 255), gray, CLEAR]]


@pytest.mark.parametrize("mode", [12, 13, 14, 15, 19])
def test_a_mode_that_mixes_channels_has_a_mask_but_no_picture(aseprite, mode):
    glow = cel(1, [[(9, 9, 9, 100)] * 2])
    first = [layer("body"), layer("glow", blend=mode), cel(0, [[(9, 9, 9, 100)]]), glow]
    path = aseprite((3, 1), first, [cel(0, [[RED]])])
    sheet = sheets.load(path, threshold=160)
    assert (sheet[0].to_text(), Mask.from_image(path).to_text()) == ("#  ", "## ")
    cause = "frame 0: the layer 'glow' has the blend mode .*merge the layer down"
    with pytest.raises(FormatError, match=cause):
        sheet.frame(0).to_image()
    with pytest.raises(FormatError, match=cause):
        sheets.load(path, colorkey="red")
    assert sheet.frame(1).to_image() == sheets.load(path, layers="body").frame(1).to_image()


def test_a_linked_cel_has_its_own_place(aseprite):
    path = aseprite((2, 1), [layer(), cel(0, [[RED]])], [link(0, 0)], [link(0, 1, at=(1, 0))], [])
    assert rows(path) == [[RED, CLEAR], [RED, CLEAR], [CLEAR, RED], [CLEAR, CLEAR]]
    sheet = sheets.load(path)
    assert sheet[0] is sheet[1]


def test_the_corner_is_that_of_the_first_frame(aseprite):
    path = aseprite((2, 1), [layer(), cel(0, [[RED, BLUE]])], [cel(0, [[BLUE, RED]])])
    assert [mask.to_text() for mask in sheets.load(path, colorkey="corner")] == [" #", "# "]


@pytest.mark.parametrize("flips", list(itertools.product([False, True], repeat=3)))
def test_a_tile_is_transposed_and_then_flipped(aseprite, flips):
    tiles = np.random.default_rng(2).integers(1, 256, (3, 2, 2, 4), np.uint8)
    transpose, flip_x, flip_y = flips
    entry = 1 | transpose * ase.TRANSPOSE | flip_x * ase.FLIP_X | flip_y * ase.FLIP_Y
    tilemap = ase.tilemap(0, [[0, entry], [2, 99]], at=(1, 0))
    path = aseprite((5, 4), [ase.tileset(tiles, number=7), layer(tileset=7), tilemap])
    expected = np.zeros((4, 5, 4), np.uint8)
    posed = tiles[1].swapaxes(0, 1) if transpose else tiles[1]
    expected[:2, 3:] = posed[:: -1 if flip_y else 1, :: -1 if flip_x else 1]
    expected[2:, 1:3] = tiles[2]
    frame = sheets.load(path).frame(0)
    assert np.array_equal(frame.to_image(), expected)
    assert frame.mask == Mask.from_image(expected)


def test_indexed_tiles_of_an_early_file_in_which_tile_0_is_drawn(aseprite):
    chunks = [ase.palette(BLUE, RED), ase.tileset([[[1, 0]]], flags=2), layer(tileset=0)]
    path = aseprite((4, 1), [*chunks, ase.tilemap(0, [[0xFFFFFFFF, 0]])], bits=8)
    assert rows(path) == [[CLEAR, CLEAR, RED, CLEAR]]


def test_durations_tags_and_slices(aseprite):
    tags = ase.tags(("go", 0, 2, 3, 2), ("go", 1, 1, 0, 0), ("stale", 2, 3, 0, 0))
    fist = ase.slice_keys(
        "fist", {1: (-1, 1, 3, 1), 2: (0, 0, 0, 0)}, pivot=(1, 2), nine_patch=True
    )
    unknown = ase.chunk(0x7777, b"from a later version")
    sheet = sheets.load(
        aseprite((4, 2), [tags, unknown, fist], [], [], durations=[50, 0, 70], speed=20)
    )
    assert [frame.duration for frame in sheet.frames] == [0.05, 0.02, 0.07]
    assert list(sheet.animations) == ["go", "go#2"]
    assert [frame.name for frame in sheet.animations["go"].frames] == ["2", "1", "0", "1"]
    assert sheet.animations["go"].total_duration == pytest.approx(0.23)
    assert [list(frame.slices) for frame in sheet.frames] == [[], ["fist"], []]
    assert sheet.frame(1).slices["fist"].mask.to_text() == "    \n##  "
    assert sheet.frame(1).pivot == (0, 3)
    with pytest.raises(FormatError, match="'stale' runs from frame 2 to 3"):
        sheet.animations["stale"]


@pytest.mark.parametrize("start", [b"{", b"<", b"[", b"\xfd", b"BM"])
def test_its_length_may_look_like_the_start_of_another_format(aseprite, start):
    chunks = [layer(), cel(0, [[RED]])]
    spare = int.from_bytes(start, "little") - len(ase.file((2, 1), chunks)) - 6
    path = aseprite((2, 1), [*chunks, ase.chunk(0, bytes(spare % 2**16))])
    assert path.read_bytes().startswith(start)
    assert sheets.load(path)[0].to_text() == Mask.from_image(path).to_text() == "# "


def test_another_format_may_have_its_magic_number(tmp_path):
    path = tmp_path / "art.jpg"
    Image.new("RGB", (2, 1)).save(path)
    data = path.read_bytes()
    path.write_bytes(data[:2] + b"\xff\xfe\xe0\xa5" + bytes(0xE0A5 - 2) + data[2:])
    assert sheets.load(path)[0].count == Mask.from_image(path).count == 2


def test_its_first_frame_is_an_image_anywhere(aseprite, write):
    path = aseprite((4, 1), [layer(), cel(0, [[RED, BLUE]], at=(1, 0))], [])
    assert Mask.from_image(path.read_bytes(), colorkey="blue").to_text() == " #  "
    assert row(sheets.grid(path, (2, 1)).frame(1)) == [BLUE, CLEAR]
    level = """<map width="1" height="1" tilewidth="2" tileheight="1">
    <tileset firstgid="1" tilewidth="2" tileheight="1"><image source="hero.aseprite"/></tileset>
    <layer name="Ground"><data encoding="csv">1</data></layer></map>"""
    assert tiled.load(write(level, "level.tmx")).terrain().bounds == (1, 0, 1, 1)
