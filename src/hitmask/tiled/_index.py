"""The cells or tile objects of one layer, found by the pixels that they cover."""

from collections.abc import Iterator
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from hitmask._base.rect import Rect
from hitmask._core import Sprite, checked_rect
from hitmask._documents import Node
from hitmask.tiled._budget import located
from hitmask.tiled._gid import ID_BITS
from hitmask.tiled._layer import LayerTree
from hitmask.tiled._layer_data import Chunk
from hitmask.tiled._object import MapObject, as_part, on_layer
from hitmask.tiled._object_reader import ObjectReader
from hitmask.tiled._tile_masks import Part, TileMasks, cell_pose
from hitmask.tiled._tileset import Tile

# A row for each cell: the x and y of its bottom-left corner in the world, and its gid.
Cells = NDArray[np.int64]
# A column for each box, and four rows: left, top, right and bottom.
_Edges = NDArray[np.int64]
_Edge = int | NDArray[np.int64]
_Size = tuple[int, int]

_ROWS_AT_ONCE = 4096


class TileGrid:
    """Finds cells without going through the whole layer. A tile may reach beyond its cell."""

    def __init__(
        self, tree: LayerTree, tiles: dict[int, Tile], masks: TileMasks, size: _Size, order: str
    ) -> None:
        self.tiles = tiles
        self._tree = tree
        self._masks = masks
        self._cell_size = size
        self._x_order = -1 if order.startswith("left") else 1
        self._y_order = -1 if order.endswith("up") else 1
        self._poses = {g: cell_pose(t, masks.of(t, g), g, size) for g, t in sorted(tiles.items())}
        self._gids = np.array(list(self._poses), np.uint32)
        self._chunks = [chunk for chunk in tree.chunks if (chunk.gids & ID_BITS).any()]
        with located(tree.node):
            # For each gid, a sprite that stands on (0, 0).
            self.sprites = {gid: Sprite(**pose) for gid, pose in self._poses.items()}
            self._areas = [checked_rect(self._area(chunk), "the layer") for chunk in self._chunks]
        self._chunk_edges = _edges_of(self._areas)
        self._tile_edges = _edges_of([sprite.box for sprite in self.sprites.values()])
        # How far any tile reaches from the bottom-left corner of its cell.
        low, high = self._tile_edges.min(axis=1, initial=0), self._tile_edges.max(axis=1, initial=0)
        self._reach: list[int] = [*low[:2].tolist(), *high[2:].tolist()]

    def cells(self, rect: Rect | None = None) -> Iterator[Cells]:
        """All cells that hold a tile, or those whose tile's box meets `rect`; some at a time."""
        if rect is None:
            for chunk, area in zip(self._chunks, self._areas, strict=True):
                yield self._occupied(chunk.gids, area.x, area.y)
            return
        # The corners of the cells that could reach it lie strictly within these.
        left, top = rect.left - self._reach[2], rect.top - self._reach[3]
        right, bottom = rect.right - self._reach[0], rect.bottom - self._reach[1]
        width, height = self._cell_size
        for index in np.flatnonzero(_meet(self._chunk_edges, left, top, right, bottom)).tolist():
            x, y, _, _ = self._areas[index]
            column, row = max((left - x) // width + 1, 0), max((top - y) // height, 0)
            stop_column, stop_row = -((x - right) // width), -((y - bottom) // height) - 1
            gids = self._chunks[index].gids[row:stop_row, column:stop_column]
            cells = self._occupied(gids, x + column * width, y + row * height)
            if len(cells):
                xs, ys, found = cells.T
                edges = self._tile_edges[:, np.searchsorted(self._gids, found)]
                near = rect.left - xs, rect.top - ys, rect.right - xs, rect.bottom - ys
                yield cells[_meet(edges, *near)]

    def in_drawing_order(self, parts: list[Cells]) -> Iterator[list[int]]:
        """Those cells one by one: by rows, from the corner that the map's render order names."""
        if not parts:
            return
        cells = np.concatenate(parts)
        cells = cells[np.lexsort((cells[:, 0] * self._x_order, cells[:, 1] * self._y_order))]
        for first in range(0, len(cells), _ROWS_AT_ONCE):
            yield from cells[first : first + _ROWS_AT_ONCE].tolist()

    def sprite(self, x: int, y: int, gid: int, part: Part) -> MapObject:
        """A new sprite for one part of a cell's tile."""
        tile = self.tiles[gid]
        sprite = MapObject(position=(x, y), snap="round", **self._poses[gid])
        sprite.id, sprite.name, sprite.visible = 0, "", True
        sprite.kind, sprite.points, sprite._tile_art = "tile", (), self._masks.art(tile, gid)
        return on_layer(as_part(sprite, part.mask, part.labels or tile.labels), self._tree.layer)

    def _area(self, chunk: Chunk) -> tuple[int, int, int, int]:
        (x, y), (width, height) = self._tree.origin, self._cell_size
        rows, columns = chunk.gids.shape
        return x + chunk.column * width, y + chunk.row * height, columns * width, rows * height

    def _occupied(self, gids: NDArray[np.uint32], left: int, top: int) -> Cells:
        rows, columns = np.array(np.nonzero(gids & ID_BITS), np.int64)
        width, height = self._cell_size
        cells = left + columns * width, top + (rows + 1) * height, gids[rows, columns]
        return np.array(cells, np.int64).T


class ObjectIndex:
    """A layer's visible tile objects as the file has them, whatever users do with their sprites."""

    def __init__(self, tree: LayerTree, reader: ObjectReader, masks: TileMasks) -> None:
        self._layer = tree.layer
        self._reader = reader
        self._masks = masks
        # In the order in which the editor draws them.
        self.nodes = [n for n in tree.objects if reader.is_shown(n) and reader.locate(n)]
        if tree.node.fields.get("draworder") != "index":
            self.nodes.sort(key=lambda node: node.coordinate("y", 0))

    def sprite(self, node: Node) -> MapObject:
        """A new sprite for one of them."""
        return on_layer(self._reader.read(node, self._layer.offset, self._masks), self._layer)

    def near(self, rect: Rect) -> list[Node]:
        """Those whose boxes meet a rectangle, the bottom one first."""
        found = _meet(self._edges, rect.left, rect.top, rect.right, rect.bottom)
        return [self.nodes[index] for index in np.flatnonzero(found).tolist()]

    @cached_property
    def _edges(self) -> _Edges:
        return _edges_of([self.sprite(node).box for node in self.nodes])


def _edges_of(rects: list[Rect]) -> _Edges:
    edges = [(rect.left, rect.top, rect.right, rect.bottom) for rect in rects]
    return np.array(edges, np.int64).reshape(-1, 4).T


def _meet(edges: _Edges, left: _Edge, top: _Edge, right: _Edge, bottom: _Edge) -> NDArray[np.bool_]:
    """Which of the boxes overlap that one."""
    across = (edges[0] < right) & (edges[2] > left)
    return np.asarray(across & (edges[1] < bottom) & (edges[3] > top))
