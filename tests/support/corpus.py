"""Real files with right answers. They lie outside the project, and may be absent."""

import hashlib
import json
import os
from pathlib import Path

import numpy as np
import pytest

_DEFAULT = Path(__file__).resolve().parents[3] / "shared" / "corpus"
ROOT = Path(os.environ.get("HITMASK_CORPUS", _DEFAULT))
_ANSWERS = ROOT / "expected.json"
_EXPECTED = json.loads(_ANSWERS.read_text("utf-8")) if _ANSWERS.exists() else {}

needed = pytest.mark.skipif(not _EXPECTED, reason="no corpus: set HITMASK_CORPUS to its folder")


def cases(section):
    """Parameters (path, expected) for each entry of one section of the answers."""
    entries = _EXPECTED.get(section, {}).items()
    found = [pytest.param(ROOT / name, expected, id=name) for name, expected in entries]
    return found or [pytest.param(None, None, marks=needed)]


def figure(solid):
    """The size, count and hash of a boolean array, as the answers give them."""
    return {
        "size": [solid.shape[1], solid.shape[0]],
        "count": int(solid.sum()),
        "sha256": hashlib.sha256(np.packbits(solid, axis=1).tobytes()).hexdigest()[:16],
    }
