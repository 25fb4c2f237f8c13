"""The running code agrees with the type checkers about usage.py."""

import runpy
from pathlib import Path

import pytest

from hitmask import Mask, Sprite, World

pytest.importorskip("pygame")

USAGE = runpy.run_path(str(Path(__file__).with_name("usage.py")))


@pytest.mark.parametrize("use", USAGE["CORRECT"])
def test_what_they_accept_runs(use):
    assert use() is None


@pytest.mark.parametrize("mistake", USAGE["mistakes"](Sprite(Mask.circle(8)), World()))
def test_what_they_refuse_fails(mistake):
    with pytest.raises((AttributeError, TypeError, ValueError)):
        mistake()
