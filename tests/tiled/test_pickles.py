import copy
import os
import pickle
import pkgutil
import subprocess
import sys
from unittest import mock

import pytest
from format_samples import (
    FIXTURES,
    answers,
    names_in,
    open_fixture,
    restored,
    right_answers,
    tiled_samples,
    write_files,
)

from hitmask import FormatError, Mask, tiled
from hitmask.tiled import _art
from hitmask.tiled._unversioned_pickles import RETIRED

posix_only = pytest.mark.skipif(os.name == "nt", reason="unversioned pickles hold POSIX paths")
VERSIONS = [pytest.param("unversioned", marks=posix_only), "version-1", "version-2"]


class Door(tiled.MapObject):
    __slots__ = ("locked",)

    def __getstate__(self):
        attributes, slots = super().__getstate__()
        del attributes["picture"]
        return attributes, slots


@pytest.fixture
def files(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    write_files()


@pytest.mark.parametrize("version", VERSIONS)
def test_pickles_of_every_format_version_open(files, version):
    opened = open_fixture(f"tiled-{version}")
    saved_again = pickle.dumps(opened)
    assert answers(opened) == right_answers("tiled")
    assert answers(pickle.loads(saved_again)) == right_answers("tiled")
    assert opened["cave.tmx, used"].objects[0].data is opened["cave.tmx, used"]


@pytest.mark.parametrize("version", VERSIONS)
def test_a_level_needs_no_file_that_it_had_read(tmp_path, monkeypatch, version):
    monkeypatch.chdir(tmp_path)
    samples, expected = open_fixture(f"tiled-{version}"), right_answers("tiled")
    for name in "cave.tmx", "cave.tmx, used", "town.tmj", "town.tmj, used", "endless.tmj":
        found, right = answers(samples[name])["terrains"], expected[name]["terrains"]
        for layer in right:
            # An image layer waits for `terrain`, as does a template in a tile's collision shapes.
            waits = layer.startswith("Sky") or (name == "town.tmj" and "shapes" in layer)
            assert found[layer] == right[layer] or (waits and found[layer] == "MissingFileError")


@posix_only
def test_an_unversioned_pickle_opens_before_hitmask_is_imported():
    code = "import pickle, sys; pickle.load(sys.stdin.buffer)['endless.tmx'].terrain()"
    data = (FIXTURES / "tiled-unversioned.pickle").read_bytes()
    subprocess.run([sys.executable, "-c", code], input=data, check=True)


def test_no_module_has_a_retired_name():
    modules = pkgutil.iter_modules(tiled.__path__, "hitmask.tiled.")
    assert not RETIRED.keys() & {module.name for module in modules}


@pytest.mark.parametrize(
    "clone", [copy.copy, copy.deepcopy, lambda x: pickle.loads(pickle.dumps(x))]
)
def test_a_copy_gives_the_same_answers(files, clone):
    copies = {name: clone(sample) for name, sample in tiled_samples().items()}
    assert answers(copies) == right_answers("tiled")


def test_only_a_shallow_copy_shares_the_objects(files):
    level = tiled.load("cave.tmx")
    assert copy.copy(level).objects is level.objects
    assert copy.deepcopy(level).objects[0] is not level.objects[0]


@pytest.mark.parametrize("start", [lambda level: level.objects[0], lambda level: level.layers[0]])
def test_a_cycle_may_be_entered_anywhere(files, start):
    level = tiled.load("cave.tmx")
    start(level).properties["level"] = level
    twin = pickle.loads(pickle.dumps(start(level)))
    assert start(twin.properties["level"]) is twin
    assert twin.properties["level"].terrain().count == level.terrain().count


def test_the_deepest_groups_pickle(studio):
    layer = studio.tiles([1])
    for _ in range(45):
        layer = studio.group("Deeper", layer)
    assert copy.deepcopy(studio.load(layer)).terrain().count == 16


def test_a_subclass_keeps_its_slots_and_its_own_getstate():
    door = Door(Mask.rect(1, 1))
    door.name, door.locked, door.picture = "front", True, lambda: None
    twin = pickle.loads(pickle.dumps(door))
    assert (vars(twin), twin.locked) == ({"name": "front"}, True)


def test_a_pickle_has_only_public_and_pinned_names(files):
    assert names_in(pickle.dumps(tiled_samples())) == {
        *(f"hitmask.tiled.{name}" for name in ("Layer", "Level", "MapObject")),
        "hitmask._core.restore_mask",
        "hitmask._core.restore_sprite",
        "hitmask._pickling.set_state",
    }


@pytest.mark.parametrize("version", VERSIONS)
def test_an_old_level_has_pictures_and_its_old_objects_say_why_they_have_none(files, version):
    samples = open_fixture(f"tiled-{version}")
    for name in "cave.tmx", "town.tmj", "endless.tmx":
        old, new = samples[name], tiled.load(name)
        names = [layer.path for layer in new.layers]
        assert old.to_image(*names) == new.to_image(*names)
        pictures = [[tile.to_image() for tile in level.tiles(*names)] for level in (old, new)]
        assert pictures[0] == pictures[1]
    door, pool = samples["cave.tmx"].objects[:2]
    assert pool.to_image() is None
    if version == "version-2":
        assert door.to_image() == tiled.load("cave.tmx").objects[0].to_image()
    else:
        with pytest.raises(FormatError, match="kept no pictures; load the map again"):
            door.to_image()


def test_copies_keep_their_pictures_and_decode_each_image_once(files):
    level = tiled.load("cave.tmx")
    tiles = level.tiles("Ground", "Secret", "Things", shapes=True)
    saved = pickle.dumps(tiles)
    pictures = [tile.to_image() for tile in tiles]
    assert pickle.dumps(tiles) == saved
    with mock.patch.object(_art, "load_rgba", wraps=_art.load_rgba) as decode:
        twins = [*pickle.loads(saved), *map(copy.copy, tiles), *copy.deepcopy(tiles)]
        assert [twin.to_image() for twin in twins] == 3 * pictures
    assert decode.call_count == len({call.args for call in decode.call_args_list})


def test_a_pickle_keeps_the_search_folders_and_the_render_order(studio):
    studio.image("far/sky.png", ["+"])
    tileset = studio.tileset(image=studio.image("wide.png", ["#k"]), tilewidth=2, tileheight=1)
    layers = {"type": "imagelayer", "image": "sky.png"}, studio.tiles([1, 1], offsety=1)
    fields = {"tilesets": [tileset], "tilewidth": 1, "tileheight": 1, "renderorder": "left-up"}
    level = studio.load(*layers, search=studio.folder / "far", **fields)
    assert pickle.loads(pickle.dumps(level)).to_image() == level.to_image()


def test_a_damaged_picture_of_an_object_is_refused(files):
    door = tiled.load("cave.tmx").objects[0]
    with pytest.raises(FormatError, match="saved MapObject is damaged"):
        door.__setstate__(door.__getstate__() | {"_tile_art": (1, 2)})


def test_a_newer_version_or_no_attributes_is_refused(files):
    level = tiled.load("cave.tmx")
    for original in level, level.layers[0], level.objects[0]:
        with pytest.raises(FormatError, match=r"format version 3.*newer release"):
            restored(original, original.__getstate__() | {"_hitmask_version": 3})
        with pytest.raises(FormatError, match="is damaged"):
            restored(original, [])


def test_damaged_contents_are_refused(files):
    level = tiled.load("cave.tmx")
    state = level.__getstate__()
    contents = state["_contents"]
    layer, node, shown, [(column, row, shape, data)], _ = contents["layers"][0]
    changes = [{key: value} for key in contents for value in (None, [(1, 2, 3)])]
    changes += [
        {"layers": [(layer, node, shown, [(column, row, shape, data[:-4])], [])]},
        {"layers": [(None, node, shown, [], [])]},
        {"masks": [("art.png", None, None)]},
    ]
    for damaged in [None, {}, *(contents | change for change in changes)]:
        with pytest.raises(FormatError, match="saved Level is damaged"):
            restored(level, state | {"_contents": damaged})
    with pytest.raises(FormatError, match="saved Level is damaged"):
        restored(level, state | {"_hitmask_version": 0})


@pytest.mark.parametrize("version", VERSIONS)
def test_an_old_level_learns_its_tile_ids_with_no_files(tmp_path, monkeypatch, version):
    monkeypatch.chdir(tmp_path)
    samples = open_fixture(f"tiled-{version}")
    rock, none = [("rock", 0), ("rock", 1)], (None, None)
    expected = {
        "cave.tmx": [rock[0], none, none, rock[1], none, none],
        "town.tmj": [("", 1), ("props", 3), rock[1], none, none],
    }
    for name, tiles in expected.items():
        for level in samples[name], samples[f"{name}, used"]:
            assert [(each.tileset, each.tile_id) for each in level.objects] == tiles
    assert [tile.tile_id for tile in samples["cave.tmx"].tiles("Ground")] == [0, 1, 2, 3, 1]
    assert samples["object"].tile_id == (0 if version == "version-2" else None)


def test_a_level_with_defaults_a_replacement_and_an_object_without_art_opens():
    level = open_fixture("tiled-version-2-art")
    assert level.terrain(where=lambda tile: tile.properties["solid"]).count == 16
    assert level.to_image().getcolors() == [(16, (255, 0, 0, 255))]
    [lost] = level.objects
    assert (lost.name, lost.position, lost.angle, lost.tile_id) == ("lost", (7, 9), -90, 1)
    with pytest.raises(FormatError, match="outside its image"):
        _ = lost.mask


def test_old_objects_without_ids_are_matched_by_position(studio):
    level = studio.load(
        studio.objects({"gid": 1}, {"gid": 2, "x": 5}, {"gid": 2}, {"gid": 3, "x": 9})
    )
    for thing in level.objects:
        thing.tile_id = thing.tileset = None
    level.objects = ["the user's own", *level.objects[::-1]]
    old = restored(level, level.__getstate__() | {"_hitmask_version": 1})
    assert [thing.tile_id for thing in old.objects[1:]] == [2, None, 1, None]
