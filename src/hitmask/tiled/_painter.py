"""Painting layers into a picture, as the editor does."""

import copy
import math
from collections import Counter
from collections.abc import Iterable, Iterator
from functools import cache
from itertools import chain, product
from typing import NamedTuple

import numpy as np
from PIL import Image

from hitmask._base.rect import Rect
from hitmask._core import Mask, Sprite
from hitmask._documents import Node
from hitmask.tiled._art import (
    Colors,
    SourceImage,
    TileArt,
    as_image,
    blank,
    check_picture_size,
    paint,
    tinted,
)
from hitmask.tiled._assets import read_color
from hitmask.tiled._budget import MAX_PAINTED_PIXELS, Budget, located
from hitmask.tiled._contents import Contents
from hitmask.tiled._gid import ID_BITS
from hitmask.tiled._layer import LayerTree, walk

# In painted pixels: what it costs to start on a tile, and to decode or tint one pixel.
_TILE_COST = 256
_COLORS_COST = 4
# A repeating image is painted in patches of at least this side.
_PATCH = 256

# What `paint` takes after the canvas: a corner, a sprite, its colours and its opacity.
_Stroke = tuple[tuple[int, int], Sprite, Colors, int]


class _Look(NamedTuple):
    """A layer's opacity and tint, each multiplied by those of the groups around it."""

    opacity: float = 1
    tint: tuple[float, ...] = (1, 1, 1, 1)

    def within(self, node: Node) -> "_Look":
        color = read_color(node, "tintcolor", "the tint") or (255, 255, 255, 255)
        tint = tuple(outer * own / 255 for outer, own in zip(self.tint, color, strict=True))
        return _Look(self.opacity * _opacity(node), tint)

    def alpha(self, opacity: float = 1) -> int:
        """From 0 to 255, with an object's own opacity."""
        return round(255 * self.opacity * self.tint[3] * opacity)


def _opacity(node: Node) -> float:
    return min(max(node.number("opacity", 1), 0), 1)


def whole_map(contents: Contents, size: tuple[int, int], cell_size: tuple[int, int]) -> Rect:
    """The map's cells, and any that an infinite map has filled outside them."""
    xs, ys = [0, size[0]], [0, size[1]]
    for tree in walk(contents.layers, hidden=True):
        for x, y, gids in tree.chunks:
            inside = 0 <= x <= size[0] - gids.shape[1] and 0 <= y <= size[1] - gids.shape[0]
            if not inside and (filled := gids & ID_BITS).any():
                rows, columns = np.nonzero(filled)
                xs += x + int(columns.min()), x + int(columns.max()) + 1
                ys += y + int(rows.min()), y + int(rows.max()) + 1
    left, top, (width, height) = min(xs), min(ys), cell_size
    return Rect(left * width, top * height, (max(xs) - left) * width, (max(ys) - top) * height)


class Painter:
    """Paints one picture of a rectangle of the world, by the painter's algorithm.

    A tile is painted in the same pose as its mask collides in, but with every pixel solid, so that
    what is below the threshold shows too.
    """

    def __init__(self, contents: Contents, cell_size: tuple[int, int], rect: Rect) -> None:
        self._contents = contents
        self._cell_size = cell_size
        self._rect = rect
        self._painted = Budget(MAX_PAINTED_PIXELS, "pixels painted into one picture")
        self._decoded: set[SourceImage] = set()
        self._solid = cache(Mask.rect)

    def picture(self, trees: list[LayerTree]) -> Image.Image:
        (_, _, width, height), name = self._rect, repr(self._contents.name)
        check_picture_size(width, height, name, ", so ask for a part of it with rect")
        for tree in trees[1:]:
            _require_normal_blending(tree)
        if not (width and height):
            return Image.new("RGBA", (width, height))
        # Every layer is charged for before the picture takes any memory.
        plans = {"tiles": self._cells, "objects": self._objects, "image": self._image}
        looks = _with_looks(self._contents.layers, set(trees), _Look())
        layers = [plans[tree.layer.kind](tree, look) for tree, look in looks]
        canvas = blank(width, height, name)
        for stroke in chain.from_iterable(layers):
            paint(canvas, *stroke)
        return as_image(canvas)

    def _cells(self, tree: LayerTree, look: _Look) -> Iterable[_Stroke]:
        masks = self._contents.image_masks
        grid = self._contents.grid(tree, masks, self._cell_size)
        parts, brushes = [], {}
        for cells in grid.cells(self._rect):
            parts.append(cells)
            for gid, count in Counter(cells[:, 2].tolist()).items():
                self._charge(grid.sprites[gid].box, count, tree.node)
                if gid not in brushes:
                    colors = self._colors(masks.art(grid.tiles[gid], gid), look, tree.node)
                    sprite = copy.copy(grid.sprites[gid])
                    sprite.mask = self._solid(*colors.shape)
                    brushes[gid] = sprite, colors, look.alpha()
        left, top, _, _ = self._rect
        return (((left - x, top - y), *brushes[gid]) for x, y, gid in grid.in_drawing_order(parts))

    def _objects(self, tree: LayerTree, look: _Look) -> Iterable[_Stroke]:
        index = self._contents.tile_objects(tree, self._contents.image_masks)
        colors: dict[TileArt, Colors] = {}
        strokes = []
        for node in index.near(self._rect):
            sprite = index.sprite(node)
            art = sprite._art
            assert isinstance(art, TileArt)
            self._charge(sprite.box, 1, node)
            if art not in colors:
                colors[art] = self._colors(art, look, node)
            sprite.mask = self._solid(*sprite.mask.size)
            alpha = look.alpha(_opacity(self._contents.objects.having(node, "opacity")))
            strokes.append((self._rect[:2], sprite, colors[art], alpha))
        return strokes

    def _image(self, tree: LayerTree, look: _Look) -> Iterable[_Stroke]:
        assets, node = self._contents.assets, tree.node
        if not (reference := assets.image_of(node)):
            return ()
        image = assets.source_image(reference)
        colors = self._colors(TileArt.of(image, Rect(0, 0, *image.size), image.size), look, node)
        repeats = node.flag("repeatx", False), node.flag("repeaty", False)
        copies = [
            math.ceil(_PATCH / side) if repeated else 1
            for side, repeated in zip(image.size, repeats, strict=True)
        ]
        if copies != [1, 1]:
            with located(node):
                self._painted.spend(_COLORS_COST * colors.size * math.prod(copies))
            colors = np.tile(colors, copies)
        sprite = Sprite(self._solid(*colors.shape))
        (width, height), (x, y) = colors.shape, tree.origin
        xs = _starts(x - self._rect.x, width, self._rect.width, repeats[0])
        ys = _starts(y - self._rect.y, height, self._rect.height, repeats[1])
        self._charge(sprite.box, len(xs) * len(ys), node)
        return (((-x, -y), sprite, colors, look.alpha()) for x, y in product(xs, ys))

    def _colors(self, art: TileArt, look: _Look, node: Node) -> Colors:
        is_tinted = look.tint != _Look().tint
        with located(node):
            if art.image not in self._decoded:
                self._painted.spend(_COLORS_COST * math.prod(art.image.size))
                self._decoded.add(art.image)
            if is_tinted or art.size != art.part[2:]:
                self._painted.spend(_COLORS_COST * math.prod(art.size))
        return tinted(art.colors(), look.tint[:3]) if is_tinted else art.colors()

    def _charge(self, box: Rect, count: int, node: Node) -> None:
        area = min(box.width, self._rect.width) * min(box.height, self._rect.height)
        with located(node):
            self._painted.spend(count * (area + _TILE_COST))


def _with_looks(
    trees: list[LayerTree], chosen: set[LayerTree], look: _Look
) -> Iterator[tuple[LayerTree, _Look]]:
    """The chosen layers, from the bottom up."""
    for tree in trees:
        if tree in chosen:
            yield tree, look.within(tree.node)
        elif not chosen.isdisjoint(walk(tree.children, hidden=True)):
            yield from _with_looks(tree.children, chosen, look.within(tree.node))


def _starts(first: int, step: int, length: int, repeats: bool) -> range:
    """Along one side of the picture, where the copies of an image start that can be seen."""
    if repeats:
        return range(-(-first % step), length, step)
    return range(first, first + 1) if -step < first < length else range(0)


def _require_normal_blending(tree: LayerTree) -> None:
    mode = tree.node.text("mode", "") or "normal"
    if mode != "normal":
        raise tree.node.error(
            f"layer {tree.layer.path!r} has the blend mode {mode[:20]!r}, and only 'normal' can be "
            "painted over other layers; ask for its picture alone, and blend that in your engine"
        )
