import aseprite_writer
import numpy as np
import pytest
from bad_input import BAD_SHAPES
from PIL import Image

from hitmask import FormatError, LimitError, Mask
from hitmask.tiled import _art

FLIP_X, FLIP_Y, TRANSPOSE = 1 << 31, 1 << 30, 1 << 29
RED, GREEN, BLUE, CLEAR = (255, 0, 0, 255), (0, 255, 0, 255), (0, 0, 255, 255), (0, 0, 0, 0)
LETTERS = {RED: "r", GREEN: "g", BLUE: "b", CLEAR: "."}


def text(image):
    assert image.mode == "RGBA"
    return ["".join(LETTERS[tuple(pixel)] for pixel in row) for row in np.asarray(image).tolist()]


@pytest.fixture
def load(studio):
    """Loads a map whose cells are one pixel, and whose tiles are those rows of colours."""

    def load(*layers, tiles=([RED], [GREEN], [BLUE]), **fields):
        images = [studio.colors(f"{n}.png", [row]) for n, row in enumerate(tiles)]
        entries = [{"id": n, "image": image} for n, image in enumerate(images)]
        defaults = {"tilewidth": 1, "tileheight": 1, "width": 3, "height": 1}
        tilesets = [studio.tileset(image="", tiles=entries)]
        return studio.load(*layers, tilesets=tilesets, **defaults | fields)

    return load


def flipped(art, gid):
    art = art.swapaxes(0, 1) if gid & TRANSPOSE else art
    return art[:: -1 if gid & FLIP_Y else 1, :: -1 if gid & FLIP_X else 1]


@pytest.mark.parametrize("order", ["right-down", "right-up", "left-down", "left-up"])
def test_overlapping_tiles_in_chunks_equal_a_plain_drawing(studio, order):
    rng = np.random.default_rng(2)
    sheet = rng.integers(0, 256, (9, 18, 4), np.uint8)
    sheet[..., 3] = rng.choice([0, 255], (9, 18))
    gids = rng.integers(0, 4, (6, 8)) | rng.integers(0, 8, (6, 8)) << 29
    chunks = [
        {"x": x, "y": 0, "width": 4, "height": 6, "data": gids[:, x : x + 4].ravel().tolist()}
        for x in (4, 0)
    ]
    tileset = studio.tileset(image=studio.colors("noise.png", sheet), tilewidth=6, tileheight=9)
    layer = {"type": "tilelayer", "chunks": chunks, "offsetx": 12, "offsety": 9.6}
    tilesets = [tileset | {"tileoffset": {"x": -2, "y": 1}}]
    level = studio.load(layer, tilesets=tilesets, infinite=True, renderorder=order)

    expected = Image.new("RGBA", (60, 50))
    for row in range(6)[:: -1 if "up" in order else 1]:
        for column in range(8)[:: -1 if "left" in order else 1]:
            if number := gids[row, column] & 3:
                art = flipped(np.hsplit(sheet, 3)[number - 1], gids[row, column])
                corner = 10 + 4 * column, 15 + 4 * row - len(art)
                expected.alpha_composite(Image.fromarray(art), corner)
    for x, y, width, height in [(0, 0, 60, 50), *rng.integers(1, 40, (40, 4)).tolist()]:
        part = expected.crop((x, y, x + width, y + height))
        assert level.to_image(rect=(x, y, width, height)).tobytes() == part.tobytes()


@pytest.mark.parametrize(
    ("names", "expected"),
    [
        ((), "gr."),
        (("Top", "Ground"), "gr."),
        (("Ground",), "rr."),
        (("Secret",), "..b"),
        (("Things",), ".b."),
        (("Props",), ".b."),
    ],
)
def test_which_layers_show(studio, load, names, expected):
    things = {"gid": 3, "x": 1, "y": 1}, {"gid": 1, "y": 1, "visible": False}, {"width": 3}
    level = load(
        studio.tiles([1, 1, 0]),
        studio.tiles([2, 0, 0], name="Top"),
        studio.tiles([0, 0, 3], name="Secret", visible=False),
        studio.group("Props", studio.objects(*things)),
    )
    level.objects[0].x = 2
    assert text(level.to_image(*names)) == [expected]


@pytest.mark.parametrize(("order", "expected"), [("topdown", "r"), ("index", "g")])
def test_the_order_of_objects(studio, load, order, expected):
    things = {"gid": 1, "y": 2, "height": 2}, {"gid": 2, "y": 1}
    level = load(studio.objects(*things, draworder=order), width=1)
    assert text(level.to_image("Things")) == [expected]


@pytest.mark.parametrize(
    ("fields", "expected"),
    [
        ({}, ["......", "..rg.."]),
        ({"repeatx": True}, ["......", "rgrgrg"]),
        ({"repeaty": True}, ["..rg..", "..rg.."]),
        ({"repeatx": True, "repeaty": True, "offsetx": 10**9}, ["grgrgr", "grgrgr"]),
        ({"offsetx": -(2**30)}, ["......", "......"]),
    ],
)
def test_an_image_layer_and_its_repeats(studio, load, fields, expected):
    image = studio.colors("sky.png", [[RED, GREEN]])
    layer = {"type": "imagelayer", "image": image, "offsetx": 1, "offsety": 1} | fields
    assert text(load(layer).to_image(rect=(-1, 0, 6, 2))) == expected


@pytest.mark.parametrize(
    ("color", "own", "outer", "expected"),
    [
        ((200, 100, 50, 255), {"opacity": 0.5}, {"opacity": 0.4}, (200, 100, 50, 51)),
        ((200, 100, 50, 255), {"tintcolor": "#80ff00"}, {}, (100, 100, 0, 255)),
        (
            (200, 100, 50, 255),
            {"tintcolor": "#80ffff"},
            {"tintcolor": "#3380ffff"},
            (50, 100, 50, 51),
        ),
        # The editor lightens what is translucent when it tints.
        ((0, 0, 0, 51), {"tintcolor": "#ff0000"}, {}, (204, 0, 0, 51)),
        ((0, 0, 0, 51), {"tintcolor": "#ffffff", "opacity": 7}, {}, (0, 0, 0, 51)),
    ],
)
def test_opacity_and_tint_multiply_through_groups(studio, load, color, own, outer, expected):
    layers = [
        studio.tiles([1], **own),
        studio.objects({"gid": 1, "x": 1, "y": 1}, **own),
        {"type": "imagelayer", "name": "Sky", "image": "0.png", "offsetx": 2} | own,
    ]
    level = load(studio.group("All", *layers, **outer), tiles=[[color]])
    assert np.asarray(level.to_image("Ground", "Things", "Sky")).tolist() == [[list(expected)] * 3]
    assert level.objects[0].to_image().getpixel((0, 0)) == color


def test_layers_and_objects_blend(studio, load):
    level = load(studio.tiles([1]), studio.objects({"gid": 3, "y": 1, "opacity": 0.2}))
    assert level.to_image("Ground", "Things").getpixel((0, 0)) == (204, 0, 51, 255)


@pytest.mark.parametrize(
    ("mode", "color"),
    [
        ("normal", (100, 200, 51)),
        ("add", (255, 255, 153)),
        ("multiply", (78, 78, 20)),
        ("screen", (222, 222, 133)),
        ("overlay", (188, 157, 41)),
        ("darken", (100, 100, 51)),
        ("lighten", (200, 200, 102)),
        ("color-dodge", (255, 255, 128)),
        ("color-burn", (115, 57, 0)),
        ("hard-light", (157, 188, 41)),
        ("soft-light", (191, 134, 65)),
        ("difference", (100, 100, 51)),
        ("exclusion", (144, 144, 113)),
    ],
)
def test_a_blend_mode_acts_where_something_lies_under_it(studio, load, mode, color):
    under, over = (200, 100, 102, 255), (100, 200, 51, 255)
    layers = studio.tiles([1]), studio.tiles([2, 2], name="Light", mode=mode)
    level = load(*layers, tiles=([under], [over]))
    assert np.asarray(level.to_image()).tolist() == [[[*color, 255], [*over], [0] * 4]]
    assert level.to_image("Light").getpixel((0, 0)) == over
    assert level.terrain().count == 2


def test_each_object_adds_its_own_light(studio, load):
    lamps = studio.objects({"gid": 2, "y": 1}, {"gid": 2, "y": 1, "opacity": 0.5})
    tiles = [(10, 0, 200, 255)], [(40, 0, 200, 255)]
    level = load(studio.tiles([1]), lamps | {"mode": "add", "opacity": 0.4}, tiles=tiles)
    # Opacity fades the sum, which stops at 255: blue is 200 + 0.4 * 55, and then + 0.2 * 33.
    assert level.to_image("Ground", "Things").getpixel((0, 0)) == (34, 0, 229, 255)


@pytest.mark.parametrize("width", [300, 2], ids=["in bands", "as one stamp"])
def test_an_image_layer_in_a_mode_may_hang_over_the_edge(studio, load, width):
    image = studio.colors("shade.png", [[(51, 0, 0, 255)] * width] * 300)
    place = {"offsetx": 2 - width - 1, "offsety": -150}
    shade = {"type": "imagelayer", "name": "Shade", "image": image, "mode": "multiply", **place}
    picture = load(studio.tiles([1, 1]), shade).to_image()
    assert np.asarray(picture)[0, :, 0].tolist() == [51, 255, 0]


def test_a_group_does_not_pass_on_its_mode(studio, load):
    inside = [studio.tiles([2], name="A"), studio.tiles([0, 3], name="B", mode="lighten")]
    group = {"type": "group", "name": "G", "mode": "multiply", "layers": inside}
    picture = load(studio.tiles([1, 1]), group).to_image()
    assert [picture.getpixel((x, 0)) for x in (0, 1)] == [GREEN, (255, 0, 255, 255)]


def test_a_mode_is_charged_for(studio, load, monkeypatch):
    monkeypatch.setattr("hitmask.tiled._painter.MAX_BRUSHED_PIXELS", 2000)
    assert text(load(studio.tiles([1, 1, 1])).to_image()) == ["rrr"]
    with pytest.raises(LimitError, match="use rect"):
        load(studio.tiles([0, 0, 0]), studio.tiles([1, 1, 1], mode="screen")).to_image()


def test_another_blend_mode_names_the_layer_and_the_cure(studio, load):
    level = load(studio.tiles([1]), studio.tiles([2], name="Light", mode="hue"))
    with pytest.raises(FormatError, match=r"'Light' has the blend mode 'hue'.*alone"):
        level.to_image()
    assert text(level.to_image("Light")) == ["g.."]


def test_the_colour_key_is_clear_and_the_threshold_hides_nothing(studio):
    tileset = studio.tileset(image=studio.image("a.png", ["#+k."] * 4), transparentcolor="#ff00ff")
    layers = studio.tiles([1]), studio.objects({"gid": 1})
    level = studio.load(*layers, tilesets=[tileset], threshold=200)
    for image in level.to_image(), level.objects[0].to_image():
        assert np.asarray(image)[0, :4, 3].tolist() == [255, 100, 0, 0]


def test_the_whole_of_an_infinite_map_is_the_same_for_each_layer(studio, load):
    chunks = [{"x": -16, "y": -1, "width": 16, "height": 1, "data": [0] * 14 + [2, 0]}]
    level = load(studio.tiles([1]), {"type": "tilelayer", "chunks": chunks}, infinite=True)
    assert text(level.to_image()) == ["g....", "..r.."]
    assert text(level.to_image("Ground")) == [".....", "..r.."]


@pytest.mark.parametrize("flags", [n << 29 for n in range(8)])
def test_a_picture_has_the_pixels_that_collide(studio, flags):
    tiles = [
        {"id": 0, "image": studio.image("a.png", ["#" * 7] * 5), "animation": [{"tileid": 1}]},
        {"id": 1, "image": "sheet.png", "x": 3, "width": 4, "height": 3},
    ]
    tileset = studio.tileset(image="", tiles=tiles, tilerendersize="grid", objectalignment="top")
    thing = {"gid": 2 | flags, "x": 20.4, "y": 9.6, "width": 9, "height": 14, "rotation": 33}
    layers = studio.tiles([1 | flags, 2 | flags]), studio.objects(thing)
    level = studio.load(*layers, tilesets=[tileset], tilewidth=9, tileheight=6)
    names, rect = ("Ground", "Things"), (-20, -20, 70, 70)
    assert Mask.from_image(level.to_image(*names, rect=rect)) == level.terrain(*names).region(rect)
    for tile in [*level.tiles(), *level.objects]:
        assert Mask.from_image(tile.to_image()) == tile.mask


@pytest.mark.parametrize("angle", [0, 90, 17.3])
def test_a_large_object_is_painted_where_it_collides(studio, angle):
    thing = {"gid": 2 | FLIP_X, "x": 40, "y": 300, "width": 701, "height": 403, "rotation": angle}
    level = studio.load(studio.objects(thing))
    rect = 200, -50, 500, 990
    picture = level.to_image("Things", rect=rect)
    assert picture.getbbox()
    assert Mask.from_image(picture) == level.terrain("Things").region(rect)


def test_an_objects_picture_is_unposed_and_its_own(studio, load):
    things = {"gid": 1 | FLIP_X, "width": 8, "rotation": 45}, {"width": 3, "height": 3}
    tile, rectangle = load(studio.objects(*things), tiles=[[RED, GREEN]]).objects
    tile.to_image().putpixel((0, 0), BLUE)
    assert text(tile.to_image()) == ["rg"]
    assert rectangle.to_image() is None


def test_a_tileset_may_be_an_aseprite_file(studio):
    chunks = [aseprite_writer.layer(), aseprite_writer.cel(0, [[RED, GREEN, CLEAR, BLUE]])]
    (studio.folder / "art.aseprite").write_bytes(aseprite_writer.file((4, 1), chunks))
    tilesets = [studio.tileset(image="art.aseprite", tilewidth=2, tileheight=1)]
    level = studio.load(
        studio.tiles([2, 1]), tilesets=tilesets, tilewidth=2, tileheight=1, height=1
    )
    assert text(level.to_image()) == [".brg"]
    assert level.terrain().bounds == (1, 0, 3, 1)


def test_no_colours_are_read_until_a_picture_is_asked_for(studio, monkeypatch):
    monkeypatch.setattr(_art, "load_rgba", None)
    level = studio.load(studio.tiles([1]), studio.objects({"gid": 1}))
    assert level.terrain().count == level.tiles()[0].mask.count == 16


def test_an_image_that_has_gone_or_changed(studio):
    level = studio.load(studio.tiles([1]))
    original = (studio.folder / "sheet.png").read_bytes()
    for rows in ["#"], ["#" * 12] * 4:
        studio.image("sheet.png", rows)
        with pytest.raises(FormatError, match=r"sheet.png has changed.*load the map again"):
            level.to_image()
    (studio.folder / "sheet.png").unlink()
    with pytest.raises(FileNotFoundError, match=r"sheet.png: a level keeps only its mask"):
        level.tiles()[0].to_image()
    (studio.folder / "sheet.png").write_bytes(original)
    picture = level.to_image()
    (studio.folder / "sheet.png").unlink()
    assert level.to_image() == picture


def test_bad_arguments_and_fields(studio):
    level = studio.load(studio.tiles([1]), studio.tiles([1], name="Odd", tintcolor="pink"))
    for value, error in BAD_SHAPES:
        if value is not None:
            with pytest.raises(error, match="rect"):
                level.to_image(rect=value)
    with pytest.raises(ValueError, match="no layer 'Sky'"):
        level.to_image("Sky")
    with pytest.raises(FormatError, match=r"level.*the tint must be a colour"):
        level.to_image()
    assert level.to_image("Ground", rect=(5, 5, 0, 3)).size == (0, 3)
    with pytest.raises(LimitError, match="65,536 a side"):
        level.to_image(rect=(0, 0, 70_000, 1))
