"""A small file can describe a huge map. Each call refuses that before it does the work."""

import gc
import weakref
from contextlib import nullcontext
from unittest import mock

import numpy as np
import pytest
from PIL import Image

from hitmask import LimitError
from hitmask._documents import Node
from hitmask.tiled import _assets, _contents, _painter, _selection, _terrain_builder
from hitmask.tiled._budget import MAX_DRAWN_PIXELS


def zigzag(count):
    return [{"x": n % 2, "y": n % 3} for n in range(count)]


def test_a_thin_ellipse_is_right_and_pays_for_whole_words(studio, monkeypatch):
    ellipses = [{"ellipse": True, "width": 2, "height": 65_000 - n} for n in range(5)]
    # Both columns' centres lie half a radius from the axis, so each has sqrt(3) / 2 of the rows.
    assert studio.load(studio.objects(ellipses[0])).objects[0].mask.count == 2 * 56_292
    monkeypatch.setattr(_assets, "MAX_MASK_PIXELS", 4 * 64 * 65_001)
    studio.load(studio.objects(*ellipses[:4]))
    with pytest.raises(LimitError, match="pixels of images, tiles and objects"):
        studio.load(studio.objects(*ellipses))


def test_huge_tile_objects_are_refused_before_any_is_drawn(studio, monkeypatch):
    huge = {"gid": 1, "width": 23_000, "height": 23_000, "rotation": 30}
    level = studio.load(studio.objects(*[huge] * 60))
    monkeypatch.setattr(_terrain_builder, "Terrain", object)
    with pytest.raises(LimitError, match=r"level, .*drawn into one terrain"):
        level.terrain("Things")
    with pytest.raises(LimitError, match=r"level, .*painted into one picture"):
        level.to_image("Things", rect=(0, -8000, 8000, 8000))


@pytest.mark.parametrize("thing", [{"gid": 3}, {"width": 64, "height": 1}])
def test_each_object_pays_for_a_square_of_terrain(studio, monkeypatch, thing):
    monkeypatch.setattr(_terrain_builder, "MAX_DRAWN_PIXELS", 3 * 8 * 64 * 64)
    assert studio.load(studio.objects(*[thing] * 3)).terrain("Things").count
    with pytest.raises(LimitError, match="drawn into one terrain"):
        studio.load(studio.objects(*[thing] * 4)).terrain("Things")


@pytest.mark.parametrize(
    ("thing", "count", "fits"),
    [
        ({"width": 2048, "height": 2048}, 5000, True),
        ({"width": 4000, "height": 32, "rotation": 45}, 3000, True),
        ({"polyline": [{"x": 0, "y": 0}, {"x": 4000, "y": 0}], "rotation": 45}, 3000, True),
        ({"gid": 2, "width": 1024, "height": 1024}, 5000, True),
        ({"gid": 2, "width": 4096, "height": 8192}, 300, False),
        ({"width": 1, "height": 65_000}, 3000, False),
    ],
)
def test_the_objects_of_a_large_map_fit(studio, monkeypatch, thing, count, fits):
    """A hundredth of the objects, in a hundredth of the budget."""
    monkeypatch.setattr(_terrain_builder, "MAX_DRAWN_PIXELS", MAX_DRAWN_PIXELS // 100)
    level = studio.load(studio.objects(*[thing] * (count // 100)))
    with nullcontext() if fits else pytest.raises(LimitError, match="drawn into one terrain"):
        assert level.terrain("Things").count


def test_a_tile_of_32_pixels_costs_only_its_area(studio, monkeypatch):
    monkeypatch.setattr(_terrain_builder, "MAX_DRAWN_PIXELS", 4 * 32 * 32)
    fields = {
        "tilesets": [studio.tileset(tilerendersize="grid")],
        "tilewidth": 32,
        "tileheight": 32,
    }
    assert studio.load(studio.tiles([1] * 4), **fields).terrain().count == 4 * 32 * 32
    with pytest.raises(LimitError, match="drawn into one terrain"):
        studio.load(studio.tiles([1] * 5), **fields).terrain()


@pytest.mark.parametrize("cell", [(2048, 2048), (1, 65_000)])
def test_cells_pay_for_their_tiles(studio, cell):
    tilesets = [studio.tileset(tilerendersize="grid")]
    layer = studio.tiles(*[[1] * 200] * 200)
    level = studio.load(layer, tilesets=tilesets, tilewidth=cell[0], tileheight=cell[1])
    with pytest.raises(LimitError, match="drawn into one terrain"):
        level.terrain()


def test_objects_pay_for_what_a_template_gives_them(studio, monkeypatch):
    studio.write("line", "template", {"object": {"polyline": zigzag(100)}})
    monkeypatch.setattr(_contents, "MAX_OBJECT_VALUES", 5 * (100 - 64))
    studio.load(studio.objects(*[{"template": "line"}] * 5))
    with pytest.raises(LimitError, match="vertices and properties"):
        studio.load(studio.objects(*[{"template": "line"}] * 6))


def test_ordinary_vertices_and_properties_are_free(studio, monkeypatch):
    monkeypatch.setattr(_contents, "MAX_OBJECT_VALUES", 0)
    monkeypatch.setattr(_assets, "MAX_MASK_PIXELS", 2**17)
    rich = {"id": 0, "properties": [{"name": str(n), "value": ""} for n in range(64)]}
    things = studio.objects({"gid": 1}, {"polyline": zigzag(1000)})
    tile, line = studio.load(things, tilesets=[studio.tileset(tiles=[rich])]).objects
    assert (len(tile.properties), len(line.points)) == (64, 1000)


def test_only_the_tiles_that_are_wanted_count(studio, monkeypatch):
    monkeypatch.setattr(_selection, "MAX_TILE_SPRITES", 3)
    rich = {
        "id": 1,
        "type": "rich",
        "properties": [{"name": str(n), "value": ""} for n in range(24)],
    }
    tilesets = [studio.tileset(tiles=[{"id": 0, "type": "coin"}, rich])]
    level = studio.load(studio.tiles([1, 1, 1, 2, 3]), tilesets=tilesets)
    assert len(level.tiles(where=lambda tile: tile.type == "coin")) == 3
    for where in (lambda tile: tile.type != "rich"), (lambda tile: tile.type == "rich"):
        with pytest.raises(LimitError, match=r"level, .*3 sprites"):
            level.tiles(where=where)


def test_a_picture_is_refused_before_it_takes_memory(studio, monkeypatch):
    sky = {"type": "imagelayer", "image": "sheet.png", "repeatx": True, "repeaty": True}
    level = studio.load(*[sky] * 5, width=8000, height=8000)
    assert level.to_image(rect=(20_000, 20_000, 8, 8)).getbbox()
    monkeypatch.setattr(_painter, "Image", mock.Mock(wraps=Image, new=None))
    with pytest.raises(LimitError, match=r"32000 by 32000 pixels.*with rect"):
        level.to_image()
    with pytest.raises(LimitError, match=r"65,536 a side and 2\*\*28 in all.*with rect"):
        level.to_image(rect=(0, 0, 70_000, 1))
    with pytest.raises(LimitError, match="painted into one picture; use rect"):
        level.to_image(rect=(0, 0, 16_000, 16_000))


def test_a_layer_beyond_the_world_is_refused(studio):
    level = studio.load(studio.tiles([1], x=1e300))
    for call in level.tiles, level.to_image, lambda: level.tiles_at((0, 0)):
        with pytest.raises(LimitError, match="level"):
            call()


def test_a_template_is_read_once_for_all_its_objects(studio, monkeypatch):
    many = [{"name": str(n), "type": "float", "value": n} for n in range(50)]
    studio.write("line", "template", {"object": {"polygon": zigzag(200), "properties": many}})
    read = []
    number = Node.number
    monkeypatch.setattr(Node, "number", lambda *args: read.append(args[1]) or number(*args))
    level = studio.load(studio.objects(*[{"template": "line", "x": n / 7} for n in range(20)]))
    assert [len(thing.points) for thing in level.objects] == [200] * 20
    assert (read.count("x"), read.count("value")) == (200 + 20, 50)


def test_no_layer_is_drawn_if_a_later_one_is_too_much(studio, monkeypatch):
    monkeypatch.setattr(_terrain_builder, "MAX_DRAWN_PIXELS", 32 * 4)
    monkeypatch.setattr(_terrain_builder, "fill_grid", None)
    with pytest.raises(LimitError, match="drawn into one terrain"):
        studio.load(studio.tiles([1]), studio.tiles([1])).terrain()


def test_the_cost_of_cells_does_not_wrap_in_32_bits(studio, monkeypatch):
    """The sum is a multiple of 2**32. NumPy counts in 32 bits where a pointer has 32."""
    tilesets = [studio.tileset(tilerendersize="grid")]
    layer = studio.tiles(*[[1] * 256] * 256)
    level = studio.load(layer, tilesets=tilesets, tilewidth=2048, tileheight=2048)
    tree = level._contents.layers[0]
    tree.census = [(gids, counts.astype(np.int32)) for gids, counts in tree.census]
    monkeypatch.setattr(_terrain_builder, "fill_grid", None)
    with pytest.raises(LimitError, match="drawn into one terrain"):
        level.terrain()


def test_a_dropped_level_frees_its_cells_without_the_collector(studio):
    level = studio.load(studio.tiles([1, 2]), studio.objects({"gid": 1}))
    level.terrain(shapes=True), level.tiles("Ground", "Things"), level.to_image()
    layer = weakref.ref(level._contents.layers[0])
    gc.disable()
    try:
        del level
        assert layer() is None
    finally:
        gc.enable()


def test_the_lowest_layer_costs_no_more_for_its_blend_mode(studio, monkeypatch):
    monkeypatch.setattr(_painter, "MAX_BRUSHED_PIXELS", 20_000)
    pictures = [
        studio.load(studio.tiles([1, 2] * 10, mode=mode)).to_image() for mode in ("", "multiply")
    ]
    assert pictures[0] == pictures[1]
