"""NumPy arrays as images."""

import sys

import numpy as np
import pytest

from hitmask import LimitError, Mask
from hitmask._images import load_alpha, load_rgba

RGBA = np.random.default_rng(3).integers(0, 256, (5, 7, 4), np.uint8)


@pytest.mark.parametrize(
    "array", [RGBA, RGBA[::-1, ::2], RGBA.swapaxes(0, 1), RGBA[..., ::-1], RGBA[:0], RGBA[:, :0]]
)
def test_any_strides(array):
    assert np.array_equal(load_alpha(array), array[..., 3])
    assert np.array_equal(load_rgba(array), array)


def test_only_alpha_is_a_view():
    assert np.shares_memory(load_alpha(RGBA), RGBA)
    assert not np.shares_memory(load_rgba(RGBA), RGBA)


def test_rgb_is_opaque():
    assert (load_alpha(RGBA[..., :3]) == 255).all()


@pytest.mark.parametrize("array", [RGBA.astype(int), RGBA.astype(">u2") * 257, RGBA / 255])
def test_other_number_types(array):
    assert np.array_equal(load_rgba(array), RGBA)


@pytest.mark.parametrize("faint", [np.uint16(1), np.float32(1e-9)])
def test_faint_alpha_is_not_lost(faint):
    assert load_alpha(np.full((1, 1, 4), faint)).tolist() == [[1]]


@pytest.mark.parametrize(
    ("array", "error", "cause"),
    [
        (RGBA[..., 0], ValueError, "from_array"),
        (RGBA[..., :2], ValueError, "shape"),
        (RGBA * 1.0, ValueError, "0 to 1"),
        (RGBA * np.nan, ValueError, "nan"),
        (RGBA.astype(int) - 256, ValueError, "0 to 255"),
        (RGBA > 0, TypeError, "bool"),
    ],
)
def test_bad_arrays(array, error, cause):
    with pytest.raises(error, match=cause):
        load_alpha(array)


@pytest.mark.skipif(sys.maxsize < 2**32, reason="no array is so large on 32 bits")
def test_a_huge_array_is_refused_before_it_is_copied():
    with pytest.raises(LimitError, match="be 40000 by 40000 pixels"):
        load_alpha(np.broadcast_to(np.uint8(0), (40_000, 40_000, 4)))


@pytest.mark.parametrize("dtype", ["i1", "i2", ">i4", "i8", "f2", "f8", object])
def test_negative_numbers_are_solid_in_a_mask(dtype):
    mask = Mask.from_array(np.array([[-1, 0, -128, 1, -0.0]]).astype(dtype))
    assert mask.to_text() == "# ## "
