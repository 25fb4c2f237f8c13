"""The defaults of classes, which only the project file holds."""

import json
import os
import pickle

import pytest
from links import link

from hitmask import FormatError, LimitError, tiled
from hitmask.tiled import _contents

EVERYWHERE = ["property", "map", "layer", "object", "tile"]
TYPES = {bool: "bool", int: "int", float: "float", str: "string"}


def values(**named):
    return [{"name": name, "type": TYPES[type(v)], "value": v} for name, v in named.items()]


def nested(name, of, key="propertyType", **stored):
    return {"name": name, "type": "class", key: of, "value": stored}


def kind(name, members, use=EVERYWHERE):
    return {"name": name, "type": "class", "useAs": use, "members": members}


def project(folder, *types, name="game", folders=(".",)):
    text = json.dumps({"folders": folders, "propertyTypes": types})
    (folder / f"{name}.tiled-project").write_text(text)


WALL = kind("Wall", values(solid=True))


@pytest.fixture
def wall(studio):
    """Gives the properties of an object of the class "Wall", in the map game/maps/level."""
    (studio.folder / "game").mkdir()
    fields = {"width": 1, "height": 1, "tilewidth": 4, "tileheight": 4}
    path = studio.write(
        "game/maps/level", "map", fields | {"layers": [studio.objects({"type": "Wall"})]}
    )
    return lambda path=path: tiled.load(path).objects[0].properties


def test_everything_with_a_class_has_its_defaults_and_a_pickle_keeps_them(studio):
    project(studio.folder, WALL)
    shape = {"width": 2, "height": 1, "type": "Wall"}
    tiles = [{"id": 0, "type": "Wall"}, {"id": 1, "objectgroup": {"objects": [shape]}}]
    layers = (
        studio.tiles([1, 2], **{"class": "Wall"}),
        studio.objects(shape, {"gid": 1}, {"gid": 2}),
    )
    level = studio.load(*layers, tilesets=[studio.tileset(tiles=tiles)], **{"class": "Wall"})
    (studio.folder / "game.tiled-project").unlink()
    for each in pickle.loads(pickle.dumps(level)), level:
        things = each, each.layers[0], *each.objects[:2], each.tiles()[0]
        assert [thing.properties for thing in things] == [{"solid": True}] * 5
        assert each.layers[1].properties == each.objects[2].properties == {}
        for shapes, count in (False, 16), (True, 2):
            assert (
                each.terrain(shapes=shapes, where=lambda t: t.properties.get("solid")).count
                == count
            )


def test_precedence_is_the_editors(studio):
    of_tile = kind("A", values(a="class", b="class", c="class", d="class", only_a=1))
    project(studio.folder, of_tile, kind("B", values(a="other", b="other")))
    tile = {"id": 0, "type": "A", "properties": values(b="tile", c="tile", d="tile")}
    studio.write("it", "template", {"object": {"properties": values(c="template", d="template")}})
    thing = {"gid": 1, "template": "it", "properties": values(d="own")}
    things = studio.objects(thing, thing | {"type": "B"})
    first, second = studio.load(things, tilesets=[studio.tileset(tiles=[tile])]).objects
    stored = {"b": "tile", "c": "template", "d": "own"}
    assert first.properties == stored | {"a": "class", "only_a": 1}
    assert second.properties == stored | {"a": "other"}


def test_a_class_applies_only_where_it_may_be_used(studio):
    old = {"name": "Wall", "type": "class", "members": values(n=3)}
    uses = kind("Wall", values(n=1), ["tile"]), kind("Wall", values(n=2), ["object"]), old
    project(studio.folder, *uses)
    layer = studio.tiles([1], properties=[nested("p", "Wall", "propertytype")], **{"class": "Wall"})
    tilesets = [studio.tileset(tiles=[{"id": 0, "type": "Wall"}])]
    level = studio.load(layer, studio.objects({"gid": 1}), tilesets=tilesets)
    found = [thing.properties for thing in (level.tiles()[0], level.objects[0], level.layers[0])]
    assert found == [{"n": 1}, {"n": 2}, {"p": {"n": 3}}]


def test_classes_within_classes_and_enums(studio):
    side = {"name": "Side", "type": "enum", "storageType": "string", "values": ["left", "right"]}
    facing = {"name": "facing", "type": "string", "propertyType": "Side", "value": "right"}
    flags = {"name": "flags", "type": "int", "propertyType": "Flags", "value": 5}
    boss = kind("Boss", [nested("stats", "Stats", hp=50), facing, flags])
    project(studio.folder, boss, side, kind("Stats", values(hp=1, mp=2)))
    partly = nested("p", "Boss", "propertytype", stats={"mp": 9}, flags=0)
    listed = {"name": "all", "type": "list", "value": [nested("", "Stats", "propertytype", mp=0)]}
    things = {"type": "Boss"}, {"type": "Boss"}, {"properties": [partly, listed]}
    first, second, third = studio.load(studio.objects(*things)).objects
    first.properties["stats"]["hp"] = 0
    assert second.properties == {"stats": {"hp": 50, "mp": 2}, "facing": "right", "flags": 5}
    # As in the editor's export, a stored member takes the place of the whole default.
    assert third.properties == {
        "p": {"stats": {"hp": 1, "mp": 9}, "facing": "right", "flags": 0},
        "all": [{"hp": 1, "mp": 0}],
    }


@pytest.mark.parametrize("folder", [".", "..", "maps", "./maps/", "art\\..\\MAPS", "../game/maps"])
def test_a_project_holds_the_maps_below_its_folders(studio, wall, folder):
    project(studio.folder / "game", WALL, folders=["art", folder])
    assert wall() == {"solid": True}


def test_the_nearest_project_that_holds_the_map(studio, wall):
    for number, place in enumerate([".", "game", "game/maps"]):
        project(studio.folder / place, kind("Wall", values(n=number)))
        assert wall() == {"n": number}
    for folders in [], ["map"], ["maps/old"]:
        project(studio.folder / "game/maps", "damaged", folders=[])
        project(studio.folder / "game", WALL, folders=folders)
        assert wall() == {"n": 0}


def test_a_project_beside_the_way_to_the_map_is_unrelated(studio, wall):
    (studio.folder / "other").mkdir()
    project(studio.folder / "other", WALL)
    assert wall(studio.folder / "other/../game/maps/level") == {}


def test_what_only_looks_like_a_project_is_passed_over(studio, wall):
    project(studio.folder, WALL)
    (studio.folder / "._game.tiled-project").write_bytes(b"\0\5\26\7")
    (studio.folder / "folder.tiled-project").mkdir()
    assert wall() == {"solid": True}


def test_a_folder_that_cannot_be_listed_is_passed_over(studio, wall, monkeypatch):
    def listdir(folder, real=os.listdir):
        if folder != studio.folder:
            raise PermissionError
        return real(folder)

    project(studio.folder, WALL)
    monkeypatch.setattr(os, "listdir", listdir)
    assert wall() == {"solid": True}


def test_a_map_that_is_reached_through_a_link_has_its_project(studio, wall):
    project(studio.folder / "game", WALL)
    [path] = (studio.folder / "game" / "maps").iterdir()
    link(studio.folder / "link", path.parent)
    assert wall(studio.folder / "link" / path.name) == {"solid": True}


def test_two_projects_in_one_folder_must_agree(studio, wall):
    project(studio.folder, WALL)
    project(studio.folder, WALL, name="copy")
    assert wall() == {"solid": True}
    project(studio.folder, name="bare")
    assert wall() == {"solid": True}
    project(studio.folder, kind("Wall", []), name="copy")
    with pytest.raises(
        FormatError, match=r"copy.tiled-project: 'game.tiled-project' holds the map"
    ):
        wall()


@pytest.mark.parametrize(
    "text",
    [
        "",
        '{"folders": ["."], "prop',
        "<project/>",
        '{"folders": "."}',
        '{"folders": [1]}',
        '{"folders": ["."], "propertyTypes": 3}',
        json.dumps({"folders": ["."], "propertyTypes": [kind("Wall", [{"type": "int"}])]}),
        json.dumps({"folders": ["."], "propertyTypes": [kind("Wall", [nested("a", "Wall")])]}),
    ],
    ids=range(8),
)
def test_a_damaged_project_is_named_when_a_class_needs_it(studio, wall, text):
    (studio.folder / "game.tiled-project").write_text(text)
    with pytest.raises(FormatError, match=r"game.tiled-project"):
        wall()
    tilesets = [studio.tileset(tiles=[{"id": 0, "type": "Wall"}])]
    loaded = studio.load(studio.tiles([1]), studio.objects({"name": "start"}), tilesets=tilesets)
    for level in loaded, pickle.loads(pickle.dumps(loaded)):
        assert level.terrain().count == 16
        for call in level.terrain, level.tiles:
            with pytest.raises(FormatError, match=r"game.tiled-project"):
                call(where=lambda tile: tile.properties)


def test_classes_that_multiply_are_refused(studio, wall):
    doubling = [kind(str(n), [nested(key, str(n + 1)) for key in "ab"]) for n in range(60)]
    project(studio.folder, kind("Wall", [nested("a", "0")]), *doubling)
    with pytest.raises(LimitError, match=r"game.tiled-project.*class defaults"):
        wall()


def test_objects_pay_for_their_defaults(studio, monkeypatch):
    project(studio.folder, kind("Wall", values(**{str(n): n for n in range(100)})))
    monkeypatch.setattr(_contents, "MAX_OBJECT_VALUES", 100 - 64)
    studio.load(studio.objects({"type": "Wall"}))
    with pytest.raises(LimitError, match="vertices and properties"):
        studio.load(studio.objects({"type": "Wall"}, {"type": "Wall"}))
