"""A sprite that moves over a canvas and leaves no trace."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any, Self

from hitmask._core import checked_pixel
from hitmask.raster._canvas import (
    PICKLE_VERSION,
    Canvas,
    check_depths,
    checked_canvas,
    pickled_fields,
)
from hitmask.raster._pixels import Pixels, Window, clip

if TYPE_CHECKING:
    from hitmask._base.types import Pair


class MaskedSprite:
    """A picture that moves over a canvas, and puts back what it covered.

    The colour ``key`` is clear. For black inside a sprite, use another number and make that black
    in the palette. At depth 8, number 16 is black already. At depth 32, use ``0xFF000000``. The
    sprite keeps a copy of ``picture``, so later edits to that do not show.

    A sprite saves whatever is under it, other sprites included. So where sprites may overlap, erase
    them in the reverse of the order of drawing before any of them moves. Erase them too before you
    repaint the background.

    ``copy.copy`` gives a sprite with the same picture that is not drawn yet. Pickle or deep-copy a
    sprite and its canvas in one call, and they come back still joined.
    """

    def __init__(self, picture: Canvas, *, key: int = 0) -> None:
        self._depth = checked_canvas(picture, "picture").depth
        self._mask = picture.and_mask(key=key).pixels
        # XOR leaves the background alone only where the picture is 0, whatever the key.
        self._image: Pixels = picture.pixels & ~self._mask
        self._position: tuple[int, int] | None = None
        self._covered: tuple[Canvas, Window, Pixels] | None = None

    @property
    def position(self) -> tuple[int, int] | None:
        """The pixel at which the top-left is drawn, or ``None`` if the sprite is not drawn."""
        return self._position

    def draw(self, canvas: Canvas, position: Pair) -> None:
        """Move to ``position``, which may lie partly or wholly off ``canvas``.

        This restores the old background, saves the new one, puts the mask with AND and puts the
        picture with XOR. If the sprite is already on that pixel of that canvas, it does nothing.
        """
        check_depths(checked_canvas(canvas, "canvas"), self._depth)
        x, y = place = checked_pixel(position, "position")
        if place == self._position and self._covered and self._covered[0] is canvas:
            return
        self.erase()
        pixels = canvas._pixels
        window, part = clip(pixels, self._image, x, y)
        view = pixels[window]
        background = view.copy()
        # The copy is contiguous, so NumPy works on it much faster than on a view of the canvas.
        drawn = background & self._mask[part]
        drawn ^= self._image[part]
        view[...] = drawn
        self._position, self._covered = place, (canvas, window, background)

    def erase(self) -> None:
        """Put back the background, bit for bit. If the sprite is not drawn, do nothing."""
        if self._covered:
            canvas, window, background = self._covered
            canvas._pixels[window] = background
            self._position = self._covered = None

    def __copy__(self) -> Self:
        duplicate = object.__new__(type(self))
        vars(duplicate).update(vars(self), _position=None, _covered=None)
        return duplicate

    def __getstate__(self) -> tuple[int, dict[str, Any]]:
        return PICKLE_VERSION, vars(self)

    def __setstate__(self, state: tuple[int, dict[str, Any]]) -> None:
        vars(self).update(pickled_fields(state, "MaskedSprite"))

    def __repr__(self) -> str:
        height, width = self._image.shape
        where = f"at {self._position}" if self._position else "not drawn"
        return f"<{type(self).__name__} {width}x{height}, depth {self._depth}, {where}>"
