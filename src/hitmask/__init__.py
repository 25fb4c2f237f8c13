"""Pixel-perfect sprite collision: whether, where and when, at any angle.

Two sprites collide only where a solid pixel of each lies on the same screen pixel.
"""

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
    "Rect",
    "Sprite",
    "Terrain",
    "World",
    "kernel",
]
