"""`tile_id` and `tileset`, on what `where` is given and on sprites."""

import pickle

import pytest

FLIP_X, TRANSPOSE = 1 << 31, 1 << 29


def identity(thing):
    return thing.tileset, thing.tile_id


@pytest.fixture
def level(studio):
    spinning = {"id": 0, "animation": [{"tileid": 2}]}
    props = studio.tileset(
        firstgid=10, name="props", image="", tiles=[{"id": 7, "image": "sheet.png"}]
    )
    studio.write("set", "tileset", studio.tileset(name="outside"))
    coin = {"tileset": {"firstgid": 5, "source": "set"}, "object": {"gid": 6}}
    studio.write("coin", "template", coin)
    things = [{"gid": 17 | FLIP_X}, {"template": "coin"}, {"template": "coin", "gid": 3}]
    return studio.load(
        studio.tiles([1, 2 | FLIP_X, 2 | TRANSPOSE, 17, 31]),
        studio.objects(*things, {"width": 2, "height": 2}),
        {"type": "imagelayer", "name": "Sky", "image": "sheet.png"},
        tilesets=[studio.tileset(tiles=[spinning]), props, {"firstgid": 30, "source": "set"}],
    )


@pytest.mark.parametrize("shapes", [False, True])
def test_every_sprite_of_a_tile_has_them(level, shapes):
    cells = [("sheet", 0), ("sheet", 1), ("sheet", 1), ("props", 7), ("outside", 1)]
    objects = [("props", 7), ("outside", 1), ("sheet", 2)]
    for each in level, pickle.loads(pickle.dumps(level)):
        assert [*map(identity, each.tiles("Ground", "Things", shapes=shapes))] == cells + objects
        assert [*map(identity, each.objects)] == [*objects, (None, None)]
    assert [*map(identity, level.tiles_at((0, 0)))] == [("sheet", 0)]
    assert [*map(identity, level.tiles_at((0, -4), "Things"))] == [("sheet", 2), ("outside", 1)]


def test_where_is_given_each_tile_once(level):
    asked = []
    level.terrain("Ground", "Things", "Sky", where=lambda tile: asked.append(identity(tile)))
    tiles = [("sheet", 0), ("props", 7), ("outside", 1), ("sheet", 1), ("sheet", 2)]
    assert asked == [*tiles, (None, None), (None, None)]


def test_where_tells_plain_tiles_apart(level):
    assert level.terrain(where=lambda tile: tile.tile_id == 1).count == 3 * 4
    assert level.terrain(where=lambda tile: identity(tile) == ("sheet", 1)).count == 2 * 4
    assert len(level.tiles("Things", where=lambda tile: tile.tileset == "outside")) == 1


def test_objects_with_the_same_class_of_their_own_keep_their_tiles(studio):
    level = studio.load(studio.objects({"gid": 1, "type": "door"}, {"gid": 2, "type": "door"}))
    assert level.terrain("Things", where=lambda tile: tile.tile_id == 1).count == 4
