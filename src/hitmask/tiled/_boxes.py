"""Testing many boxes against one at once."""

from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

from hitmask._base.rect import Rect

# A column for each box, and four rows: left, top, right and bottom.
Edges: TypeAlias = NDArray[np.int64]
_Edge: TypeAlias = int | NDArray[np.int64]


def edges_of(rects: list[Rect]) -> Edges:
    edges = [(rect.left, rect.top, rect.right, rect.bottom) for rect in rects]
    return np.array(edges, np.int64).reshape(-1, 4).T


def meet(edges: Edges, left: _Edge, top: _Edge, right: _Edge, bottom: _Edge) -> NDArray[np.bool_]:
    """Which of the boxes overlap that one."""
    across = (edges[0] < right) & (edges[2] > left)
    return np.asarray(across & (edges[1] < bottom) & (edges[3] > top))
