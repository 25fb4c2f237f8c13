"""NumPy arrays of RGB or RGBA pixels."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from hitmask._core import check_size
from hitmask._images.pixels import Bytes, Packed, reduce_alpha


def read_array(array: NDArray[Any]) -> Packed:
    """Read ``[y, x, channel]``, in place if it is contiguous 8-bit RGBA."""
    if array.ndim != 3 or array.shape[2] not in (3, 4):
        raise ValueError(
            f"an image array must have the shape (height, width, 3 or 4), not {array.shape}; "
            "Mask.from_array takes a 2-D array of solid pixels"
        )
    height, width, channels = array.shape
    check_size(width, height, "the image array")
    rgba = _as_bytes(np.asarray(array))
    if channels == 3:
        rgba = np.dstack([rgba, np.full((height, width), 255, np.uint8)])
    return Packed.from_rgba(rgba)


def _as_bytes(array: NDArray[Any]) -> Bytes:
    kind, size = array.dtype.kind, array.dtype.itemsize
    if kind not in "uif":
        raise TypeError(f"an image array must hold integers or floats, not {array.dtype}")
    if (kind, size) == ("u", 1):
        return array
    if (kind, size) == ("u", 2):
        result: Bytes = (array >> 8).astype(np.uint8)
    else:
        top = 1 if kind == "f" else 255
        if array.size and not 0 <= array.min() <= array.max() <= top:
            raise ValueError(
                f"an image array of {array.dtype} must hold values from 0 to {top}, "
                f"not from {array.min()} to {array.max()}"
            )
        result = (np.rint(array * 255) if kind == "f" else array).astype(np.uint8)
    result[..., 3:] = reduce_alpha(result[..., 3:], (array[..., 3:] != 0).view(np.uint8))
    return result
