"""`Level.tiles`, `Level.tiles_at` and `where`."""

import numpy as np
import pytest
from bad_input import BAD_POINTS, refused

from hitmask import Mask, Sprite, Terrain, tiled

ICE = {"id": 0, "type": "ice", "properties": [{"name": "grip", "type": "float", "value": 0.1}]}
FLIP_X = 1 << 31


def is_ice(tile):
    return tile.type == "ice"


def test_a_placed_tile_is_a_map_object(studio):
    layer = studio.tiles([0, 1], [2, 1], offsetx=10)
    level = studio.load(studio.group("Cave", layer), tilesets=[studio.tileset(tiles=[ICE])])
    ice, plain, more_ice = level.tiles()
    assert repr(ice) == "<MapObject 0 'ice': tile at (14, 4)>"
    assert isinstance(ice, tiled.MapObject)
    assert (ice.bounds, ice.properties) == ((14, 0, 4, 4), {"grip": 0.1})
    assert (ice.name, ice.layer_name, ice.visible, ice.points) == ("", "Ground", True, ())
    assert (plain.type, plain.properties) == ("", {})
    assert ice.mask is more_ice.mask
    ice.x, ice.properties["grip"] = 99, 1
    assert more_ice.properties == level.tiles()[0].properties == {"grip": 0.1}
    assert level.tiles_at((14, 0))[0].x == 14


def test_layers_are_named_as_for_terrain(studio):
    things = {"id": 5, "gid": 1}, {"gid": 1, "visible": False}, {"width": 4, "height": 4}
    sky = {"type": "imagelayer", "name": "Sky", "image": "sheet.png"}
    secret = studio.tiles([1], name="Secret", visible=False)
    level = studio.load(studio.tiles([1]), secret, studio.objects(*things), sky)
    assert [tile.layer_name for tile in level.tiles()] == ["Ground"]
    found = level.tiles("Sky", "Things", "Secret", "Secret")
    assert [(tile.id, tile.visible) for tile in found] == [(0, False), (5, True)]
    assert found[1] is not level.objects[0]


@pytest.mark.parametrize("shapes", [False, True])
@pytest.mark.parametrize("size", ["tile", "grid"])
def test_tiles_make_up_the_terrain_and_tiles_at_finds_them(studio, shapes, size):
    rng = np.random.default_rng(4)
    image = studio.image("noise.png", np.where(rng.random((9, 18)) < 0.6, "#", "."))
    boxes = [{"x": -2, "y": 5, "width": 5, "height": 6}, {"x": 2, "y": 3, "width": 3, "height": 2}]
    tiles = [{"id": n, "objectgroup": {"objects": [box]}} for n, box in enumerate(boxes)]
    tileset = studio.tileset(image=image, tilewidth=6, tileheight=9, tiles=tiles)
    tileset |= {"tilerendersize": size, "tileoffset": {"x": -3, "y": 2}}

    def gids(*shape):
        return (rng.integers(0, 4, shape) | rng.integers(0, 8, shape) << 29).tolist()

    chunks = [{"x": x, "y": -2, "width": 3, "height": 4, "data": gids(12)} for x in (0, -3)]
    things = [
        {"gid": gid, "x": 3.3 * n, "y": 9 - n, "rotation": 50 * n} for n, gid in enumerate(gids(6))
    ]
    layers = [
        studio.tiles(*gids(3, 4), offsety=-2.5),
        studio.objects(
            *(thing | {"width": 9, "height": 7} for thing in things if thing["gid"] & 3)
        ),
        {"type": "tilelayer", "name": "Far", "chunks": chunks},
    ]
    level = studio.load(*layers, tilesets=[tileset], tilewidth=5, infinite=True)
    names = "Far", "Ground", "Things"
    placed, union = level.tiles(*names, shapes=shapes), Terrain()
    for tile in placed:
        union.fill(tile)
        assert tile.to_image().size == tile.mask.size
    rect = -40, -40, 90, 90
    assert union.region(rect) == level.terrain(*names, shapes=shapes).region(rect)
    for point in rng.uniform((-22, -18), (25, 16), (300, 2)):
        expected = [tile for tile in reversed(placed) if tile.contains(point)]
        found = level.tiles_at(point, *names, shapes=shapes)
        assert [(t.position, t.mask) for t in found] == [(t.position, t.mask) for t in expected]


def test_with_shapes_a_tile_keeps_its_whole_picture(studio):
    shapes = {"objects": [{"x": -1, "y": 3, "width": 2, "height": 1}]}
    tilesets = [studio.tileset(tiles=[{"id": 1, "objectgroup": shapes}])]
    shaped, bare = studio.load(studio.tiles([2, 1]), tilesets=tilesets).tiles(shapes=True)
    assert shaped.bounds == (-1, 3, 2, 1)
    assert Mask.from_image(shaped.to_image()).to_text(blank=".").split()[:2] == [".###.", ".#..."]
    assert (bare.bounds, bare.to_image().size) == (None, (4, 4))


def test_what_a_hit_has_hit(studio):
    level = studio.load(studio.tiles([0, 0], [2, 1]), tilesets=[studio.tileset(tiles=[ICE])])
    hit = Sprite(Mask.rect(1, 1), (5, -9)).sweep(level.terrain(), (0, 50))
    assert [tile.type for tile in level.tiles_at(hit.point)] == ["ice"]


def test_where_is_asked_once_for_each_kind_of_tile(studio):
    layers = studio.tiles([1, 2, 1 | FLIP_X]), studio.objects({"gid": 1}, {"gid": 2, "y": -8})
    level = studio.load(*layers, tilesets=[studio.tileset(tiles=[ICE])])
    asked = []

    def where(tile):
        asked.append((tile.type, dict(tile.properties)))
        return tile.properties.pop("grip", None)

    assert level.terrain("Ground", "Things", where=where).count == 3 * 16
    assert [tile.properties for tile in level.tiles("Ground", "Things", where=where)] == [
        {"grip": 0.1}
    ] * 3
    assert asked == [("ice", {"grip": 0.1}), ("", {})] * 2


def test_where_judges_other_things_by_their_own_labels(studio):
    things = [
        {"gid": 1, "type": "water"},
        {"gid": 3, "type": "ice", "x": 10},
        {"type": "ice", "x": 20, "width": 2, "height": 1},
        {"x": 30, "width": 8, "height": 4},
    ]
    sky = {"type": "imagelayer", "name": "Sky", "image": "sheet.png", "offsety": 50}
    level = studio.load(studio.objects(*things), sky, tilesets=[studio.tileset(tiles=[ICE])])
    assert level.terrain("Things", "Sky", where=is_ice).count == 1 + 2
    assert level.terrain("Things", "Sky", where=lambda tile: not is_ice(tile)).count == 16 + 32 + 21
    assert [tile.x for tile in level.tiles("Things", where=is_ice)] == [10]
    assert level.tiles("Things", where=lambda tile: False) == []


def test_bad_arguments(studio):
    level = studio.load(studio.tiles([1]))
    for call in level.terrain, level.tiles:
        with refused(TypeError, "where must be a function"):
            call(where="ice")
        with pytest.raises(KeyError, match="grip"):
            call(where=lambda tile: tile.properties["grip"])
    for point, error in BAD_POINTS:
        with refused(error, "point"):
            level.tiles_at(point)
    with refused(TypeError, "shapes"):
        level.tiles(shapes="Ground")
    with refused(ValueError, "no layer 'ground'"):
        level.tiles_at((0, 0), "ground")
