import subprocess
import sys
import tomllib
from importlib import metadata
from pathlib import Path

import pytest

import hitmask


def test_it_is_the_projects():
    project = tomllib.loads((Path(__file__).parents[2] / "pyproject.toml").read_text("utf-8"))
    assert hitmask.__version__ == project["project"]["version"]


def test_it_is_found_only_when_read():
    code = "from hitmask import *; import sys; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    assert "importlib.metadata" not in loaded


def test_a_copy_with_no_metadata_has_none(monkeypatch):
    monkeypatch.setattr(metadata.Distribution, "discover", lambda **_: iter([]))
    assert getattr(hitmask, "__version__", None) is None


def test_other_names_are_still_missing():
    with pytest.raises(AttributeError, match="module 'hitmask' has no attribute 'version'"):
        _ = hitmask.version
