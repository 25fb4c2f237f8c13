"""pygame surfaces, against what pygame reports for each pixel."""

import subprocess
import sys

import numpy as np
import pygame
import pytest

from hitmask import Mask
from hitmask._images import load_alpha, load_rgba

FORMATS = {
    "argb": (pygame.SRCALPHA, 32),
    "abgr": (pygame.SRCALPHA, 32, (0xFF, 0xFF00, 0xFF0000, 0xFF000000)),
    "rgba": (pygame.SRCALPHA, 32, (0xFF000000, 0xFF0000, 0xFF00, 0xFF)),
    "xrgb": (0, 32),
    "rgb": (0, 24),
    "bgr": (0, 24, (0xFF, 0xFF00, 0xFF0000, 0)),
    "565": (0, 16),
    "555": (0, 15),
    "4444": (pygame.SRCALPHA, 16),
    "1555": (pygame.SRCALPHA, 16, (0x7C00, 0x3E0, 0x1F, 0x8000)),
    "palette": (0, 8),
}


@pytest.fixture(params=FORMATS.values(), ids=FORMATS)
def surface(request):
    surface = pygame.Surface((21, 10), *request.param)
    rng = np.random.default_rng(4)
    colors = rng.integers(0, 256, (6, 4)).tolist()
    for x, y in np.ndindex(21, 10):
        surface.set_at((x, y), colors[rng.integers(6)])
    return surface


def reported(surface, *keys):
    width, height = surface.get_size()
    rgba = np.array([[tuple(surface.get_at((x, y))) for x in range(width)] for y in range(height)])
    for key in keys:
        rgba[(rgba[..., :3] == key[:3]).all(axis=2), 3] = 0
    return rgba


@pytest.mark.parametrize("area", [(0, 0, 21, 10), (3, 2, 9, 5), (20, 9, 1, 1), (5, 0, 16, 10)])
def test_pixels(surface, area):
    part = surface.subsurface(area)
    assert np.array_equal(load_alpha(part), reported(part)[..., 3])
    assert abs(load_rgba(part) - reported(part)).max() <= 1
    assert not part.get_locked()
    assert not surface.get_locked()


@pytest.mark.parametrize("flags", [0, pygame.RLEACCEL])
def test_its_own_key_and_the_callers_both_apply(surface, flags):
    own, given = surface.get_at((4, 4)), surface.get_at((0, 0))
    expected = reported(surface, own)[..., 3], reported(surface, own, given)[..., 3]
    surface.set_colorkey(own, flags)
    pygame.Surface((21, 10), 0, 32).blit(surface, (0, 0))  # RLE packs it at the first blit
    assert np.array_equal(load_alpha(surface) > 0, expected[0] > 0)
    assert Mask.from_image(surface) == Mask.from_array(expected[0] > 0)
    assert np.array_equal(load_alpha(surface, given) > 0, expected[1] > 0)
    assert np.array_equal(load_alpha(surface, "corner") > 0, expected[1] > 0)


def test_the_key_of_a_palette_is_one_index():
    surface = pygame.Surface((3, 1), 0, 8)
    surface.set_palette([(0, 0, 0)] * 3)
    surface.get_buffer().write(bytes([0, 1, 2]))
    surface.set_colorkey(1)
    assert load_alpha(surface).tolist() == [[255, 0, 255]]
    assert Mask.from_image(surface) == Mask.from_text("# #")
    assert load_alpha(surface, 2).tolist() == [[255, 0, 0]]


def test_a_key_across_many_bands():
    solid = np.random.default_rng(5).random((700, 301)) < 0.5
    surface = pygame.Surface((301, 700), 0, 32)
    pygame.surfarray.blit_array(surface, solid.T.astype(np.uint32))
    assert np.array_equal(load_alpha(surface, "black") > 0, solid)


def test_alpha_is_read_in_place():
    surface = pygame.Surface((4, 4), pygame.SRCALPHA)
    assert np.shares_memory(load_alpha(surface), pygame.surfarray.pixels_alpha(surface))


def test_an_error_leaves_no_lock():
    surface = pygame.Surface((4, 4), pygame.SRCALPHA)
    with pytest.raises(ValueError, match="palette") as caught:
        load_alpha(surface, 3)
    assert caught.traceback
    assert not surface.get_locked()


@pytest.mark.parametrize("size", [(0, 0), (0, 3), (3, 0)])
def test_an_empty_surface(size):
    assert load_rgba(pygame.Surface(size), "corner").shape == (size[1], size[0], 4)


def test_pygame_is_never_imported():
    code = (
        "import sys, hitmask._images as images; images.load_alpha(b'P1 1 1 1');"
        "sys.exit('pygame' in sys.modules)"
    )
    assert subprocess.run([sys.executable, "-c", code], check=False).returncode == 0
