"""With `shapes=True`: hidden shapes, and shapes with a class or properties of their own."""

import pytest

from hitmask import LimitError, Terrain
from hitmask.tiled import _selection

ONE_WAY = [{"name": "one_way", "type": "bool", "value": True}]


def row(y, width, **fields):
    return {"x": 0, "y": y, "width": width, "height": 1} | fields


@pytest.fixture(params=["cell", "object"])
def load(request, studio):
    """A level with one tile of the class "ice" at (0, 0), in the layer "It"."""

    def load(*shapes, flags=0):
        tile = {"id": 0, "type": "ice", "objectgroup": {"objects": shapes}}
        layer = studio.tiles([1 | flags], name="It")
        if request.param == "object":
            layer = studio.objects({"gid": 1 | flags, "y": 4}, name="It")
        return studio.load(layer, tilesets=[studio.tileset(tiles=[tile])])

    return load


def test_a_hidden_shape_does_not_count(studio, load):
    studio.write("ghost", "template", {"object": row(1, 3, visible=False)})
    hidden = row(0, 4, visible=False), {"template": "ghost"}, {"template": "gone", "visible": False}
    level = load(*hidden, row(3, 2))
    assert level.terrain("It", shapes=True).bounds == (0, 3, 2, 1)
    assert [tile.bounds for tile in level.tiles("It", shapes=True)] == [(0, 3, 2, 1)]
    assert [len(level.tiles_at((0, y), "It", shapes=True)) for y in range(4)] == [0, 0, 0, 1]
    assert load(*hidden).terrain("It", shapes=True).count == 0


@pytest.mark.parametrize("flags", [n << 29 for n in range(8)])
@pytest.mark.parametrize(
    ("where", "count"),
    [
        (None, 15),
        (lambda shape: shape.type == "ice", 1),
        (lambda shape: shape.type == "hurt", 2 + 8),
        (lambda shape: shape.type != "hurt", 1 + 4),
        (lambda shape: shape.properties.get("one_way"), 4),
        (lambda shape: (shape.tileset, shape.tile_id) == ("sheet", 0), 15),
        (lambda shape: False, 0),
    ],
)
def test_a_shape_is_judged_by_its_own_labels(load, flags, where, count):
    shapes = (
        row(0, 1),
        row(1, 2, type="hurt"),
        row(2, 4, properties=ONE_WAY),
        row(-1, 8, type="hurt"),
    )
    level = load(*shapes, flags=flags)
    terrain, union = level.terrain("It", shapes=True, where=where), Terrain()
    for tile in level.tiles("It", shapes=True, where=where):
        assert where is None or where(tile)
        union.fill(tile)
    assert terrain.count == count
    assert union.region((-9, -9, 30, 30)) == terrain.region((-9, -9, 30, 30))


def test_tiles_at_tells_which_shape_was_hit(load):
    level = load(row(0, 4), row(1, 4, type="hurt"), row(2, 4, properties=ONE_WAY))
    found = [level.tiles_at((0, y), "It", shapes=True) for y in range(3)]
    labels = [(tile.type, tile.properties, tile.tile_id) for [tile] in found]
    assert labels == [("ice", {}, 0), ("hurt", {}, 0), ("", {"one_way": True}, 0)]
    assert found[1][0].to_image().size == found[1][0].mask.size
    assert [tile.type for tile in level.tiles_at((0, 1), "It")] == ["ice"]


def test_an_objects_own_class_covers_only_its_plain_shapes(studio):
    tile = {"id": 0, "objectgroup": {"objects": [row(0, 1), row(1, 2, type="hurt")]}}
    door = studio.objects({"gid": 1, "type": "door", "name": "front"})
    level = studio.load(door, tilesets=[studio.tileset(tiles=[tile])])
    parts = [(each.name, each.type, each.mask.count) for each in level.tiles("Things", shapes=True)]
    assert parts == [("front", "door", 1), ("front", "hurt", 2)]


def test_each_part_counts_as_a_sprite(load, monkeypatch):
    monkeypatch.setattr(_selection, "MAX_TILE_SPRITES", 2)
    with pytest.raises(LimitError, match="2 sprites"):
        load(*(row(0, 1, type=name) for name in "abc")).tiles("It", shapes=True)
