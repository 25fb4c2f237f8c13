"""Users' arrays, of any numeric type and layout, in the forms that the core reads."""

from __future__ import annotations

import math
from itertools import zip_longest
from typing import TYPE_CHECKING, Any

import numpy as np

from hitmask._base.errors import LimitError
from hitmask._core import MAX_COORDINATE, MAX_RESULTS, check_size, limit_text, wrong_type

if TYPE_CHECKING:
    from numpy.typing import ArrayLike, NDArray


def solid_pixels(values: ArrayLike) -> NDArray[Any]:
    """One byte for each pixel, which is zero where the value is."""
    array = _numbers(values, "array")
    if array.ndim != 2:
        hint = "; Mask.from_image reads colours" if array.ndim == 3 else ""
        raise ValueError(f"array must have two dimensions [y, x], not shape {array.shape}{hint}")
    check_size(array.shape[1], array.shape[0], "the mask")
    if array.dtype.kind == "f" and not np.isfinite(array).all():
        raise ValueError("array must be finite, but holds NaN or infinity")
    return array if array.itemsize == 1 else np.not_equal(array, 0)


def batch_columns(
    positions: ArrayLike,
    index: ArrayLike | None,
    angles: ArrayLike | None,
    scales: ArrayLike | None,
    flip_x: ArrayLike,
    flip_y: ArrayLike,
    masks: int,
) -> tuple[NDArray[Any] | None, ...]:
    """A batch's arrays, contiguous and in the core's types. It checks the values, row by row."""
    points = _rows(positions, "positions")
    if points.ndim != 2 or points.shape[1] != 2:
        raise ValueError(f"positions must have shape (n, 2), not {points.shape}")
    count = len(points)
    if count > MAX_RESULTS:
        limit = limit_text(MAX_RESULTS)
        raise LimitError(f"positions has {count:,} rows; the limit of a batch is {limit}")
    if index is None and masks != 1 and count:
        raise ValueError(f"index must say which of the {masks} masks each sprite has")
    return (
        _packed(points, np.float64),
        None if index is None else _indices(_column(index, "index", count), masks),
        None if angles is None else _packed(_column(angles, "angles", count), np.float64),
        None if scales is None else _packed(_column(scales, "scales", count), np.float64),
        _flips(flip_x, flip_y, count),
    )


def batch_deltas(deltas: ArrayLike, count: int, name: str) -> NDArray[Any]:
    """A pair for each of `count` sprites, or one pair for all."""
    array = _rows(deltas, name)
    if array.shape not in ((count, 2), (2,)):
        raise ValueError(f"{name} must have shape ({count}, 2) or (2,), not {array.shape}")
    return _packed(array, np.float64)


def ray_ends(
    starts: ArrayLike, ends: ArrayLike
) -> tuple[tuple[int, ...], NDArray[Any], NDArray[Any]]:
    """The shape that two arrays of points broadcast to, and each as rows or as one pair."""
    first, last = _points(starts, "starts"), _points(ends, "ends")
    # Count them first: on 32 bits, NumPy refuses 2**31 rays as if their shapes did not broadcast.
    sides = zip_longest(first.shape[-2::-1], last.shape[-2::-1], fillvalue=1)
    if (count := math.prod(b if a == 1 else a for a, b in sides)) > MAX_RESULTS:
        limit = limit_text(MAX_RESULTS)
        raise LimitError(f"starts and ends make {count:,} rays; the limit of one call is {limit}")
    try:
        shape = np.broadcast(first[..., 0], last[..., 0]).shape
    except (ValueError, RuntimeError):  # the second is for too many dimensions
        raise ValueError(
            f"starts of shape {first.shape} and ends of shape {last.shape} do not broadcast"
        ) from None
    return shape, _spread(first, shape), _spread(last, shape)


def point_rows(values: ArrayLike, name: str) -> tuple[tuple[int, ...], NDArray[Any]]:
    """The shape of an array of points, and the points as rows, or as one pair."""
    points = _points(values, name)
    if (count := points.size // 2) > MAX_RESULTS:
        limit = limit_text(MAX_RESULTS)
        raise LimitError(f"{name} has {count:,} points; the limit of one call is {limit}")
    rows = _packed(points, np.float64)
    return points.shape, rows if rows.ndim == 1 else rows.reshape(-1, 2)


def check_points(values: ArrayLike, name: str) -> None:
    """Raise the error for the first point that is not finite, or is past the limit."""
    points = _packed(_points(values, name), np.float64)
    bad = ~(np.abs(points) <= MAX_COORDINATE).all(axis=-1)
    if not bad.any():
        return
    row = np.unravel_index(bad.argmax(), bad.shape)
    where = f"{name}[{', '.join(map(str, row))}]" if row else name
    point = tuple(points[row].tolist())
    if not np.isfinite(point).all():
        raise ValueError(f"{where} must be finite, not {point}") from None
    limit = limit_text(MAX_COORDINATE)
    raise LimitError(f"{where} must be within {limit} of zero, not {point}") from None


def save_columns(*columns: bytes) -> tuple[bytes, ...]:
    """A batch's own arrays as little-endian bytes, so that a pickle opens on any machine."""
    return tuple(
        np.frombuffer(column, f"={kind}").astype(f"<{kind}").tobytes()
        for column, kind in zip(columns, ("f8", "u4", "f8", "f8", "u1"), strict=True)
    )


def load_columns(
    positions: bytes, index: bytes, angles: bytes, scales: bytes = b"", flips: bytes = b""
) -> dict[str, Any]:
    """The reverse of `save_columns`, as the arguments of a batch."""
    turns, factors = np.frombuffer(angles, "<f8"), np.frombuffer(scales, "<f8")
    flip_y, flip_x = np.divmod(np.frombuffer(flips, "u1"), 2)
    optional = {"angles": turns, "scales": factors, "flip_x": flip_x, "flip_y": flip_y}
    return {
        "positions": np.frombuffer(positions, "<f8").reshape(-1, 2),
        "index": np.frombuffer(index, "<u4"),
        **{name: column for name, column in optional.items() if column.size},
    }


def _numbers(values: ArrayLike, name: str) -> NDArray[Any]:
    try:
        array = np.asarray(values)
    except ValueError:
        raise ValueError(f"{name} is ragged: its rows must all be of one length") from None
    if array.dtype.kind in "biuf":
        return array
    # Fractions, decimals and very large integers come as objects.
    if array.dtype.kind == "O" and all(hasattr(item, "__float__") for item in array.flat):
        try:
            return array.astype(np.float64)
        except OverflowError:
            raise LimitError(f"{name} holds a number that is too large") from None
    raise wrong_type(name, "an array of real numbers", values)


def _rows(values: ArrayLike, name: str) -> NDArray[Any]:
    array = _numbers(values, name)
    return array.reshape(0, 2) if array.shape == (0,) else array


def _points(values: ArrayLike, name: str) -> NDArray[Any]:
    array = _rows(values, name)
    if array.shape[-1:] != (2,):
        raise ValueError(f"{name} must have shape (..., 2), not {array.shape}")
    return array


def _spread(points: NDArray[Any], shape: tuple[int, ...]) -> NDArray[Any]:
    if 0 in shape:
        return np.empty((0, 2))
    points = _packed(points, np.float64)
    if points.size == 2:
        return points.reshape(2)
    if points.shape[:-1] != shape:
        # NumPy copies a pair several times as fast when it is one number.
        pairs = np.broadcast_to(points.view(np.complex128)[..., 0], shape)
        points = np.ascontiguousarray(pairs).view(np.float64)
    return points.reshape(-1, 2)


def _column(values: ArrayLike, name: str, count: int) -> NDArray[Any]:
    array = _numbers(values, name)
    if array.ndim == 0:
        return np.broadcast_to(array, (count,))
    if array.shape != (count,):
        raise ValueError(f"{name} must have shape ({count},), as positions has, not {array.shape}")
    return array


def _flips(flip_x: ArrayLike, flip_y: ArrayLike, count: int) -> NDArray[Any] | None:
    """A byte for each sprite, with 1 for `flip_x` and 2 for `flip_y`."""
    if flip_x is False and flip_y is False:
        return None
    flips = np.zeros(count, np.uint8)
    for bit, values, name in (1, flip_x, "flip_x"), (2, flip_y, "flip_y"):
        flags = _column(values, name, count)
        if flags.dtype != bool and (wrong := np.flatnonzero((flags != 0) & (flags != 1))).size:
            raise ValueError(f"{name}[{wrong[0]}] must be True or False, not {flags[wrong[0]]}")
        flips += flags.astype(np.uint8) * np.uint8(bit)
    return flips


def _indices(array: NDArray[Any], masks: int) -> NDArray[Any]:
    if array.dtype.kind == "f":
        array = _packed(array, np.float64)
        if (broken := np.flatnonzero(array != np.floor(array))).size:
            raise ValueError(f"index[{broken[0]}] must be whole, not {array[broken[0]]}")
        array = array.clip(-1, masks)  # still out of range, but safe to convert
    return _packed(array, np.int64)


def _packed(array: NDArray[Any], kind: type[np.generic]) -> NDArray[Any]:
    if array.dtype == kind and array.flags.c_contiguous and array.flags.aligned:
        return array
    with np.errstate(over="ignore", invalid="ignore"):
        return array.astype(kind, order="C")
