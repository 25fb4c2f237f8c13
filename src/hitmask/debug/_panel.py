"""Painting one rectangle of the world."""

from __future__ import annotations

import numpy as np
from PIL import Image, ImageDraw

from hitmask._base.rect import Rect
from hitmask._core import Sprite
from hitmask._drawing import style
from hitmask._drawing.scene import DrawnShape, Point, Scene
from hitmask._drawing.solid import Solid
from hitmask.debug._pen import Pen

_LARGEST_ZOOM = 32
_GRID_FROM_ZOOM = 6
_NORMAL_LENGTH = 56


class Panel:
    """A view at a size near `side`: each `step` world pixels become `zoom` picture pixels."""

    def __init__(self, view: Rect, *, side: int = 960) -> None:
        longest = max(view.width, view.height)
        self.view = view
        self.zoom = min(max(side // longest, 1), _LARGEST_ZOOM)
        self.step = -(-longest // (2 * side))  # 1 until the view is over twice `side`
        self.scale = self.zoom / self.step
        self.size = self._length(view.width), self._length(view.height)
        self.shows_shared = False

    def place(self, point: Point) -> Point:
        """Where a point of the world lies on the panel."""
        return (point[0] - self.view.x) * self.scale, (point[1] - self.view.y) * self.scale

    def paint(self, scene: Scene) -> Image.Image:
        image = Image.new("RGB", self.size, style.PANEL)
        draw = ImageDraw.Draw(image, "RGBA")
        for overlap in scene.box_overlaps:
            self._box(draw, overlap, fill=(*style.BOX_OVERLAP, 36))
        for drawn in scene.shapes:
            self._shape(image, drawn)
        for cast in scene.casts:
            if cast.last_free:
                self._fill(image, cast.last_free, cast.color, 90)
        for shared in scene.shared:
            self.shows_shared |= self._fill(image, shared, style.SHARED, 255)
        self._grid(draw)
        for drawn in scene.shapes:
            if drawn.box and isinstance(drawn.shape, Sprite):
                self._box(draw, drawn.box, outline=drawn.color)
        self._marks(image, scene)
        return image

    def _length(self, pixels: int) -> int:
        return -(-pixels // self.step) * self.zoom

    def _window(self, bounds: Rect | None) -> Rect | None:
        """The part of the view around `bounds`, starting on a border between cells."""
        seen = bounds and bounds.intersection(self.view)
        if not seen:
            return None
        dx, dy = (seen.x - self.view.x) % self.step, (seen.y - self.view.y) % self.step
        return Rect(seen.x - dx, seen.y - dy, seen.width + dx, seen.height + dy)

    def _corner(self, window: Rect) -> tuple[int, int]:
        return self._length(window.x - self.view.x), self._length(window.y - self.view.y)

    def _enlarged(self, image: Image.Image) -> Image.Image:
        size = image.width * self.zoom, image.height * self.zoom
        return image.resize(size, Image.Resampling.NEAREST)

    def _fill(self, image: Image.Image, solid: Solid, color: style.Color, alpha: int) -> bool:
        """Paint solid pixels, and say whether there were any."""
        window = self._window(solid.bounds)
        if not window:
            return False
        cells = solid.cells(window, self.step)
        stencil = self._enlarged(Image.fromarray(cells * np.uint8(alpha)))
        image.paste(color, self._corner(window), stencil)
        return bool(cells.any())

    def _shape(self, image: Image.Image, drawn: DrawnShape) -> None:
        self._fill(image, drawn.solid, drawn.color, 205)
        window = self._window(drawn.solid.bounds)
        if window and drawn.art and isinstance(drawn.shape, Sprite) and self.step == 1:
            art = _posed_art(drawn.art, drawn.shape, window)
            # Faint or dark artwork would vanish on the panel, though it collides all the same.
            # So the shape's colour shows through it.
            strength = 0.5 + 0.45 * np.sqrt(np.asarray(art.convert("L")) / 255)
            alpha = np.asarray(art.getchannel("A")) * drawn.solid.cells(window, 1)
            stencil = self._enlarged(Image.fromarray((alpha * strength).astype(np.uint8)))
            image.paste(self._enlarged(art), self._corner(window), stencil)

    def _box(
        self,
        draw: ImageDraw.ImageDraw,
        box: Rect,
        *,
        fill: tuple[int, ...] | None = None,
        outline: tuple[int, ...] | None = None,
    ) -> None:
        if box.intersects(self.view):
            corners = [self.place((box.left, box.top)), self.place((box.right, box.bottom))]
            (left, top), (right, bottom) = np.clip(corners, -2, np.add(self.size, 2)).tolist()
            draw.rectangle((left, top, max(left, right - 1), max(top, bottom - 1)), fill, outline)

    def _grid(self, draw: ImageDraw.ImageDraw) -> None:
        if self.zoom >= _GRID_FROM_ZOOM:
            width, height = self.size
            for x in range(0, width, self.zoom):
                draw.line((x, 0, x, height), (0, 0, 0, 44))
            for y in range(0, height, self.zoom):
                draw.line((0, y, width, y), (0, 0, 0, 44))

    def _marks(self, image: Image.Image, scene: Scene) -> None:
        pen = Pen(self.size)
        for cast in scene.casts:
            start, stop, end = map(self.place, (cast.start, cast.stop, cast.end))
            pen.arrow(stop, end, cast.color, dashed=True)
            pen.arrow(start, stop, cast.color)
        radius = max(self.zoom * 0.7 + 2, 5)
        for (x, y), (dx, dy) in scene.contacts:
            middle = self.place((x + 0.5, y + 0.5))
            tail, tip = (
                (middle[0] + dx * reach, middle[1] + dy * reach)
                for reach in (radius, radius + _NORMAL_LENGTH)
            )
            pen.arrow(tail, tip, style.NORMAL)
            pen.ring(middle, radius, style.POINT)
        pen.apply(image)


def _posed_art(art: Image.Image, sprite: Sprite, window: Rect) -> Image.Image:
    """The artwork as it lies on `window`. Three points fix the map from the world to the art."""
    corners = [(window.x, window.y), (window.right, window.y), (window.x, window.bottom)]
    stretch = np.divide(art.size, sprite.mask.size)
    origin, across, down = np.array([sprite.to_local(corner) for corner in corners]) * stretch
    matrix = np.column_stack(
        [(across - origin) / window.width, (down - origin) / window.height, origin]
    )
    size = window.width, window.height
    return art.convert("RGBA").transform(size, Image.Transform.AFFINE, matrix.ravel().tolist())
