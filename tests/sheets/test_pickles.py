import copy
import pickle

import pytest
from format_samples import (
    answers,
    later_sheets_samples,
    names_in,
    open_fixture,
    restored,
    right_answers,
    sheets_samples,
    write_files,
)

from hitmask import FormatError

KINDS = ["aseprite.json", "frame", "slice", "animation"]


@pytest.fixture
def samples(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    write_files()
    return sheets_samples()


@pytest.mark.parametrize("version", ["unversioned", "version-1", "version-1-pictures", "version-2"])
def test_pickles_of_every_format_version_open(version):
    opened = open_fixture(f"sheets-{version}")
    opened.pop("later", None)
    assert answers(opened) == right_answers("sheets")
    assert answers(pickle.loads(pickle.dumps(opened))) == right_answers("sheets")
    with pytest.raises(KeyError, match="nearest"):
        opened["used"].animations["og"]


def test_a_stored_folder_and_refusals_open(samples):
    later = open_fixture("sheets-version-2")["later"]
    fresh = later_sheets_samples()
    assert answers(later) == answers(fresh)
    assert later["folder"].frame("run/1").to_image() == fresh["folder"].frame(2).to_image()
    with pytest.raises(FormatError, match="the tag 'go' cannot be had"):
        later["refused"].animations["go"]
    with pytest.raises(FormatError, match="the slice 'hit' cannot be had"):
        later["refused"].frames[0].slices.get("hit")


@pytest.mark.parametrize("version", ["version-1-pictures", "version-2"])
def test_a_stored_pickle_finds_its_pictures(samples, version):
    for name, opened in open_fixture(f"sheets-{version}").items():
        for old, new in zip(
            *(getattr(x, "frames", ()) for x in (opened, samples.get(name))), strict=True
        ):
            assert old.to_image() == new.to_image()


@pytest.mark.parametrize(
    "clone", [copy.copy, copy.deepcopy, lambda x: pickle.loads(pickle.dumps(x))]
)
def test_a_copy_gives_the_same_answers(samples, clone):
    copies = {name: clone(sample) for name, sample in samples.items()}
    assert answers(copies) == right_answers("sheets")
    assert copies["used"].animations["go"].frames[0] is copies["used"].frames[0]


def test_a_pickle_has_only_public_and_pinned_names(samples):
    names = {f"hitmask.sheets.{name}" for name in ("Animation", "Frame", "Sheet", "Slice")}
    names |= {"hitmask.Rect", "hitmask._core.restore_mask", "hitmask.sheets._load.FileSource"}
    assert names_in(pickle.dumps(samples["used"])) == names
    names |= {"hitmask.sheets._sheet._ByName", "hitmask.sheets._grid.GridSource", "builtins.range"}
    assert names_in(pickle.dumps(samples)) == names


@pytest.mark.parametrize("name", KINDS)
def test_a_newer_version_is_refused(samples, name):
    state = samples[name].__getstate__() | {"_hitmask_version": 3}
    with pytest.raises(FormatError, match=r"format version 3.*newer release"):
        restored(samples[name], state)


@pytest.mark.parametrize("name", KINDS)
def test_state_that_lacks_anything_is_refused(samples, name):
    state = samples[name].__getstate__()
    needed = state.keys() - {"_hitmask_version", "_picture"}
    lacking = [{k: v for k, v in state.items() if k != key} for key in needed]
    for damaged in [*lacking, None, 3, (1, 2)]:
        with pytest.raises(FormatError, match="is damaged"):
            restored(samples[name], damaged)


@pytest.mark.parametrize(
    ("name", "change"),
    [
        ("grid", {"_frames": (1,)}),
        ("grid", {"_animations": {"go": 1}}),
        ("animation", {"_frames": ()}),
        ("animation", {"_steps": 0}),
        ("frame", {"mask": None}),
        ("slice", {"rect": "wide"}),
    ],
)
def test_wrong_values_are_refused(samples, name, change):
    with pytest.raises(FormatError, match="is damaged"):
        restored(samples[name], samples[name].__getstate__() | change)
