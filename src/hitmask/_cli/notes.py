"""What each ``--help`` says after its options. The lines are printed as they are."""

ALL_COMMANDS = """\
Each command has its own --help. Only the demos need a display.

No command writes over a file that it has read, and an older output file is
replaced only once the new one is whole. An image that comes out all solid or
all empty gets a warning on standard error.

exit status:
  0    success; for check, a collision
  1    for check, no collision
  2    an error, which is one line on standard error
  130  Ctrl-C
  141  the reader of a pipe closed it
"""

CHECK = """\
All coordinates are A's: x runs right, and y down. For a miss, it says whether
the boxes overlap, and how far apart the shapes are.

--json prints one object, which always has these keys:
  collides     true or false
  area         the number of shared pixels
  point        [x, y] of the shared pixel nearest the middle of the overlap
  centroid     [x, y] of that middle
  bounds       [x, y, width, height] around the shared pixels
  extremes     topmost, bottommost, leftmost and rightmost, each [x, y]
  normal       a vector of length 1, from A towards B
  separation   the shortest [dx, dy] that frees B
  distance     between the nearest solid pixels: 0 for a collision, and null
               if an image is empty
  box_overlap  [x, y, width, height] where the boxes overlap, or null
For a miss, the keys from point to separation are null.

The exit status is 0 for a collision, 1 for none and 2 for an error.
"""

SHOW = """\
what it shows:
  an image     its mask
  frames       each frame above its name, and a list of animations and slices,
               with a warning for each one that cannot be read
  Aseprite     the same, and a list of its layers
  a Tiled map  its visible tile layers, and a list of all layers

A large drawing shrinks to fit the terminal, and a cell is then solid if any of
its pixels is. A terminal without block characters gets ASCII.

A BSAVE file needs --screen. Any other file may come through a pipe, as
/dev/stdin. A piped atlas needs --image.

--picture draws the first 4,096 frames. For an atlas or a map, it replaces only
a picture that hitmask made. For a folder, save it outside that folder.
"""

MASK = """\
what it saves:
                  as PNG                       as BSAVE, with --screen
  collision mask  white on a clear background  all bits set where solid, else 0
  AND mask        black on white               0 where solid, else all bits set

Mask.from_image loads the PNG of a collision mask as the same mask. If IN is a
BSAVE file, each of its pictures gets a mask. IN is never written over.
"""

DEMO = """\
The demos need an extra. In hitmask's folder, run: pip install ".[demos]"

Each demo shows its keys. With no audio device it is silent. Those that have a
window can also play themselves without one:

  hitmask demo digger --frames 600 --record digger.gif
"""
