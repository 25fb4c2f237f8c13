import base64
import gzip
import zlib

import numpy as np
import pytest

from hitmask import Terrain, tiled

FLIP_X, FLIP_Y, TRANSPOSE, HEXAGONAL = 1 << 31, 1 << 30, 1 << 29, 1 << 28
CELLS = [[2, 0], [0, 2 | FLIP_X | FLIP_Y]]
PICTURE = (0, 0), ["###.....", "#.......", *["........"] * 4, ".......#", ".....###"]


def zstd(data):
    return pytest.importorskip("zstandard").compress(data)


def box(x, y, width, height, **fields):
    return {"x": x, "y": y, "width": width, "height": height} | fields


def test_tiles_are_solid_by_their_pixels(studio, drawn):
    terrain = studio.load(studio.tiles(*CELLS)).terrain()
    assert isinstance(terrain, Terrain)
    assert drawn(terrain) == PICTURE


@pytest.mark.parametrize(
    ("compression", "pack"),
    [("", bytes), ("zlib", zlib.compress), ("gzip", gzip.compress), ("zstd", zstd)],
)
def test_base64_in_every_compression(studio, drawn, compression, pack):
    data = "\n  " + base64.encodebytes(pack(np.array(CELLS, "<u4").tobytes())).decode()
    layer = studio.tiles(*CELLS, data=data, encoding="base64", compression=compression)
    assert drawn(studio.load(layer).terrain()) == PICTURE


def test_ids_written_as_floats_or_loose_csv(studio, drawn):
    loose = {"json": [2.0, 0, 0, 3221225474.0], "xml": "\n 2 , 0,\r\n\t0,3221225474,\n"}
    layer = studio.tiles(*CELLS, data=loose[studio.syntax])
    assert drawn(studio.load(layer).terrain()) == PICTURE


def test_an_element_for_each_tile_and_an_embedded_image(studio, drawn):
    image = base64.b64encode((studio.folder / "sheet.png").read_bytes()).decode()
    (studio.folder / "old.tmx").write_text(f"""
        <map width="2" height="2" tilewidth="4" tileheight="4">
         <tileset firstgid="1" tilewidth="4" tileheight="4">
          <image format="png"><data encoding="base64">{image}</data></image>
         </tileset>
         <layer>
          <data> <tile gid="2"/> <tile/> <tile gid="0"/> <tile gid="3221225474"/> </data>
         </layer>
        </map>""")
    assert drawn(tiled.load(str(studio.folder / "old.tmx")).terrain()) == PICTURE


@pytest.mark.parametrize("flags", [n << 28 for n in range(16)])
def test_an_oversize_tile_flips_and_stands_on_its_cell(studio, drawn, flags):
    rows = ["##", "#.", "#.", "#.", "##", "#."]
    image = studio.image("tall.png", rows)
    tileset = studio.tileset(image=image, tilewidth=2, tileheight=6, tileoffset={"x": 3, "y": -1})
    level = studio.load(studio.tiles([flags, 0], [0, 1 | flags]), tilesets=[tileset])

    art = np.array([list(row) for row in rows])
    art = art.T if flags & TRANSPOSE else art
    art = art[:: -1 if flags & FLIP_Y else 1, :: -1 if flags & FLIP_X else 1]
    assert drawn(level.terrain()) == ((4 + 3, 8 - len(art) - 1), ["".join(row) for row in art])


def test_the_margin_counts_once(studio, drawn):
    image = studio.image("spaced.png", ["......", ".##.#.", "......", "..#.##"])
    tileset = studio.tileset(image=image, tilewidth=2, tileheight=1, margin=1, spacing=1)
    level = studio.load(studio.tiles([1, 2, 3, 4]), tilesets=[tileset])
    assert drawn(level.terrain()) == ((0, 3), ["##..#....#..##"])


@pytest.mark.parametrize("color", ["ff00ff", "#FF00FF", "#ffff00ff"])
def test_the_transparent_colour_and_the_threshold_apply_together(studio, color):
    image = studio.image("keyed.png", ["#+k."] * 4)
    tilesets = [studio.tileset(image=image, transparentcolor=color)]
    assert studio.load(studio.tiles([1]), tilesets=tilesets).terrain().count == 8
    assert studio.load(studio.tiles([1]), tilesets=tilesets, threshold=100).terrain().count == 4


def test_a_collection_has_sparse_ids_and_parts_of_images(studio, drawn):
    tiles = [
        {"id": 3, "image": studio.image("bar.png", ["##"])},
        {"id": 70, "image": "sheet.png"} | box(4, 0, 3, 2),
    ]
    tilesets = [studio.tileset(firstgid=10, image="", tiles=tiles), studio.tileset()]
    level = studio.load(studio.tiles([13, 80, 3]), tilesets=tilesets)
    assert drawn(level.terrain()) == ((0, 0), ["........#", ".........", "....###..", "##..#...."])


@pytest.mark.parametrize(
    ("fillmode", "expected"),
    [("stretch", ((0, 0), ["##"] * 4)), ("preserve-aspect-fit", ((0, 1), ["##"] * 2))],
)
def test_tiles_drawn_at_the_size_of_the_grid(studio, drawn, fillmode, expected):
    tiles = [{"id": 0, "image": studio.image("half.png", ["#."])}]
    tileset = studio.tileset(image="", tiles=tiles, tilerendersize="grid", fillmode=fillmode)
    assert drawn(studio.load(studio.tiles([1]), tilesets=[tileset]).terrain()) == expected


def test_paths_are_relative_to_the_file_that_names_them(studio, drawn):
    studio.write("Sets/ground", "tileset", studio.tileset(image=r"..\SHEET.png"))
    tilesets = [{"firstgid": 1, "source": r"sets\Ground"}]
    assert drawn(studio.load(studio.tiles(*CELLS), tilesets=tilesets).terrain()) == PICTURE


def test_an_infinite_map_has_chunks_anywhere(studio):
    chunks = [box(-16, -32, 2, 1, data=[0, 3]), box(100_000, 0, 1, 2, data=[0, 3])]
    layers = [{"type": "tilelayer", "chunks": chunks}, {"type": "tilelayer", "chunks": []}]
    terrain = studio.load(*layers, infinite=True).terrain()
    assert terrain.count == 2
    assert terrain.contains((-60, -128))
    assert terrain.contains((400_000, 4))


def test_offsets_add_up_and_then_round(studio):
    inner = studio.group("Inner", studio.tiles([3], offsetx=0.3, offsety=-7.5), offsetx=0.3)
    level = studio.load(studio.group("Outer", inner, offsetx=10, offsety=1))
    assert level.terrain().bounds == (11, -6, 1, 1)


@pytest.mark.parametrize(
    ("names", "columns"),
    [
        ((), [0, 2]),
        (("Walls",), [0, 2, 4]),
        (("Secret",), [1]),
        (("Cave",), [2]),
        (("Cave/Walls", "Traps"), [2, 3]),
        (("Attic",), [4]),
        (("Things",), [5]),
        (("Backdrop",), [6]),
    ],
)
def test_which_layers_count(studio, names, columns):
    def dot(name, x, **fields):
        return studio.tiles([3], name=name, offsetx=x, **fields)

    things = box(5, 0, 1, 1), box(7, 0, 1, 1, visible=False), box(8, 0, 0, 0, point=True)
    backdrop = {"type": "imagelayer", "name": "Backdrop", "offsetx": 6}
    level = studio.load(
        dot("Walls", 0),
        dot("Secret", 1, visible=False),
        studio.group("Cave", dot("Walls", 2), dot("Traps", 3, visible=False)),
        studio.group("Attic", dot("Walls", 4), visible=False),
        studio.objects(*things),
        backdrop | {"image": studio.image("dot.png", ["#"])},
    )
    level.objects[0].x = 9
    terrain = level.terrain(*names)
    assert [x for x in range(10) if terrain.contains((x, 0))] == columns


def test_a_group_with_no_tile_layer_gives_its_object_layers(studio):
    def wall(x, **fields):
        return studio.objects(box(x, 0, 1, 1), **fields)

    level = studio.load(
        studio.group("Collision", wall(0), wall(1, visible=False), studio.group("Inner", wall(2))),
        studio.group("Mixed", wall(3), studio.group("Deep", studio.tiles([1], visible=False))),
    )
    assert level.terrain("Collision").region((0, 0, 4, 1)).to_text(blank=".") == "#.#."
    assert level.terrain("Mixed").count == level.terrain().count == 0


def test_each_call_gives_a_new_terrain(studio):
    level = studio.load(studio.tiles([1]))
    level.terrain().carve((0, 0, 4, 4))
    assert level.terrain().count == 16


@pytest.mark.parametrize(
    ("flags", "expected"),
    [
        (0, ((-1, 2), ["...#", "####"])),
        (FLIP_X, ((1, 2), ["#...", "####"])),
        (FLIP_Y, ((-1, 0), ["####", "...#"])),
        (TRANSPOSE, ((2, -1), [".#", ".#", ".#", "##"])),
    ],
)
def test_collision_shapes_flip_with_their_tile(studio, drawn, flags, expected):
    shapes = [box(-1, 3, 4, 1), box(2, 2, 1, 1), box(0, 0, 0, 0)]
    tileset = studio.tileset(tiles=[{"id": 1, "objectgroup": {"objects": shapes}}])
    level = studio.load(studio.tiles([2 | flags, 1]), tilesets=[tileset])
    assert drawn(level.terrain(shapes=True)) == expected
    assert level.terrain().count == 4 + 16


def test_a_tile_object_has_its_collision_shapes_too(studio):
    tileset = studio.tileset(tiles=[{"id": 0, "objectgroup": {"objects": [box(1, 2, 2, 1)]}}])
    level = studio.load(studio.objects(box(10, 20, 8, 12, gid=1)), tilesets=[tileset])
    assert level.terrain("Things", shapes=True).bounds == (12, 14, 4, 3)


def test_a_large_random_map_equals_a_plain_drawing(studio):
    rng = np.random.default_rng(6)
    art = rng.random((5, 7 * 9)) < 0.5
    image = studio.image("noise.png", np.where(art, "#", "."))
    cells = rng.integers(0, 10, (70, 300))
    tileset = studio.tileset(image=image, tilewidth=7, tileheight=5)
    level = studio.load(
        studio.tiles(*cells.tolist()), tilesets=[tileset], tilewidth=7, tileheight=5
    )
    tiles = np.array([np.zeros((5, 7), bool), *np.hsplit(art, 9)])
    expected = tiles[cells].transpose(0, 2, 1, 3).reshape(350, 2100)
    assert np.array_equal(level.terrain().region((0, 0, 2100, 350)).to_array(), expected)


def test_what_a_level_says_of_itself(studio):
    ground = studio.tiles([1], offsety=2, properties=[{"name": "sound", "value": "mud"}])
    cave = studio.group("Cave", ground | {"class": "solid"}, visible=False, offsetx=1)
    level = studio.load(cave, studio.objects(), width=9, tileheight=8, unknown={"field": 1})
    assert (level.size, level.tile_size) == ((9, 2), (4, 8))
    assert [(layer.path, layer.kind, layer.visible) for layer in level.layers] == [
        ("Cave", "group", False),
        ("Cave/Ground", "tiles", False),
        ("Things", "objects", True),
    ]
    layer = level.layers[1]
    assert (layer.name, layer.type, layer.offset) == ("Ground", "solid", (1, 2))
    assert layer.properties == {"sound": "mud"}
    assert repr(level) == "<Level 'level': 9x2 cells, 3 layers, 0 objects>"


def test_an_animated_tile_shows_its_first_frame(studio, drawn):
    tiles = [{"id": 0, "animation": [{"tileid": 2}, {"tileid": 0}]}]
    level = studio.load(studio.tiles([1]), tilesets=[studio.tileset(tiles=tiles)])
    assert drawn(level.terrain()) == ((0, 0), ["#"])


def test_a_frame_is_stretched_to_the_size_of_its_tile(studio, drawn):
    tiles = [
        {"id": 0, "image": studio.image("wide.png", ["...."] * 2), "animation": [{"tileid": 1}]},
        {"id": 1, "image": studio.image("small.png", [".#"])},
    ]
    level = studio.load(studio.tiles([1]), tilesets=[studio.tileset(image="", tiles=tiles)])
    assert drawn(level.terrain()) == ((2, 2), ["##", "##"])


def test_a_layer_of_several_bands(studio):
    dots = np.random.default_rng(0).random((300, 300)) < 0.5
    terrain = studio.load(studio.tiles(*(dots * 3).tolist())).terrain()
    assert terrain.count == dots.sum()
    assert np.array_equal(terrain.region((0, 0, 1200, 1200)).to_array()[::4, ::4], dots)
