"""Files that have moved, and faults in what nothing visible uses."""

import contextlib
import pickle
import re
from unittest import mock

import pytest

from hitmask import FormatError, LimitError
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
        studio.load(studio.tiles([1]), tilesets=tilesets, search=search)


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
        studio.load(studio.tiles([1, 10]), tilesets=tilesets)
    with pytest.raises(FormatError):
        studio.load(studio.objects({"gid": 10}), tilesets=tilesets)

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
    with mock.patch.object(_assets, "read_raw", wraps=_assets.read_raw) as read:
        studio.load(studio.objects(*[{"template": "broken"}] * 5, visible=False))
    assert read.call_count == 1


def test_a_hidden_layer_needs_no_file_after_loading(studio):
    level = studio.load(studio.tiles([1], visible=False))
    (studio.folder / "sheet.png").unlink()
    assert level.terrain("Ground").count == 16
