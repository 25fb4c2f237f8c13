"""The names that hitmask's signatures use, for annotating your own code."""

from collections.abc import Iterable
from typing import TypeAlias

from hitmask._base.types import (
    ArrayLike,
    ColorKey,
    Cover,
    Flag,
    ImageSource,
    Pair,
    Path,
    Pivot,
    Pixel,
    Real,
    RectLike,
    Snap,
    Vector,
    Whole,
)
from hitmask._core import Sprite, Terrain

__all__ = [
    "ArrayLike",
    "ColorKey",
    "Cover",
    "Flag",
    "Ignored",
    "ImageSource",
    "Layers",
    "Pair",
    "Path",
    "Pivot",
    "Pixel",
    "Real",
    "RectLike",
    "Shape",
    "Snap",
    "Vector",
    "Whole",
]

Shape: TypeAlias = Sprite | Terrain | RectLike
"""A `Sprite`, a `Terrain` or a `RectLike`."""
Ignored: TypeAlias = Shape | Iterable[Shape] | None
"""A `Shape`, several, or ``None``."""
Layers: TypeAlias = str | Iterable[str] | None
"""A layer's name, several names, or ``None`` for all."""
