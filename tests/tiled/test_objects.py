import copy
import json
import pickle

import numpy as np
import pytest

from hitmask import Mask, Sprite, World, tiled

FLIP_X, FLIP_Y, TRANSPOSE = 1 << 31, 1 << 30, 1 << 29


@pytest.fixture
def one(studio):
    """Gives the sprite for one object at (10, 20)."""

    def load(tileset=None, **fields):
        layer = studio.objects({"x": 10, "y": 20} | fields)
        return studio.load(layer, tilesets=[studio.tileset(**tileset or {})]).objects[0]

    return load


def vertices(*points):
    return [{"x": x, "y": y} for x, y in points]


def properties(**values):
    return [{"name": name, "value": value} for name, value in values.items()]


def test_an_object_is_a_sprite_with_its_labels(studio):
    door = {"id": 7, "name": "exit", "type": "door", "x": 3, "y": 4, "width": 5, "height": 6}
    layer = studio.objects(door, {"class": "coin", "visible": False}, offsetx=100)
    door, coin = studio.load(layer).objects
    assert isinstance(door, Sprite)
    assert (door.id, door.name, door.type, door.layer_name) == (7, "exit", "door", "Things")
    assert (door.position, door.bounds, door.visible) == ((103, 4), (103, 4, 5, 6), True)
    assert (coin.type, coin.visible, coin.properties, coin.data) == ("coin", False, {}, None)
    assert repr(door) == "<MapObject 7 'exit' 'door': rectangle at (103, 4)>"
    world = World()
    world.add(door)
    assert world.at((104, 5)) == [door]


def test_a_hidden_group_hides_its_objects(studio):
    level = studio.load(studio.group("Cave", studio.objects({"x": 1}), visible=False))
    assert [sprite.visible for sprite in level.objects] == [False]


@pytest.mark.parametrize(
    ("fields", "kind", "corner", "rows"),
    [
        ({"width": 3, "height": 2}, "rectangle", (10, 20), "### ###"),
        ({"width": 3, "height": 0}, "rectangle", (10, 20), "###"),
        ({"width": -2, "height": 1}, "rectangle", (8, 20), "##"),
        ({"x": 9.7, "y": -0.4, "width": 2, "height": 1.8}, "rectangle", (10, 0), "##"),
        ({"width": 3, "height": 2, "rotation": 90}, "rectangle", (8, 20), "## ## ##"),
        (
            {"width": 6, "height": 4, "ellipse": True},
            "ellipse",
            (10, 20),
            ".####. ###### ###### .####.",
        ),
        (
            {"width": 4, "height": 6, "capsule": True},
            "capsule",
            (10, 20),
            ".##. #### #### #### #### .##.",
        ),
        ({"polygon": vertices((0, 0), (-4, 0), (0, -2))}, "polygon", (7, 18), "..# ###"),
        (
            {"polyline": vertices((0, 0), (2, -2), (4, -2))},
            "polyline",
            (10, 18),
            "..### .#... #....",
        ),
        ({"polygon": vertices((0, 0), (2, 0))}, "polygon", (10, 20), "###"),
        ({"x": -0.25, "y": 3.75, "point": True}, "point", (-1, 3), "#"),
        ({}, "point", (10, 20), "#"),
        ({"width": 2, "height": 1, "text": {"text": "Hi"}}, "text", (10, 20), "##"),
        ({"gid": 2}, "tile", (10, 16), "### #.."),
        ({"gid": 2, "x": 9.9999}, "tile", (10, 16), "### #.."),
        ({"gid": 2 | FLIP_X}, "tile", (11, 16), "### ..#"),
        ({"gid": 2 | FLIP_Y}, "tile", (10, 18), "#.. ###"),
        ({"gid": 2 | TRANSPOSE}, "tile", (10, 16), "## #. #."),
        ({"gid": 2, "width": 8, "height": 4}, "tile", (10, 16), "###### ##...."),
        ({"gid": 2, "rotation": 90}, "tile", (12, 20), "## .# .#"),
        ({"gid": 2 | FLIP_X, "rotation": 90}, "tile", (12, 21), ".# .# ##"),
    ],
)
def test_the_pixels_of_each_kind(one, drawn, fields, kind, corner, rows):
    sprite = one(**fields)
    assert sprite.kind == kind
    assert drawn(sprite) == (corner, rows.split())


def test_an_ellipse_holds_the_pixels_whose_centres_are_inside(studio):
    boxes = np.random.default_rng(1).uniform((-9, -9, 2, 2), (9, 9, 90, 40), (40, 4)).tolist()
    keys = "x", "y", "width", "height"
    ellipses = [dict(zip(keys, box, strict=True), ellipse=True) for box in boxes]
    level = studio.load(studio.objects(*ellipses))
    for sprite, (x, y, width, height) in zip(level.objects, boxes, strict=True):
        mask, (left, top) = sprite.footprint()
        found = np.argwhere(mask.to_array()) + np.array([top, left])
        rows, columns = np.mgrid[-10:100, -10:100] + 0.5
        inside = np.hypot((columns - x) / width - 0.5, (rows - y) / height - 0.5) < 0.5
        assert np.array_equal(found, np.argwhere(inside) - 10)


def test_a_turned_line_has_its_points_in_the_map_and_no_gaps(one):
    line = vertices((0, 0), (30, 0), (50, 20))
    assert one(polyline=line, rotation=90).points == ((10, 20), (10, 50), (-10, 70))
    assert len(one(polyline=line, rotation=33).footprint()[0].components()) == 1


@pytest.mark.parametrize(
    ("alignment", "corner"),
    [("topleft", (12, 19)), ("center", (8, 17)), ("bottom", (8, 15)), ("right", (4, 17))],
)
@pytest.mark.parametrize("flags", [0, FLIP_X | FLIP_Y])
def test_alignment_and_the_scaled_tile_offset(one, alignment, corner, flags):
    tileset = {"objectalignment": alignment, "tileoffset": {"x": 1, "y": -1}}
    sprite = one(tileset, gid=1 | flags, width=8, height=4)
    assert (sprite.position, sprite.bounds) == ((10, 20), (*corner, 8, 4))


def test_properties_have_their_types(studio):
    entries = [
        ("string", "12", "12"),
        ("string", "two\nlines", "two\nlines"),
        ("int", -3, -3),
        ("float", 2, 2.0),
        ("bool", False, False),
        ("color", "#ff102030", "#ff102030"),
        ("file", "../next.tmx", "../next.tmx"),
        ("object", 12, 12),
        ("class", {"hp": 3}, {"hp": 3}),
        ("list", [{"type": "int", "value": 1}, {"value": "a"}], [1, "a"]),
    ]
    written = [{"name": str(n), "type": t, "value": v} for n, (t, v, _) in enumerate(entries)]
    found = studio.load(properties=written).properties.values()
    assert [(type(v), v) for v in found] == [(type(v), v) for _, _, v in entries]


def test_a_list_inside_a_class_is_the_same_in_json_as_in_xml(tmp_path):
    item = {"type": "class", "value": {"odds": [{"type": "float", "value": 1}]}}
    value = {"loot": [{"type": "int", "value": 3}, item], "lock": {"type": "a", "value": 2}}
    fields = {"width": 0, "height": 0, "tilewidth": 4, "tileheight": 4, "layers": []}
    fields["properties"] = [{"name": "chest", "type": "class", "value": value}]
    (tmp_path / "a.tmj").write_text(json.dumps(fields))
    assert tiled.load(tmp_path / "a.tmj").properties == {
        "chest": {"loot": [3, {"odds": [1.0]}], "lock": {"type": "a", "value": 2}}
    }


def test_an_instance_overrides_its_template_and_that_its_tile(studio):
    tile = {"id": 1, "type": "pickup", "properties": properties(a="tile", b="tile", c="tile")}
    studio.write("set", "tileset", studio.tileset(tiles=[tile]))
    coin = {"name": "coin", "gid": 51, "width": 8, "height": 8}
    coin["properties"] = properties(b="template", c="template")
    tileset = {"firstgid": 50, "source": "../set"}
    studio.write("kit/coin", "template", {"tileset": tileset, "object": coin})
    changes = {"name": "big", "width": 16, "properties": properties(c="own")}
    instances = [{"template": "kit/coin", "x": 1} | own for own in ({}, changes, {"gid": 1})]

    plain, changed, other_tile = studio.load(studio.objects(*instances)).objects
    assert (plain.name, plain.type, plain.bounds) == ("coin", "pickup", (1, -8, 6, 4))
    assert plain.properties == {"a": "tile", "b": "template", "c": "template"}
    assert (changed.name, changed.scale) == ("big", (4, 2))
    assert changed.properties == {"a": "tile", "b": "template", "c": "own"}
    assert (other_tile.type, other_tile.bounds) == ("", (1, -8, 8, 8))


def test_a_template_gives_its_shape(studio, one):
    studio.write("pool", "template", {"object": {"ellipse": True, "width": 6, "height": 4}})
    sprite = one(template="pool", height=8)
    assert (sprite.kind, sprite.bounds) == ("ellipse", (10, 20, 6, 8))


def test_json_from_before_tiled_1_2(studio):
    old = {"tiles": {"0": {"type": "rock"}}, "tileproperties": {"0": {"a": 1}, "1": {"b": 2}}}
    objects = studio.objects({"gid": 1, "properties": {"c": "3"}}, {"gid": 2, "properties": {}})
    fields = {"width": 1, "height": 1, "tilewidth": 4, "tileheight": 4, "layers": [objects]}
    path = studio.folder / "old.json"
    path.write_text(json.dumps(fields | {"tilesets": [studio.tileset(**old)]}))
    found = [(sprite.type, sprite.properties) for sprite in tiled.load(path).objects]
    assert found == [("rock", {"a": 1, "c": "3"}), ("", {"b": 2})]


@pytest.mark.parametrize("clone", [copy.copy, lambda sprite: pickle.loads(pickle.dumps(sprite))])
def test_a_copy_keeps_its_labels(one, clone):
    sprite = one(gid=2, name="key", rotation=30, properties=properties(opens="gate"))
    twin = clone(sprite)
    assert (twin.name, twin.properties) == ("key", {"opens": "gate"})
    assert twin.footprint() == sprite.footprint()


def test_a_long_polyline_is_the_union_of_its_segments(studio):
    points = [{"x": n * 7919 % 900, "y": n * 389 % 500} for n in range(120)]
    lines = [points, *(points[n : n + 2] for n in range(119))]
    whole, *parts = studio.load(studio.objects(*({"polyline": line} for line in lines))).objects
    assert whole.mask == Mask.union([part.footprint() for part in parts])
    for part in parts:
        assert part.mask.count == max(part.mask.size)
        assert all(map(part.contains, part.points))
