"""Blend modes, against a slow version that takes a pixel at a time."""

import math

import aseprite_writer as ase
import numpy as np
import pytest
from aseprite_writer import cel, layer

from hitmask import LimitError
from hitmask._images import load_alpha, load_rgba
from hitmask._images.aseprite import rendering
from hitmask._images.blending import MODES, blend

NUMBERS = {
    "normal": 0, "multiply": 1, "screen": 2, "overlay": 3, "darken": 4, "lighten": 5,
    "color-dodge": 6, "color-burn": 7, "hard-light": 8, "soft-light": 9, "difference": 10,
    "exclusion": 11, "add": 16, "subtract": 17, "divide": 18,
}  # fmt: skip
each_mode = pytest.mark.parametrize("mode", NUMBERS)


def times(a, b):
    product = a * b + 128
    return (product + (product >> 8)) >> 8


def ratio(a, b):
    return 0 if a == 0 else 255 if a >= b else (a * 255 + b // 2) // b


def soft_light(b, s):
    if s <= 0.5:
        return b - (1 - 2 * s) * b * (1 - b)
    return b + (2 * s - 1) * ((((16 * b - 12) * b + 4) * b if b <= 0.25 else math.sqrt(b)) - b)


def hard_light(b, s):
    return times(b, 2 * s) if s < 128 else b + (2 * s - 255) - times(b, 2 * s - 255)


def mix(mode, b, s):
    """One channel of an opaque source `s` over an opaque backdrop `b`."""
    return {
        "normal": s,
        "multiply": times(b, s),
        "screen": 255 - times(255 - b, 255 - s),
        "overlay": hard_light(s, b),
        "darken": min(b, s),
        "lighten": max(b, s),
        "color-dodge": ratio(b, 255 - s),
        "color-burn": 255 - ratio(255 - b, s),
        "hard-light": hard_light(b, s),
        "soft-light": int(soft_light(b / 255, s / 255) * 255 + 0.5),
        "difference": abs(b - s),
        "exclusion": b + s - 2 * times(b, s),
        "add": min(b + s, 255),
        "subtract": max(b - s, 0),
        "divide": ratio(b, s),
    }[mode]


def aseprite_pixel(under, over, mode, opacity):
    back, alpha = under[3], times(over[3], opacity)
    if not alpha:
        return under
    total, result = back + alpha - times(back, alpha), []
    for b, s in zip(under[:3], over[:3], strict=True):
        plain, mixed = (b + math.trunc((c - b) * alpha / total) for c in (s, mix(mode, b, s)))
        level = plain + times(mixed - plain, back)
        result.append(level + times(mixed - level, times(back, alpha)))
    return [*result, total]


def tiled_pixel(under, over, mode, opacity):
    """Premultiplied, and not rounded, as in the SVG compositing specification."""
    back, alpha, opacity = under[3] / 255, over[3] / 255, opacity / 255
    result = []
    for b, s in zip([*under[:3], 255], [*over[:3], 255], strict=True):
        both = mix(mode, b, s) if len(result) < 3 else 255
        drawn = both * alpha * back + s * alpha * (1 - back) + b * back * (1 - alpha)
        if mode == "add":
            drawn = min(s * alpha + b * back, 255)
        result.append(b * back + (drawn - b * back) * opacity)
    return result


def slowly(pixel, under, over, *rest):
    pairs = zip(*(np.reshape(each, (-1, 4)).tolist() for each in (under, over)), strict=True)
    return np.reshape([pixel(*pair, *rest) for pair in pairs], np.shape(under))


def pictures(seed, count, channels=4):
    """Random levels, of which half are those where a formula changes."""
    rng, shape = np.random.default_rng(seed), (count, 16, 24, channels)
    edges = rng.choice([0, 0, 1, 63, 64, 127, 128, 254, 255, 255], shape)
    return np.where(rng.random(shape) < 0.5, edges, rng.integers(0, 256, shape)).astype(np.uint8)


def drawn(*layers):
    """Each layer is its picture, its mode and its opacity."""
    canvas = np.zeros_like(layers[0][0])
    for picture, mode, opacity in layers:
        canvas = slowly(aseprite_pixel, canvas, picture, mode, opacity)
    return canvas


def test_every_mode_is_tested():
    assert set(MODES) == set(NUMBERS)


@each_mode
@pytest.mark.parametrize("opacity", [255, 150, 1])
def test_as_tiled_draws(mode, opacity):
    under, over = pictures(opacity, 2)
    expected = slowly(tiled_pixel, under, over, mode, opacity)
    blend(under, over, opacity, mode, as_aseprite=False)
    premultiplied = np.dstack([under[..., :3] * (under[..., 3:] / 255), under[..., 3]])
    assert np.abs(premultiplied - expected).max() < 2.5


@each_mode
@pytest.mark.parametrize("bits", [32, 16, 8])
def test_an_aseprite_layer(mode, bits):
    stored, palette = pictures(bits, 2, bits // 8), pictures(0, 1).reshape(-1, 4)[:256]
    palette[0] = 0
    under, over = {32: stored, 16: stored[..., [0, 0, 0, -1]], 8: palette[stored[..., 0]]}[bits]
    chunks = [ase.palette(*palette.tolist()), layer(), layer(blend=NUMBERS[mode], opacity=240)]
    data = ase.file(
        (24, 16), [*chunks, cel(0, stored[0]), cel(1, stored[1], opacity=200)], bits=bits
    )
    expected = drawn((under, "normal", 255), (over, mode, times(240, 200)))
    assert np.array_equal(load_rgba(data), expected)
    assert np.array_equal(
        load_alpha(data), drawn((under, "normal", 255), (over, "normal", 188))[..., 3]
    )
    key = expected[expected[..., 3].argmax() // 24, expected[..., 3].argmax() % 24, :3]
    keyed = expected[..., 3] * (expected[..., :3] != key).any(axis=2)
    assert np.array_equal(load_alpha(data, key.tolist()), keyed)


@each_mode
def test_an_aseprite_group_has_a_mode_only_if_it_is_drawn_apart(mode):
    ground, first, second = pictures(5, 3)
    group = layer(role="group", blend=NUMBERS[mode], opacity=200)
    layers = [layer(), group, layer(level=1, blend=10), layer(level=1, blend=1)]
    chunks = [*layers, cel(0, ground), cel(2, first), cel(3, second)]
    bottom, inside = (
        (ground, "normal", 255),
        [(first, "difference", 255), (second, "multiply", 255)],
    )
    apart = drawn(bottom, (drawn(*inside), mode, 200))
    assert np.array_equal(load_rgba(ase.file((24, 16), chunks, flags=3)), apart)
    assert np.array_equal(load_rgba(ase.file((24, 16), chunks)), drawn(bottom, *inside))


def test_a_mode_is_charged_for_in_a_picture_but_not_in_a_mask(monkeypatch):
    monkeypatch.setattr(rendering, "MAX_BLENDED_PIXELS", 4 * 24 * 16)
    plain, mixed = (ase.file((24, 16), [layer(blend=n), cel(0, *pictures(6, 1))]) for n in (0, 1))
    assert np.array_equal(load_rgba(plain)[..., 3], load_alpha(mixed))
    with pytest.raises(LimitError, match="too many pixels"):
        load_rgba(mixed)
