"""`raster` refuses what the core refuses, with the same errors."""

import pickle

import pytest
from bad_input import BAD_NUMBERS, BAD_POINTS, BAD_SHAPES, refused

from hitmask.raster import Canvas, MaskedSprite, bload, bsave

PICTURE = Canvas.from_array([[1, 0, 2]], 8)


def refuses_all(table, call, name):
    canvas, sprite = Canvas(5, 5), MaskedSprite(PICTURE)
    sprite.draw(canvas, (1, 1))
    before = pickle.dumps(sprite)
    for value, error in table:
        with refused(error, name):
            call(canvas, sprite, value)
        assert pickle.dumps(sprite) == before


@pytest.mark.parametrize(
    "call",
    [
        lambda c, s, v: c.point(v),
        lambda c, s, v: c.pset(v, 1),
        lambda c, s, v: c.put(PICTURE, v),
        lambda c, s, v: c.blit(PICTURE, v),
        lambda c, s, v: s.draw(c, v),
    ],
)
def test_bad_points(call):
    refuses_all(BAD_POINTS, call, "position")


@pytest.mark.parametrize(
    ("name", "call"),
    [
        ("width", lambda c, s, v: Canvas(v, 1)),
        ("height", lambda c, s, v: Canvas(1, v)),
        ("depth", lambda c, s, v: Canvas(1, 1, v)),
        ("depth", lambda c, s, v: Canvas.from_array([[0]], v)),
        ("color", lambda c, s, v: c.pset((0, 0), v)),
        ("key", lambda c, s, v: c.blit(PICTURE, (0, 0), key=v)),
        ("key", lambda c, s, v: c.and_mask(key=v)),
        ("key", lambda c, s, v: c.to_mask(key=v)),
        ("key", lambda c, s, v: MaskedSprite(PICTURE, key=v)),
        ("screen", lambda c, s, v: bload("ART.BSV", v)),
        ("screen", lambda c, s, v: bsave("ART.BSV", c, v)),
    ],
)
def test_bad_numbers(name, call, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    refuses_all(BAD_NUMBERS, call, name)


def test_bad_rectangles():
    refuses_all(BAD_SHAPES, lambda c, s, v: c.get(v), "rect")
