import os

import pytest
from format_samples import answers, open_fixture, right_answers, write_files

UNVERSIONED = pytest.param(
    "unversioned", marks=pytest.mark.skipif(os.name == "nt", reason="it holds POSIX paths")
)


@pytest.fixture
def files(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    write_files()


@pytest.mark.parametrize("version", [UNVERSIONED])
def test_pickles_of_every_format_version_open(files, version):
    assert answers(open_fixture(f"tiled-{version}")) == right_answers("tiled")


@pytest.mark.parametrize("version", [UNVERSIONED])
def test_a_level_needs_no_file_that_it_had_read(tmp_path, monkeypatch, version):
    monkeypatch.chdir(tmp_path)
    samples, expected = open_fixture(f"tiled-{version}"), right_answers("tiled")
    for name in "cave.tmx", "cave.tmx, used", "town.tmj", "town.tmj, used", "endless.tmj":
        found, right = answers(samples[name])["terrains"], expected[name]["terrains"]
        for layer in right:
            # An image layer waits for `terrain`, as does a template in a tile's collision shapes.
            waits = layer.startswith("Sky") or (name == "town.tmj" and "shapes" in layer)
            assert found[layer] == right[layer] or (waits and found[layer] == "MissingFileError")
