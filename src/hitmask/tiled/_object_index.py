"""The tile objects of one layer, by their place."""

from functools import cached_property

import numpy as np

from hitmask._base.rect import Rect
from hitmask._documents import Node
from hitmask.tiled._boxes import Edges, edges_of, meet
from hitmask.tiled._layer import LayerTree
from hitmask.tiled._object import MapObject, on_layer
from hitmask.tiled._object_reader import ObjectReader
from hitmask.tiled._tile_masks import TileMasks


class ObjectIndex:
    """A layer's visible tile objects as the file has them, whatever users do with their sprites."""

    def __init__(self, tree: LayerTree, reader: ObjectReader, masks: TileMasks) -> None:
        self._layer = tree.layer
        self._reader = reader
        self._masks = masks
        # In the order in which the editor draws them.
        self.nodes = [n for n in tree.objects if reader.is_shown(n) and reader.tile(n)]
        if tree.node.fields.get("draworder") != "index":
            self.nodes.sort(key=lambda node: node.coordinate("y", 0))

    def sprite(self, node: Node) -> MapObject:
        """A new sprite for one of them."""
        return on_layer(self._reader.read(node, self._layer.offset, self._masks), self._layer)

    def near(self, rect: Rect) -> list[Node]:
        """Those whose boxes meet a rectangle, the bottom one first."""
        found = meet(self._edges, rect.left, rect.top, rect.right, rect.bottom)
        return [self.nodes[index] for index in np.flatnonzero(found).tolist()]

    @cached_property
    def _edges(self) -> Edges:
        return edges_of([self.sprite(node).box for node in self.nodes])
