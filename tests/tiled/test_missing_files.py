"""Files that have moved, and faults in art, which wait for the call that needs it."""

import contextlib
import copy
import pickle
import re
from unittest import mock

import pytest

from hitmask import FormatError, LimitError, Mask, Terrain, World
from hitmask.tiled import _assets

BROKEN_TILESETS = [
    {"source": "gone"},
    {"source": ":/automap-tiles.tsx"},
    {"source": "sheet.png"},
    {"image": "gone.png"},
    {"image": "level"},
    {"transparentcolor": "pink"},
    {"objectalignment": "middle"},
    {"image": "", "tiles": [{"id": 0, "image": "gone.png"}]},
]


@pytest.mark.parametrize("folder", ["../Downloads/", "C:\\Users\\me\\", "/home/me/art/", "D:"])
def test_a_moved_file_is_found_beside_the_file_that_names_it(studio, folder):
    studio.image("kit/art.png", ["####"] * 4)
    studio.write("kit/set", "tileset", studio.tileset(image=f"{folder}ART.png"))
    coin = {"tileset": {"firstgid": 1, "source": f"{folder}set"}, "object": {"gid": 1}}
    studio.write("kit/coin", "template", coin)
    assert studio.load(studio.objects({"template": "kit/coin"})).objects[0].mask.count == 16


def test_the_order_of_the_search(studio):
    places = ["old", ".", "first", "second"]
    for count, place in enumerate(places, 1):
        studio.image(f"{place}/art.png", ["#" * count])
    tilesets = [studio.tileset(image="", tiles=[{"id": 0, "image": "old/art.png"}])]
    search = [str(studio.folder / "first"), studio.folder / "absent", studio.folder / "second"]
    for count, place in enumerate(places, 1):
        level = studio.load(studio.tiles([1]), tilesets=tilesets, search=iter(search))
        assert level.terrain().count == count
        (studio.folder / place / "art.png").unlink()
    tried = ".*".join(re.escape(str(studio.folder / place / "art.png")) for place in places)
    with pytest.raises(FileNotFoundError, match=tried):
        studio.load(studio.tiles([1]), tilesets=tilesets, search=search).terrain()


def test_a_relative_search_folder_outlasts_a_change_of_folder(studio):
    studio.image("art/sky.png", ["##"])
    with contextlib.chdir(studio.folder):
        level = studio.load({"type": "imagelayer", "name": "Sky", "image": "sky.png"}, search="art")
    assert level.terrain("Sky").count == 2


@pytest.mark.parametrize("search", [None, 3, b"art", [None], [["art"]]])
def test_search_must_be_folders(studio, search):
    with pytest.raises(TypeError, match="search must be"):
        studio.load(search=search)


@pytest.mark.parametrize("fields", BROKEN_TILESETS)
def test_a_fault_waits_until_a_call_needs_it(studio, fields):
    tilesets = [studio.tileset(), studio.tileset(firstgid=10, **fields)]
    with pytest.raises(FormatError) as at_once:
        studio.load(studio.tiles([1, 10]), tilesets=tilesets).terrain()

    hidden = studio.group("Old", studio.tiles([10], name="Draft"), visible=False)
    things = studio.objects({"gid": 10, "visible": False}, {"gid": 1})
    loaded = studio.load(studio.tiles([1]), hidden, things, tilesets=tilesets)
    for level in loaded, pickle.loads(pickle.dumps(loaded)):
        assert level.terrain("Ground", "Things").count == 32
        assert len(level.tiles("Ground", "Things")) == 2
        assert level.to_image("Ground", "Things").getbbox() == (0, 0, 4, 4)
        for call in level.terrain, level.tiles, level.to_image:
            with pytest.raises(at_once.type):
                call("Old")
        with pytest.raises(at_once.type):
            level.tiles_at((0, 0), "Draft")


def test_a_stale_id_in_a_hidden_layer_names_its_cell(studio):
    level = studio.load(studio.tiles([1, 9], visible=False))
    with pytest.raises(FormatError, match=r"tile id 9 in cell \(1, 0\) of layer 'Ground'"):
        level.terrain("Ground")


def test_a_hidden_object_that_cannot_be_read_keeps_its_labels(studio):
    tiles = [{"id": 0, "type": "spawn", "image": "icon.png"}]
    things = {"id": 4, "name": "start", "gid": 1, "x": 7}, {"template": "gone", "name": "exit"}
    layer = studio.objects(*things, visible=False, offsety=2)
    level = studio.load(layer, tilesets=[studio.tileset(image="", tiles=tiles)])
    start, exit = pickle.loads(pickle.dumps(level.objects))
    assert repr(start) == "<MapObject 4 'start' 'spawn': tile at (7, 2)>"
    assert (start.bounds, start.visible, start.layer_name) == (None, False, "Things")
    assert (exit.name, exit.kind, exit.bounds) == ("exit", "point", None)
    with pytest.raises(FormatError, match=r"cannot find the image 'icon.png'"):
        start.to_image()
    with pytest.raises(FormatError, match="cannot find"):
        level.terrain("Things")


def test_a_hidden_objects_own_fields_must_be_sound(studio):
    with pytest.raises(FormatError, match="'width' must be a number"):
        studio.load(studio.objects({"gid": 1, "width": "wide"}, visible=False))
    with pytest.raises(LimitError, match=r"level, .*position must be within"):
        studio.load(studio.objects({"gid": 9, "x": 2**30}, visible=False, offsetx=1))


def test_a_broken_file_is_read_once_however_many_objects_use_it(studio):
    (studio.folder / "broken").write_text("<template>")
    with mock.patch.object(_assets, "read_file", wraps=_assets.read_file) as read:
        studio.load(studio.objects(*[{"template": "broken"}] * 5, visible=False))
    assert read.call_count == 1


def test_a_hidden_layer_needs_no_file_after_loading(studio):
    level = studio.load(studio.tiles([1], visible=False))
    (studio.folder / "sheet.png").unlink()
    assert level.terrain("Ground").count == 16


def test_missing_art_names_the_cell_and_the_cure(studio):
    layers = studio.tiles([0, 0], [0, 2]), studio.objects({"width": 8, "height": 4})
    level = studio.load(*layers, tilesets=[studio.tileset(image="C:\\art\\old.png")])
    assert level.terrain("Things").count == 32
    message = r"cell \(1, 1\) of layer 'Ground'.*cannot find the image.*images=\{'old.png': ...\}"
    for call in level.terrain, level.tiles, level.to_image, lambda: level.tiles_at((0, 0)):
        with pytest.raises(FormatError, match=message):
            call()


def test_a_cell_past_its_sheet_spoils_only_its_layer(studio):
    chunk = {"x": -4, "y": 2, "width": 2, "height": 1, "data": [1, 4 | 1 << 31]}
    level = studio.load(studio.tiles([1]), {"type": "tilelayer", "name": "Far", "chunks": [chunk]})
    assert level.terrain("Ground").count == 16
    with pytest.raises(
        FormatError, match=r"id 4 in cell \(-3, 2\) of layer 'Far'.*outside its image"
    ):
        level.terrain()


@pytest.mark.parametrize("tileset", [{"image": "gone.png"}, {"image": "level"}, {"tilewidth": 99}])
def test_a_visible_object_without_art_has_labels_and_cannot_be_tested(studio, tileset):
    tileset = studio.tileset(tiles=[{"id": 1, "type": "coin"}], **tileset)
    things = {"id": 3, "gid": 2, "x": 7, "rotation": 90}, {"name": "start", "x": 1}
    loaded = studio.load(studio.objects(*things), tilesets=[tileset])
    loaded.objects[0].data = loaded
    for level in loaded, copy.deepcopy(loaded), pickle.loads(pickle.dumps(loaded)):
        coin, start = level.objects
        assert repr(coin) == "<MapObject 3 'coin': tile at (7, 0)>"
        assert (coin.tile_id, coin.properties, coin.angle, coin.data) == (1, {}, -90, level)
        assert (start.name, start.bounds) == ("start", (1, 0, 1, 1))
        assert not hasattr(coin, "speed")
        for call in level.terrain, level.tiles, level.to_image:
            with pytest.raises(FormatError, match="level"):
                call("Things")
    for call in coin.to_image, lambda: coin.mask:
        with pytest.raises(FormatError, match=r"images=|not an image|outside its image"):
            call()
    uses = start.overlaps, start.contact, Terrain().fill, lambda it: World("a").add(it, "a")
    for use in *uses, lambda it: it.overlaps(start), lambda it: it.bounds:
        with pytest.raises(FormatError, match="has no mask"):
            use(coin)


@pytest.mark.parametrize("alignment", ["unspecified", "topleft", "center", "right", "bottom"])
def test_such_an_object_may_be_given_a_mask(studio, alignment):
    things = studio.objects({"gid": 1, "x": 7}, {"gid": 9, "x": 7})
    whole, thing = studio.load(things, tilesets=[studio.tileset(objectalignment=alignment)]).objects
    for each in thing, copy.copy(thing), pickle.loads(pickle.dumps(thing)):
        each.mask = Mask.rect(4, 4)
        twin = pickle.loads(pickle.dumps(each))
        assert (each.bounds, twin.bounds, twin.tile_id) == (whole.bounds, whole.bounds, 8)


def test_what_only_a_missing_tileset_knows_is_not_guessed(studio):
    things = studio.objects({"gid": 1, "name": "a"}, {"gid": 1, "type": "door"})
    level = studio.load(things, tilesets=[{"firstgid": 1, "source": "gone"}])
    plain, door = pickle.loads(pickle.dumps(level.objects))
    assert (repr(plain), door.type) == ("<MapObject 0 'a': tile at (0, 0)>", "door")
    for name in "type", "properties", "tile_id", "tileset":
        with pytest.raises(FormatError, match="cannot find the tileset 'gone'"):
            getattr(plain, name)


def test_a_missing_image_is_looked_for_once(studio):
    with mock.patch.object(_assets, "resolve", wraps=_assets.resolve) as resolve:
        studio.load(studio.objects(*[{"gid": 1}] * 5), tilesets=[studio.tileset(image="gone.png")])
    assert resolve.call_count == 1


def test_a_new_pickle_needs_no_files_beside_a_faulty_layer(studio):
    studio.write("set", "tileset", studio.tileset())
    layers = studio.tiles([9], name="Bad"), studio.tiles([1]), studio.objects({"gid": 2})
    saved = pickle.dumps(studio.load(*layers, tilesets=[{"firstgid": 1, "source": "set"}]))
    for path in studio.folder.iterdir():
        path.unlink()
    level = pickle.loads(saved)
    assert level.terrain("Ground", "Things").count == 16 + 4
    assert len(level.tiles("Ground", "Things")) == 2
