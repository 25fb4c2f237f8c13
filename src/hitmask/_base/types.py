"""The aliases of ``hitmask.typing`` that need no native type, so that every layer can name them.

This loads NumPy and Pillow, so code that needs neither imports it under ``TYPE_CHECKING``.
"""

from os import PathLike
from typing import IO, Any, Literal, Protocol, SupportsFloat, SupportsIndex, TypeAlias

import numpy as np
import numpy.typing as npt
from PIL.Image import Image


class Numbers(Protocol):
    """A short row of real numbers: a tuple, list, ``Vector2``, ``Rect`` or NumPy row."""

    def __len__(self) -> int: ...
    def __getitem__(self, index: int, /) -> Any: ...


class Surface(Protocol):
    """A pygame ``Surface``, described so that pygame need not be installed."""

    def get_pitch(self) -> int: ...
    def get_bytesize(self) -> int: ...


Real: TypeAlias = SupportsFloat | SupportsIndex
"""Any real number, such as an int, a float, a ``Fraction`` or one of NumPy's."""
Whole: TypeAlias = SupportsIndex | SupportsFloat
"""A ``Real`` whose value is whole, such as ``3`` or ``3.0``. Only the call can check that."""
Flag: TypeAlias = bool | Real
"""``True`` or ``False``, NumPy's included, or a number for one."""
Pair: TypeAlias = Numbers
"""``(x, y)`` of any real numbers, in a tuple, list, ``Vector2`` or NumPy row."""
RectLike: TypeAlias = Numbers
"""``(x, y, width, height)`` of any real numbers, pygame's ``Rect`` and ``FRect`` included."""
ArrayLike: TypeAlias = npt.ArrayLike | Numbers | Real
"""A NumPy array of real numbers, or whatever NumPy makes one from, such as a list of pairs."""
Pixel: TypeAlias = tuple[int, int]
"""A result that is a tuple of two ints."""
Vector: TypeAlias = tuple[float, float]
"""A result that is a tuple of two floats."""
Path: TypeAlias = str | PathLike[str]
"""A string or a ``pathlib.Path``."""
ImageSource: TypeAlias = (
    Path | IO[bytes] | bytes | bytearray | memoryview | Image | Surface | npt.NDArray[Any]
)
"""A path, an open file, a file's bytes, a Pillow image, a pygame ``Surface`` or an array."""
ColorKey: TypeAlias = Numbers | int | np.integer[Any] | str
"""A colour as its channels or its name, a palette index, or ``"corner"``."""
Snap: TypeAlias = Literal["floor", "trunc", "round"]
"""``"floor"``, ``"trunc"`` or ``"round"``."""
Cover: TypeAlias = Literal["center", "any"]
"""``"center"`` or ``"any"``."""
PivotName: TypeAlias = Literal[
    "topleft",
    "midtop",
    "topright",
    "midleft",
    "center",
    "midright",
    "bottomleft",
    "midbottom",
    "bottomright",
]
Pivot: TypeAlias = Pair | PivotName | None
"""A ``Pair``, ``None``, or the name of a point of a ``pygame.Rect``, such as ``"midbottom"``."""
