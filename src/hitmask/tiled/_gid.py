"""Global tile ids, Tiled's "gids": the numbers by which cells and objects name their tiles.

bit   31       30       29          28                 27 ... 0
      flip x   flip y   transpose   (hexagonal maps)   tile id, or 0 for no tile
"""

from hitmask._core import limit_text

FLIP_X, FLIP_Y, TRANSPOSE = 1 << 31, 1 << 30, 1 << 29
ID_BITS = (1 << 28) - 1
MAX_GID = 2**32 - 1
VALID_GID = f"a tile id below {limit_text(MAX_GID + 1)}"
