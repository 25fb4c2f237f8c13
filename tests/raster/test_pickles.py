"""Pickles of the drawing types, as the first release saved them, must always open."""

import pickle
from pathlib import Path

import numpy as np

from hitmask import Mask
from hitmask.raster import Canvas, MaskedSprite
from hitmask.text import TextSprite

FIXTURE = Path(__file__).parents[1] / "fixtures" / "drawing-version-1.pickle"
BACKGROUND = np.arange(24).reshape(4, 6) % 16


def samples():
    canvas = Canvas.from_array(BACKGROUND, 4)
    canvas.palette[3] = (1, 2, 3)
    sprite = MaskedSprite(Canvas.from_array([[9, 0], [0, 9]], 4))
    sprite.draw(canvas, (1, 1))
    return canvas, sprite, TextSprite(2.5, 1, 2, 2, "y  z", data="kept")


def test_the_first_format_opens():
    canvas, sprite, text = pickle.loads(FIXTURE.read_bytes())
    assert np.array_equal(canvas.pixels, samples()[0].pixels)
    assert tuple(canvas.palette[3]) == (1, 2, 3)
    sprite.erase()
    assert np.array_equal(canvas.pixels, BACKGROUND)
    assert (text.position, text.bitmap, text.snap, text.data) == ((2.5, 1), "y  z", "round", "kept")
    assert text.mask == Mask.from_text(["# ", " #"])
