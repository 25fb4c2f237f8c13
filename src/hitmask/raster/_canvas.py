"""A picture of colour numbers, and the ways to put one on another."""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING, Any, Self

import numpy as np
from numpy.typing import ArrayLike, NDArray
from PIL.Image import Image

import hitmask
from hitmask._base.errors import FormatError
from hitmask._base.room import check_room
from hitmask._core import check_choice, checked_pixel, checked_rect, checked_size, wrong_type
from hitmask.raster import _pillow
from hitmask.raster._palettes import default_palette
from hitmask.raster._pixels import (
    Pixels,
    all_bits,
    checked_color,
    checked_depth,
    checked_numbers,
    clip,
    pixel_type,
)

if TYPE_CHECKING:
    from hitmask._base.types import Pair, RectLike

PICKLE_VERSION = 1

_VERBS: dict[str, Callable[[Pixels, Pixels, int], Any]] = {
    "pset": lambda old, new, depth: new,
    "preset": lambda old, new, depth: new ^ all_bits(depth),
    "and": lambda old, new, depth: old & new,
    "or": lambda old, new, depth: old | new,
    "xor": lambda old, new, depth: old ^ new,
}


class Canvas:
    """A screen or a picture: a grid of colour numbers, all 0 at first.

    At ``depth`` 1, 2, 4 or 8 a number is an index into ``palette``. At depth 32 it is the colour
    itself, ``0xRRGGBB``; the top byte is kept but not shown. Everything is clipped at the edges,
    and a fractional position means the pixel that holds it. Canvases are equal when their
    depths, pixels and palettes are. They can be copied and pickled, and be as large as a mask.

    >>> screen = Canvas(4, 1, depth=4)
    >>> screen.pset((0, 0), 12)
    >>> screen.put(screen.get((0, 0, 2, 1)), (2, 0), verb="preset")
    >>> screen.pixels.tolist()
    [[12, 0, 3, 15]]
    """

    def __init__(self, width: int, height: int, depth: int = 8) -> None:
        width, height = checked_size(width, height, "the canvas")
        self._depth = checked_depth(depth)
        check_room(width, height, pixel_type(self._depth)().itemsize)
        self._pixels: Pixels = np.zeros((height, width), pixel_type(self._depth))
        self._palette = default_palette(self._depth)

    @classmethod
    def from_array(cls, array: ArrayLike, depth: int) -> Self:
        """A canvas with a copy of the colour numbers in ``array``, which is indexed ``[y, x]``."""
        pixels = checked_numbers(array, checked_depth(depth), "array")
        if pixels.ndim != 2:
            raise ValueError(f"array must have the shape (height, width), not {pixels.shape}")
        canvas = cls(pixels.shape[1], pixels.shape[0], depth)
        canvas._pixels = pixels
        return canvas

    @classmethod
    def from_image(
        cls, image: Image, depth: int | None = None, *, palette: ArrayLike | None = None
    ) -> Self:
        """A canvas from a Pillow image.

        ``depth`` is by default 8 for an indexed image, 1 for a bilevel one and 32 for the rest.
        An indexed image keeps its numbers and its palette if they fit and no ``palette`` is given.
        Otherwise each pixel takes the nearest colour of ``palette``, or of the depth's default.

        If the image has wholly transparent pixels, those and only those become 0, the default
        clear colour. So a sprite's own black stays solid. Partly transparent pixels become solid.
        """
        if not isinstance(image, Image):
            raise wrong_type("image", "a Pillow image, as from PIL.Image.open", image)
        if depth is None:
            depth = {"1": 1, "P": 8}.get(image.mode, 32)
        canvas = cls(image.width, image.height, depth)
        if palette is not None:
            canvas.palette = palette
        elif own := _pillow.own_colors(image, canvas.depth):
            canvas.pixels, canvas.palette = own
            return canvas
        canvas.pixels = _pillow.matched_colors(image, canvas.palette)
        return canvas

    @property
    def width(self) -> int:
        """The number of columns."""
        return int(self._pixels.shape[1])

    @property
    def height(self) -> int:
        """The number of rows."""
        return int(self._pixels.shape[0])

    @property
    def size(self) -> tuple[int, int]:
        """``(width, height)``."""
        return self.width, self.height

    @property
    def depth(self) -> int:
        """The bits in a pixel, which are 1, 2, 4, 8 or 32."""
        return self._depth

    @property
    def pixels(self) -> Pixels:
        """The canvas's own NumPy array of colour numbers, indexed ``[y, x]``, to read and write.

        Its type is ``uint8``, or ``uint32`` at depth 32. Assigning copies into it.
        """
        return self._pixels

    @pixels.setter
    def pixels(self, values: ArrayLike) -> None:
        _assign(self._pixels, values, self._depth, "pixels")

    @property
    def palette(self) -> NDArray[np.uint8]:
        """A row of red, green and blue (0 to 255) for each colour number. It is empty at depth 32.

        It starts as black and white at depth 1; black, cyan, magenta and grey at depth 2; the EGA
        colours at depth 4; and the VGA colours at depth 8. Edit it in place, as in
        ``palette[16] = (0, 0, 0)``, or assign a whole one, which is copied. Drawing never looks at
        it. ``canvas.palette[canvas.pixels]`` is the picture in RGB.
        """
        return self._palette

    @palette.setter
    def palette(self, colors: ArrayLike) -> None:
        _assign(self._palette, colors, 8, f"the palette at depth {self._depth}")

    def point(self, position: Pair) -> int:
        """The colour number at ``position``, or -1 off the canvas."""
        x, y = checked_pixel(position, "position")
        return int(self._pixels[y, x]) if self._contains(x, y) else -1

    def pset(self, position: Pair, color: int) -> None:
        """Set one pixel. Off the canvas, nothing happens."""
        x, y = checked_pixel(position, "position")
        color = checked_color(color, self._depth, "color")
        if self._contains(x, y):
            self._pixels[y, x] = color

    def get(self, rect: RectLike) -> Canvas:
        """A copy of the rectangle ``(x, y, width, height)``, with this canvas's palette.

        The copy always has the size asked for, with 0 where it lies off the canvas, so putting
        it back in the same place with ``"pset"`` restores what was there.
        """
        x, y, width, height = checked_rect(rect, "rect")
        picture = Canvas(width, height, self._depth)
        here, there = clip(self._pixels, picture._pixels, x, y)
        picture._pixels[there] = self._pixels[here]
        picture._palette[:] = self._palette
        return picture

    def put(self, picture: Canvas, position: Pair, *, verb: str = "xor") -> None:
        """Put ``picture``, of the same depth, with its top-left at ``position``.

        ``verb``, in capitals or not, says what happens to the bits of each colour number:

        - ``"pset"`` copies them, so the picture's whole rectangle shows.
        - ``"preset"`` copies their opposites, which gives a negative.
        - ``"and"`` cuts a hole, if the picture is an ``and_mask``. ``"or"`` fills such a hole.
        - ``"xor"`` distorts the colours, and a second ``put`` undoes it.
        """
        verb = verb.lower() if isinstance(verb, str) else verb
        check_choice(verb, tuple(_VERBS), "verb")
        old, new = self._overlap(picture, position)
        old[...] = _VERBS[verb](old, new, self._depth)

    def blit(self, picture: Canvas, position: Pair, *, key: int = 0) -> None:
        """Copy ``picture`` to ``position``, all but its pixels of the colour ``key``."""
        old, new = self._overlap(picture, position)
        np.copyto(old, new, where=new != checked_color(key, self._depth, "key"))

    def and_mask(self, *, key: int = 0) -> Canvas:
        """This picture's AND mask: all bits set where it has the colour ``key``, and 0 elsewhere.

        Put with ``"and"``, it cuts a hole of the picture's shape and leaves the rest alone.
        """
        mask = self.copy()
        mask._pixels[...] = ~self._solid(key)
        mask._pixels *= all_bits(self._depth)
        return mask

    def to_mask(self, *, key: int = 0) -> hitmask.Mask:
        """This picture's collision mask: solid wherever it is not of the colour ``key``."""
        return hitmask.Mask.from_array(self._solid(key))

    def to_image(self, *, key: int | None = None) -> Image:
        """A Pillow image, indexed or at depth 32 RGB, with the colour ``key`` transparent."""
        if key is not None:
            key = checked_color(key, self._depth, "key")
        pixels = checked_numbers(self._pixels, self._depth, "pixels")
        return _pillow.to_image(pixels, self._palette, key)

    def copy(self) -> Self:
        """A canvas with its own pixels and palette. ``copy.copy`` does the same."""
        duplicate = object.__new__(type(self))
        vars(duplicate).update(
            vars(self), _pixels=self._pixels.copy(), _palette=self._palette.copy()
        )
        return duplicate

    __copy__ = copy

    def __getstate__(self) -> tuple[int, dict[str, Any]]:
        return PICKLE_VERSION, vars(self)

    def __setstate__(self, state: tuple[int, dict[str, Any]]) -> None:
        vars(self).update(pickled_fields(state, "Canvas"))

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Canvas):
            return NotImplemented
        # Palettes of different depths differ in length.
        return np.array_equal(self._palette, other._palette) and np.array_equal(
            self._pixels, other._pixels
        )

    def __repr__(self) -> str:
        return f"<{type(self).__name__} {self.width}x{self.height}, depth {self._depth}>"

    def _contains(self, x: int, y: int) -> bool:
        return 0 <= x < self.width and 0 <= y < self.height

    def _solid(self, key: int) -> NDArray[np.bool_]:
        solid: NDArray[np.bool_] = self._pixels != checked_color(key, self._depth, "key")
        return solid

    def _overlap(self, picture: Canvas, position: Pair) -> tuple[Pixels, Pixels]:
        """Views of this canvas and of ``picture`` where they overlap."""
        check_depths(self, checked_canvas(picture, "picture")._depth)
        here, there = clip(self._pixels, picture._pixels, *checked_pixel(position, "position"))
        return self._pixels[here], picture._pixels[there]


def checked_canvas(value: object, name: str) -> Canvas:
    if not isinstance(value, Canvas):
        raise wrong_type(name, "a Canvas", value)
    return value


def check_depths(canvas: Canvas, picture_depth: int) -> None:
    if canvas._depth != picture_depth:
        raise ValueError(
            f"the picture has depth {picture_depth} and the canvas has depth {canvas._depth}; "
            "they must be the same"
        )


def pickled_fields(state: tuple[int, dict[str, Any]], name: str) -> dict[str, Any]:
    match state:
        case (version, dict(fields)) if version == PICKLE_VERSION:
            return fields
    raise FormatError(f"this pickled {name} is damaged, or from a newer version of hitmask")


def _assign(target: Pixels, values: ArrayLike, depth: int, name: str) -> None:
    array = checked_numbers(values, depth, name)
    if array.shape != target.shape:
        raise ValueError(f"{name} must have the shape {target.shape}, not {array.shape}")
    target[...] = array
