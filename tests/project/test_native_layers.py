"""The folders of native/ include one way."""

import re
from pathlib import Path

import pytest

NATIVE = Path(__file__).parents[2] / "native"
ENGINES = ["pygame", "arcade"]
FOLDERS = [
    "kernels",
    "base",
    "mask",
    "shape",
    "terrain",
    "narrow_phase",
    "sweep",
    "movers",
    "broad_phase",
    "batch",
    "world",
    "routes",
    *ENGINES,
]


def includes(file):
    """The project's headers that a file names. One with no folder lies beside it."""
    names = re.findall(r'#include "(.+)"', file.read_text("utf-8"))
    return [NATIVE / name if "/" in name else file.parent / name for name in names]


def test_every_file_is_in_a_known_folder():
    assert sorted(path.name for path in NATIVE.iterdir()) == sorted(FOLDERS)


@pytest.mark.parametrize("folder", FOLDERS)
def test_a_folder_includes_only_itself_and_those_before_it(folder):
    allowed = {NATIVE / name for name in FOLDERS[: FOLDERS.index(folder) + 1]}
    for file in (NATIVE / folder).iterdir():
        assert {header.parent for header in includes(file)} <= allowed, file.name


@pytest.mark.parametrize("engine", ENGINES)
def test_only_an_engines_own_folders_use_its_code(engine):
    binding = NATIVE.parent / "src/hitmask/_core"
    for file in [*binding.rglob("*.*"), *NATIVE.rglob("*.*")]:
        if file.parent.name != engine:
            assert not re.search(rf'"{engine}/\w+\.hpp"', file.read_text("utf-8")), file.name
