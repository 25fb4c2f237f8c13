import base64
import gzip
import re
import sys
import zlib

import pytest

from hitmask import FormatError, LimitError, tiled

FOUR_TILES = bytes([1, 0, 0, 0]) * 4


def packed(data, compression=""):
    text = base64.b64encode(data).decode()
    return {"data": text, "encoding": "base64", "compression": compression}


@pytest.mark.parametrize("orientation", ["isometric", "staggered", "hexagonal", "oblique"])
def test_other_orientations_are_refused_by_name(studio, orientation):
    with pytest.raises(FormatError, match=f"'{orientation}', and only orthogonal"):
        studio.load(orientation=orientation)


@pytest.mark.parametrize(
    ("fields", "message"),
    [
        ({"data": []}, "holds 0 tiles, but 2 by 2 cells need 4"),
        ({"data": [1, 1, 1]}, "holds 3 tiles"),
        ({"data": [1] * 5}, "holds 5 tiles"),
        ({"data": [1, 1, -1, 1]}, "entry 2 of the data must be a tile id"),
        ({"data": [1, 2**32, 1, 1]}, "entry 1 .* not 4294967296"),
        ({"data": [1, 1, 1, 10**30]}, "entry 3 "),
        ({"data": [1.5, 1, 1, 1]}, "entry 0 "),
        ({"data": [1, "", 1, 1]}, "entry 1 "),
        ({"data": [1, 1, "1 1"]}, "entry 2 "),
        ({"encoding": "hex"}, "one of csv, base64, not 'hex'"),
        ({"encoding": "base64", "data": "AQAAA!=="}, "base64 data is cut off or malformed"),
        ({"encoding": "base64", "data": "é"}, "base64 data"),
        (packed(FOUR_TILES[:-1]), "cut off"),
        (packed(FOUR_TILES, "lzma"), "'compression' must be .* not 'lzma'"),
        (packed(FOUR_TILES, "zlib"), "zlib data is malformed"),
        (packed(zlib.compress(FOUR_TILES)[:-2], "zlib"), "zlib data is cut off"),
        (packed(gzip.compress(FOUR_TILES)[:-5], "gzip"), "gzip data is cut off"),
        (packed(zlib.compress(bytes(10**6)), "zlib"), "unpacks past its declared size of 4 tiles"),
        ({"width": -2}, "'width' must be at least 0"),
    ],
)
def test_bad_data_says_where(studio, fields, message):
    with pytest.raises(FormatError, match=rf"level, (line 1, <\w+>|layers\[0\]): .*{message}"):
        studio.load(studio.tiles([1, 1], [1, 1], **fields))


def test_bad_zstd(studio, monkeypatch):
    compress = pytest.importorskip("zstandard").compress
    for data, message in [
        (compress(bytes(10**6)), "unpacks past"),
        (compress(FOUR_TILES)[:-3], "cut off|holds"),
        (FOUR_TILES, "zstd data is malformed"),
    ]:
        with pytest.raises(FormatError, match=message):
            studio.load(studio.tiles([1, 1], [1, 1], **packed(data, "zstd")))
    monkeypatch.setitem(sys.modules, "zstandard", None)
    with pytest.raises(ImportError, match=r"pip install.*zstd"):
        studio.load(studio.tiles([1, 1], [1, 1], **packed(compress(FOUR_TILES), "zstd")))


@pytest.mark.parametrize(
    ("fields", "message"),
    [
        ({"firstgid": 5}, "tile id 1 has no tileset$"),
        ({"tilewidth": 0}, "'tilewidth' must be at least 1"),
        ({"tilewidth": 13}, "tile 0 of 'sheet' .*13x4 at .0, 0., lies outside its image of 12x4"),
        ({"image": ""}, "'sheet' .* has no tile 0"),
        ({"image": "level"}, "level.*level"),
        ({"transparentcolor": "pink"}, "must be a colour"),
        ({"objectalignment": "middle"}, "must be one of .*center"),
        ({"tiles": [{"id": 0, "image": "sheet.png", "x": 9, "width": 4}]}, "outside its image"),
        ({"source": "level"}, "this is a map, not a Tiled tileset"),
    ],
)
def test_bad_tilesets(studio, fields, message):
    level = studio.load(studio.tiles([1]), tilesets=[studio.tileset(**fields)])
    with pytest.raises(FormatError, match=message):
        level.terrain()


@pytest.mark.parametrize(
    ("fields", "error", "message"),
    [
        ({"gid": 2**32 + 1}, FormatError, "below 2..32"),
        ({"gid": 1, "width": -4}, FormatError, "positive size"),
        ({"x": float("nan")}, FormatError, "'x' must be a finite number"),
        ({"polygon": [{"x": 0, "y": "up"}]}, FormatError, "'y' must be a number"),
        ({"properties": [{"name": "n", "type": "int", "value": "x"}]}, FormatError, "a number"),
        ({"x": 2**31}, LimitError, ""),
        ({"gid": 1, "width": 1e300}, LimitError, ""),
        ({"width": 70_000, "height": 1}, LimitError, "be 70000 by 1 pixels;"),
        ({"width": 60_000, "height": 60_000, "ellipse": True}, LimitError, "2..30 in all"),
        ({"polyline": [{"x": 1e308, "y": 0}, {"x": -1e308, "y": 0}]}, LimitError, "within 2..30"),
        ({"polyline": [{"x": n % 2 * 60_000, "y": 0} for n in range(2000)]}, LimitError, "pixels"),
    ],
)
def test_bad_objects_say_where(studio, fields, error, message):
    with pytest.raises(error, match=rf"level, (line 1|layers\[0\]\.objects\[1\]).*{message}"):
        studio.load(studio.objects({}, fields))


def test_a_missing_file_names_the_path_tried_and_who_asked(studio):
    def both(asker, tried):
        return re.escape(str(studio.folder / asker)) + ".*" + re.escape(str(studio.folder / tried))

    tilesets = [{"firstgid": 1, "source": "kit/set"}]
    with pytest.raises(FormatError, match=both("level", "kit/set")):
        studio.load(studio.tiles([1]), tilesets=tilesets).terrain()
    with pytest.raises(FormatError, match=both("level", "kit/coin")):
        studio.load(studio.objects({"template": "kit/coin"}))
    studio.write("kit/set", "tileset", studio.tileset())
    with pytest.raises(FormatError, match=both("kit/set", "kit/sheet.png")):
        studio.load(studio.tiles([1]), tilesets=tilesets).terrain()


def test_loops_of_references(studio):
    studio.write("kit/a", "tileset", {"source": "b"})
    studio.write("kit/b", "tileset", {"source": "../kit/A"})
    with pytest.raises(FormatError, match="a loop of tileset references: a -> b -> a"):
        studio.load(studio.tiles([1]), tilesets=[{"firstgid": 1, "source": "kit/a"}]).terrain()
    studio.write("self", "template", {"object": {"template": "self"}})
    with pytest.raises(FormatError, match="a loop of template references: self -> self"):
        studio.load(studio.objects({"template": "self"}))


def test_a_long_chain_of_references_is_refused(studio):
    for n in range(101):
        studio.write(str(n), "tileset", {"source": str(n + 1)})
    with pytest.raises(FormatError, match="nested more than 100 deep"):
        studio.load(studio.tiles([1]), tilesets=[{"firstgid": 1, "source": "0"}]).terrain()


def test_groups_nest_only_so_deep(studio):
    layers = [studio.tiles([1])]
    for _ in range(100):
        layers.append(studio.group("Deeper", layers[-1]))
    assert studio.load(layers[45]).terrain().count == 16
    with pytest.raises(FormatError, match="nested more than 100 deep"):
        studio.load(layers[100])


def test_a_cut_off_map_never_loads(studio):
    studio.load(studio.tiles([1, 2]), studio.objects({"gid": 1}))
    path = studio.folder / "level"
    whole = path.read_bytes()
    for length in range(0, len(whole), 7):
        path.write_bytes(whole[:length])
        with pytest.raises(FormatError, match="level"):
            tiled.load(path)


def test_a_tileset_is_no_map(studio):
    with pytest.raises(FormatError, match="this is a tileset, not a Tiled map"):
        tiled.load(studio.write("set", "tileset", studio.tileset()))


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ('{"maps": [{"fileName": "a.tmx"}]}', "a Tiled world, not a .*; load each of its maps"),
        ('{"folders": ["."], "commands": []}', "a Tiled project"),
        ('<svg xmlns="http://www.w3.org/2000/svg"/>', "SVG"),
        ('{"__header__": {"fileType": "LDtk Project JSON", "app": "LDtk"}}', "LDtk"),
    ],
)
def test_other_files_are_refused_by_name(studio, text, message):
    (studio.folder / "other").write_text(text)
    with pytest.raises(FormatError, match=message):
        tiled.load(studio.folder / "other")
    with pytest.raises(FormatError, match=message):
        studio.load(studio.tiles([1]), tilesets=[{"firstgid": 1, "source": "other"}]).terrain()


def test_huge_maps_are_refused_before_the_work(studio):
    with pytest.raises(LimitError, match="100,000,000 cells"):
        studio.load(studio.tiles([1], width=10_001, height=10_000))
    with pytest.raises(LimitError, match="offset"):
        studio.load(studio.tiles([1], offsetx=1e300))
    with pytest.raises(LimitError, match="level"):
        studio.load(studio.tiles([1], x=2**29)).terrain()


def test_bad_arguments(studio):
    level = studio.load(studio.tiles([1]), studio.objects())
    with pytest.raises(ValueError, match="no layer 'ground'; its layers are 'Ground', 'Things'"):
        level.terrain("ground")
    with pytest.raises(TypeError, match="must be a str"):
        level.terrain(["Ground"])
    with pytest.raises(TypeError, match="shapes"):
        level.terrain(shapes="Ground")
    assert level.terrain(shapes=0).count == level.terrain().count
    with pytest.raises(ValueError, match="threshold"):
        studio.load(threshold=300)
    with pytest.raises(TypeError, match="path"):
        tiled.load(None)
    with pytest.raises(FileNotFoundError):
        tiled.load(studio.folder / "absent.tmx")


def test_an_animation_that_starts_on_no_tile(studio):
    tileset = studio.tileset(tiles=[{"id": 0, "animation": [{"tileid": 7}]}])
    with pytest.raises(FormatError, match=r"tile 7 of 'sheet' .* lies outside"):
        studio.load(studio.tiles([1]), tilesets=[tileset]).terrain()


@pytest.mark.parametrize(
    ("tileset", "thing"),
    [({"tileoffset": {"x": 1e308}}, {"width": 64}), ({}, {"width": 1e308, "height": 0.01})],
)
def test_numbers_that_would_overflow(studio, tileset, thing):
    with pytest.raises(LimitError, match=r"level.*within 2..30"):
        studio.load(studio.objects({"gid": 1} | thing), tilesets=[studio.tileset(**tileset)]).tiles(
            "Things"
        )
