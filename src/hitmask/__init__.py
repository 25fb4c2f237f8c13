"""Pixel-perfect sprite collision: whether, where and when, at any angle.

Two sprites collide only where a solid pixel of each lies on the same screen pixel.
"""

import typing as _typing

from hitmask._base.errors import Error, FormatError, LimitError
from hitmask._base.rect import Change, Rect
from hitmask._core import (
    Batch,
    Contact,
    Contacts,
    Hit,
    Hits,
    Mask,
    Move,
    Navigator,
    Sprite,
    Terrain,
    World,
    kernel,
)

__all__ = [
    "Batch",
    "Change",
    "Contact",
    "Contacts",
    "Error",
    "FormatError",
    "Hit",
    "Hits",
    "LimitError",
    "Mask",
    "Move",
    "Navigator",
    "Rect",
    "Sprite",
    "Terrain",
    "World",
    "kernel",
]

__version__: str
"""The installed release, such as ``"1.2.0"``."""

# A type checker that saw this function would accept every misspelt name.
if not _typing.TYPE_CHECKING:

    def __getattr__(name: str) -> str:
        if name != "__version__":
            raise AttributeError(f"module 'hitmask' has no attribute {name!r}")
        from importlib import metadata  # slower to import than hitmask is

        try:
            return metadata.version("hitmask")
        except metadata.PackageNotFoundError:
            raise AttributeError(
                "hitmask has no __version__ here: it was copied without its .dist-info folder"
            ) from None
