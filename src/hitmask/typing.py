"""The names that hitmask's signatures use, for annotating your own code.

hitmask ships its types for mypy, pyright and the editors built on them. NumPy's numbers and arrays
pass wherever the core takes a number or a pair, and a single number comes back as Python's own.

A checker takes ``sprite.scale`` for one number, so that ``sprite.scale *= 1.1`` passes. Where you
have set a pair, test for it with ``isinstance(sprite.scale, tuple)``. A checker cannot see the
length of a pair, or whether a number is whole. The call checks those.
"""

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
"""A ``Sprite``, a ``Terrain`` or a ``RectLike``."""
Ignored: TypeAlias = Shape | Iterable[Shape] | None
"""A ``Shape``, several, or ``None``."""
Layers: TypeAlias = str | Iterable[str] | None
"""A layer's name, several names, or ``None`` for all."""
