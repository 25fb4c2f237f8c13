"""Sprites made of characters. Nothing here draws; ``hitmask.terminal`` does that.

>>> cross = TextSprite(0, 0, 3, 3, "y y" " y " "y y")
>>> plus = TextSprite(0.4, 0, 3, 3, [" z ", "z z", " z "])
>>> pixel_level_collision(cross, plus)
False
>>> plus.x = 0.5
>>> pixel_level_collision(cross, plus)
True
"""

from __future__ import annotations

from collections.abc import Iterable
from typing import Any

from hitmask._convert.text import bare_lines, split_lines, without_blank_end
from hitmask._core import Mask, Sprite, checked_size, wrong_type

__all__ = ["TextSprite", "pixel_level_collision"]


class TextSprite(Sprite):
    """A ``Sprite`` whose pixels are characters. Only a space is clear.

    ``bitmap`` is one flat string of ``width * height`` characters, read row by row, or ``height``
    lines of art, as ``Mask.from_text`` reads them. Empty lines are kept where they are needed to
    fill ``height``. Text that does not fit the size is a ``ValueError``.

    ``x`` and ``y`` may have fractions. They are rounded as in C, so 2.5 gives 3 and -0.5 gives -1.
    ``data`` is yours to use, as on any sprite.
    """

    def __init__(
        self,
        x: float,
        y: float,
        width: int,
        height: int,
        bitmap: str | Iterable[str],
        *,
        data: Any = None,
    ) -> None:
        width, height = checked_size(width, height, "the sprite")
        flat, mask = _read(bitmap, width, height)
        super().__init__(mask, (x, y), snap="round", data=data)
        self._width, self._height, self._bitmap = width, height, flat

    @property
    def width(self) -> int:
        """The number of characters in a row."""
        return self._width

    @property
    def height(self) -> int:
        """The number of rows."""
        return self._height

    @property
    def bitmap(self) -> str:
        """The characters, as one flat string. Assign another of this size, and ``mask`` follows."""
        return self._bitmap

    @bitmap.setter
    def bitmap(self, bitmap: str | Iterable[str]) -> None:
        flat, self.mask = _read(bitmap, self._width, self._height)
        self._bitmap = flat

    def __repr__(self) -> str:
        return f"<{type(self).__name__} {self._width}x{self._height} at {self.position}>"


def pixel_level_collision(a: Sprite, b: Sprite) -> bool:
    """Whether some screen point is opaque in both sprites, on the screen or off it."""
    for name, sprite in ("a", a), ("b", b):
        if not isinstance(sprite, Sprite):
            raise wrong_type(name, "a TextSprite or Sprite", sprite)
    return a.overlaps(b)


def _read(bitmap: str | Iterable[str], width: int, height: int) -> tuple[str, Mask]:
    if isinstance(bitmap, str):
        flat = _flattened(bitmap, width, height)
    else:
        flat = _joined(_checked_lines(bitmap), width, height)
    solid = flat.replace("\n", "#")  # A line break in a flat string is a solid pixel.
    return flat, Mask.from_text(solid, width=width) if flat else Mask.rect(width, height)


def _flattened(text: str, width: int, height: int) -> str:
    fits_flat = len(text) == width * height
    if "\n" in text:
        lines = split_lines(text)
        if len(lines) > height and not lines[0]:
            del lines[0]  # A string in triple quotes starts with a line break.
        try:
            return _joined(lines, width, height)
        except ValueError:
            if not fits_flat:
                raise
    if not fits_flat:
        raise ValueError(
            f"bitmap has {len(text)} characters, "
            f"but a {width}x{height} sprite needs {width * height}"
        )
    return text


def _checked_lines(bitmap: Iterable[str]) -> list[str]:
    lines = list(bitmap) if isinstance(bitmap, Iterable) else [bitmap]
    for line in lines:
        if not isinstance(line, str):
            raise TypeError(
                f"bitmap must be a string or a list of strings, but has {type(line).__name__}"
            )
    return bare_lines(lines)


def _joined(lines: list[str], width: int, height: int) -> str:
    lines = lines[:height] + without_blank_end(lines[height:], width or 1)
    for index, line in enumerate(lines):
        if len(line) > width:
            raise ValueError(f"bitmap[{index}] has {len(line)} characters, but width is {width}")
    if len(lines) != height:
        raise ValueError(f"bitmap has {len(lines)} lines, but height is {height}")
    return "".join(line.ljust(width) for line in lines)
