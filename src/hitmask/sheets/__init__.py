"""The frames and animations of a sprite, with a mask and a picture for each frame.

``load`` reads a folder of frames or a file from an art tool, and ``grid`` cuts up an image of equal
cells. Both give a ``Sheet``.

A small file can describe a huge picture, so each of these is a ``LimitError``:

- Over a million frames, frames in tags, slices times frames, or files under a folder.
- Over 2**32 pixels in all frames or in all pages, with each row rounded up to 64.
- Over 2**28 pixels in the box that an animation or an Aseprite frame paints, in one cel, or in a
  file's tilesets.
- Over 2**30 pixels in the cels of an Aseprite file's different frames, where a placed tile counts 8
  more. With a ``colorkey``, or in one picture, the limit is a quarter of that.

JSON and XML must be in UTF-8 or UTF-16, nest at most 100 deep, and declare no XML entities.
"""

from hitmask.sheets._animation import Animation
from hitmask.sheets._frame import Frame, Slice
from hitmask.sheets._grid import grid
from hitmask.sheets._load import load
from hitmask.sheets._sheet import Sheet

__all__ = ["Animation", "Frame", "Sheet", "Slice", "grid", "load"]

# Pickles and help pages name the public module.
Animation.__module__ = Frame.__module__ = Sheet.__module__ = Slice.__module__ = __name__
