"""The programs of docs/engines.md, against what each engine draws."""

import json
import subprocess
import sys
from importlib.util import find_spec

import engine_scenes
import manual
import pytest


@pytest.fixture(scope="module", params=engine_scenes.ENGINES)
def engine(request):
    if not find_spec(request.param):
        pytest.skip(f"needs {request.param}, which `make test` installs")
    return request.param


@pytest.fixture(scope="module")
def report(engine, tmp_path_factory):
    """Each engine has a process of its own, because Pyxel and pygame bring different SDLs."""
    folder = tmp_path_factory.mktemp(engine)
    command = [sys.executable, engine_scenes.__file__, engine]
    done = subprocess.run(command, cwd=folder, capture_output=True, text=True, timeout=300)
    if done.returncode == engine_scenes.NO_WINDOW:
        pytest.skip(f"{engine} cannot open a window: {done.stdout.strip()}")
    assert done.returncode == 0, done.stderr
    return json.loads((folder / "report.json").read_text())


def test_the_program_finds_a_hit_when_the_pictures_meet(report):
    found, drawn = zip(*report["played"], strict=True)
    assert found == drawn
    assert set(found) == {True, False}


def test_equal_at_right_angles(report):
    assert report["square"]["drawn"] > 10_000
    assert report["square"]["misses"] == []


def test_equal_at_any_angle_except_on_borders(engine, report):
    misses = report["turned"]["misses"]
    assert max(misses, default=0) <= (0 if engine == "pgzero" else 1 / 64)
    assert len(misses) < report["turned"]["drawn"] / 500


def test_within_a_pixel_off_the_grid(engine, report):
    assert report["free"]["drawn"] > 10_000
    assert max(report["free"]["misses"], default=0) <= (0 if engine == "pgzero" else 1)


def test_the_crate_of_the_pymunk_example_lands():
    pytest.importorskip("pymunk")
    names = {}
    exec(manual.block("engines.md", "import pymunk"), names)
    assert names["crate"].distance(names["ground"]) < 3
