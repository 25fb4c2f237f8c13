"""Painting layers into a picture, as the editor does."""

import math
from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import chain, product
from typing import NamedTuple

import numpy as np
from PIL import Image

from hitmask._base.rect import Rect
from hitmask._core import Mask, Sprite
from hitmask._documents import Node
from hitmask._images.blending import MODES
from hitmask.tiled._art import SourceImage, TileArt, check_picture_size
from hitmask.tiled._assets import read_color
from hitmask.tiled._brush import MAX_STAMP, Brush
from hitmask.tiled._budget import MAX_BRUSHED_PIXELS, Budget
from hitmask.tiled._contents import Contents
from hitmask.tiled._gid import ID_BITS
from hitmask.tiled._layer import LayerTree, walk

# Costs, in painted pixels: the overhead of each tile, and a pixel that is cached for the call.
_TILE_COST = 512
_KEPT_COST = 4
# Painting in a mode other than normal takes this many times as long.
_MODE_COST = 8
# A repeating image is painted in patches of at least this side.
_PATCH = 128

# A brush, and how far from its sprite to paint it.
_Stroke = tuple[Brush, int, int]


class _Look(NamedTuple):
    """A layer's opacity and tint, each multiplied by those of the groups around it.

    Its blend mode is its own: the editor does not pass on that of a group.
    """

    opacity: float = 1
    tint: tuple[float, ...] = (1, 1, 1, 1)
    mode: str = "normal"

    def within(self, node: Node) -> "_Look":
        color = read_color(node, "tintcolor", "the tint") or (255, 255, 255, 255)
        tint = tuple(outer * own / 255 for outer, own in zip(self.tint, color, strict=True))
        mode = node.text("mode", "")
        return _Look(self.faded(node).opacity, tint, mode if mode in MODES else "normal")

    def faded(self, node: Node) -> "_Look":
        return self._replace(opacity=self.opacity * min(max(node.number("opacity", 1), 0), 1))

    def apply(self, picture: Image.Image) -> Image.Image:
        if self == _Look():
            return picture
        if self.tint != _Look().tint:
            # The editor's tint takes a translucent pixel's colour as it would look over white.
            alpha = picture.getchannel("A")
            picture = Image.alpha_composite(Image.new("RGBA", picture.size, "white"), picture)
            picture.putalpha(alpha)
        factors = *self.tint[:3], self.tint[3] * (self.opacity if self.mode == "normal" else 1)
        return picture.point(np.outer(factors, range(256)).round().astype(int).ravel().tolist())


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
    """Paints one picture of a rectangle of the world, by the painter's algorithm."""

    def __init__(self, contents: Contents, cell_size: tuple[int, int], rect: Rect) -> None:
        self._contents = contents
        self._cell_size = cell_size
        self._rect = rect
        self._charge = Budget(MAX_BRUSHED_PIXELS, "pixels painted into one picture; use rect").spend
        self._decoded: set[SourceImage] = set()
        self._pictures: dict[tuple[TileArt, _Look], Image.Image] = {}

    def picture(self, trees: list[LayerTree]) -> Image.Image:
        left, top, width, height = self._rect
        cure = ", so ask for a part of it with rect"
        check_picture_size(width, height, repr(self._contents.name), cure)
        for tree in trees[1:]:  # The lowest has nothing to blend with.
            if (mode := tree.node.text("mode", "")) and mode not in MODES:
                raise tree.node.error(
                    f"layer {tree.layer.path!r} has the blend mode {mode[:20]!r}, which hitmask "
                    "cannot draw; ask for its picture alone, and blend that in your engine"
                )
        # Every layer is charged for before the picture takes any memory.
        plans = {"tiles": self._cells, "objects": self._objects, "image": self._image}
        looks = list(_with_looks(self._contents.layers, set(trees), _Look()))
        looks[:1] = [(tree, look._replace(mode="normal")) for tree, look in looks[:1]]
        layers = [plans[tree.layer.kind](tree, look) for tree, look in looks if width and height]
        canvas = Image.new("RGBA", (width, height))
        for brush, x, y in chain.from_iterable(layers):
            brush.paint(canvas, x - left, y - top)
        return canvas

    def _cells(self, tree: LayerTree, look: _Look) -> Iterable[_Stroke]:
        masks = self._contents.image_masks
        grid = self._contents.grid(tree, masks, self._cell_size)
        parts, brushes = [], {}
        for cells in grid.cells(self._rect):
            parts.append(cells)
            for gid, count in Counter(cells[:, 2].tolist()).items():
                self._charge_strokes(grid.sprites[gid].box, count, look, tree.node)
                if gid not in brushes:
                    picture = self._picture(masks.art(grid.tiles[gid], gid), look, tree.node)
                    brushes[gid] = self._brush(picture, grid.sprites[gid], look, tree.node)
        return ((brushes[gid], x, y) for x, y, gid in grid.in_drawing_order(parts))

    def _objects(self, tree: LayerTree, look: _Look) -> Iterable[_Stroke]:
        index = self._contents.tile_objects(tree, self._contents.image_masks)
        posed = []
        for node in index.near(self._rect):
            sprite = index.sprite(node)
            assert isinstance(sprite._tile_art, TileArt)
            self._charge_strokes(sprite.box, 1, look, node)
            own_look = look.faded(self._contents.objects.having(node, "opacity"))
            posed.append(
                (self._picture(sprite._tile_art, own_look, node), sprite, own_look.opacity)
            )
        return ((Brush(art, sprite, look.mode, opacity), 0, 0) for art, sprite, opacity in posed)

    def _image(self, tree: LayerTree, look: _Look) -> Iterable[_Stroke]:
        assets, node = self._contents.assets, tree.node
        if not (reference := node.optional_child("image")):
            return ()
        image = assets.source_image(reference)
        picture = self._picture(TileArt.of(image, Rect(0, 0, *image.size), image.size), look, node)
        repeats_x, repeats_y = node.flag("repeatx", False), node.flag("repeaty", False)
        across = math.ceil(_PATCH / picture.width) if repeats_x else 1
        down = math.ceil(_PATCH / picture.height) if repeats_y else 1
        if across * down > 1:
            self._charge(_KEPT_COST * across * down * math.prod(picture.size), node)
            picture = Image.fromarray(np.tile(np.asarray(picture), (down, across, 1)))
        sprite = Sprite(Mask.rect(*picture.size))
        rect, (x, y) = self._rect, tree.origin
        xs = _starts(x, picture.width, rect.left, rect.right, repeats_x)
        ys = _starts(y, picture.height, rect.top, rect.bottom, repeats_y)
        self._charge_strokes(sprite.box, len(xs) * len(ys), look, node)
        return product([self._brush(picture, sprite, look, node)], xs, ys)

    def _picture(self, art: TileArt, look: _Look, node: Node) -> Image.Image:
        if art.image not in self._decoded:
            self._charge(_KEPT_COST * math.prod(art.image.size), node)
            self._decoded.add(art.image)
        if (art, look) not in self._pictures:
            self._charge(_KEPT_COST * math.prod(art.size), node)
            self._pictures[art, look] = look.apply(art.to_image())
        return self._pictures[art, look]

    def _brush(self, picture: Image.Image, sprite: Sprite, look: _Look, node: Node) -> Brush:
        """A brush that is charged for the posed picture which it caches."""
        self._charge(_KEPT_COST * min(sprite.box.width * sprite.box.height, MAX_STAMP), node)
        return Brush(picture, sprite, look.mode, look.opacity)

    def _charge_strokes(self, box: Rect, count: int, look: _Look, node: Node) -> None:
        seen = min(box.width, self._rect.width) * min(box.height, self._rect.height)
        area = max(seen, min(box.width * box.height, MAX_STAMP))
        self._charge(
            count * (area + _TILE_COST) * (1 if look.mode == "normal" else _MODE_COST), node
        )


def _with_looks(
    trees: list[LayerTree], chosen: set[LayerTree], look: _Look
) -> Iterator[tuple[LayerTree, _Look]]:
    """The chosen layers, from the bottom up."""
    for tree in trees:
        if tree in chosen:
            yield tree, look.within(tree.node)
        elif not chosen.isdisjoint(walk(tree.children, hidden=True)):
            yield from _with_looks(tree.children, chosen, look.within(tree.node))


def _starts(first: int, step: int, low: int, high: int, repeats: bool) -> range:
    """Along one axis, where those copies of an image start that reach between `low` and `high`."""
    if repeats:
        return range(low - (low - first) % step, high, step)
    return range(first, first + 1) if low - step < first < high else range(0)
