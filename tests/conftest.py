import os
import sys

import pytest
import webassembly

import hitmask
from hitmask import _core

os.environ.setdefault("SDL_VIDEODRIVER", "dummy")
os.environ.setdefault("SDL_AUDIODRIVER", "dummy")
os.environ.setdefault("PYGAME_HIDE_SUPPORT_PROMPT", "1")
if sys.platform == "emscripten":
    webassembly.skip_what_is_absent()


@pytest.fixture(params=_core.kernels)
def kernel(request):
    """Runs a test once on every kernel that this CPU has."""
    _core.use_kernel(request.param)
    yield request.param
    _core.use_kernel(hitmask.kernel)
