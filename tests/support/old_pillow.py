"""hitmask runs on Pillow 11.0, which cannot do all that the tests ask of it."""

import PIL
import pytest


def skip(reason):
    if tuple(map(int, PIL.__version__.split(".")[:2])) < (11, 3):
        pytest.skip(f"before 11.3, Pillow {reason}")
