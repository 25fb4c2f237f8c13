"""Sprite sheets, atlases and animated images as masks.

`load` reads a folder of frames or what art tools export, and `grid` cuts a plain sheet. Either
gives a `Sheet`, whose masks are upright and untrimmed, so they line up with the frames as drawn.
"""

from hitmask.sheets._animation import Animation
from hitmask.sheets._frame import Frame, Slice
from hitmask.sheets._grid import grid
from hitmask.sheets._load import load
from hitmask.sheets._sheet import Sheet

__all__ = ["Animation", "Frame", "Sheet", "Slice", "grid", "load"]

# Pickles and help pages name the public module.
Animation.__module__ = Frame.__module__ = Sheet.__module__ = Slice.__module__ = __name__
