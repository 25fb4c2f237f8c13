"""Plain sheets of equal cells."""

from __future__ import annotations

from collections.abc import Callable
from itertools import product
from typing import TYPE_CHECKING

from hitmask._base.messages import brief
from hitmask._core import checked_whole_pair
from hitmask._images import load_mask, load_rgba
from hitmask._images.keys import parse_key
from hitmask.sheets._frame import Frame
from hitmask.sheets._limits import check_count, check_pixels, mask_cost
from hitmask.sheets._sheet import Sheet
from hitmask.sheets._source import Source, rereadable

if TYPE_CHECKING:
    from hitmask._base.types import ColorKey, ImageSource, Pair
    from hitmask._images.pixels import Bytes


def grid(
    image: ImageSource,
    size: int | Pair,
    *,
    margin: int | Pair = 0,
    spacing: int | Pair = 0,
    threshold: int = 0,
    colorkey: ColorKey | None = None,
) -> Sheet:
    """Cut an image into equal frames, row by row from the top-left.

    Empty cells are kept, so a frame's index is ``row * columns + column``. A strip at the right
    or bottom that is too narrow for a frame is left out.

    Args:
        image: Anything that `Mask.from_image` takes.
        size: A frame's width and height, or one number for both.
        margin: The pixels to the left of and above the first frame; one number or two.
        spacing: The pixels between frames; one number or two.
        threshold: A pixel is solid if its alpha is above this.
        colorkey: A colour, palette index or ``"corner"`` that is clear.

    >>> import numpy
    >>> pixels = numpy.zeros((4, 8, 4), numpy.uint8)
    >>> pixels[:, 4:] = 255
    >>> [mask.count for mask in grid(pixels, 4)]
    [0, 16]
    """
    width, height = _at_least(1, size, "size")
    left, top = _at_least(0, margin, "margin")
    gap_x, gap_y = _at_least(0, spacing, "spacing")
    image, key = rereadable(image), parse_key(colorkey)
    source = GridSource([image], threshold, key)
    whole = load_mask(image, threshold, key)
    columns = range(left, whole.width - width + 1, width + gap_x)
    rows = range(top, whole.height - height + 1, height + gap_y)
    if not columns or not rows:
        raise ValueError(
            f"size {brief(width)}x{brief(height)} with margin {brief((left, top))} does not fit "
            f"in the image, which is {whole.width}x{whole.height}"
        )
    check_count(len(columns) * len(rows), "frames", "the grid")
    check_pixels(len(columns) * len(rows) * mask_cost((width, height)), "the grid")
    masks = (whole.crop((x, y, width, height)) for y, x in product(rows, columns))
    source.size, source.columns, source.rows = (width, height), columns, rows
    return source.attach(Sheet(Frame(str(index), index, mask) for index, mask in enumerate(masks)))


class GridSource(Source):
    """Made before the image is decoded, so `grid` sets the cells afterwards."""

    size: tuple[int, int]
    columns: range  # the left edge of each
    rows: range

    def open(self, images: list[ImageSource]) -> Callable[[int], Bytes]:
        rgba = load_rgba(images[0], self.key)
        width, height = self.size

        def cell(index: int) -> Bytes:
            row, column = divmod(index, len(self.columns))
            return rgba[self.rows[row] :, self.columns[column] :][:height, :width]

        return cell

    def __str__(self) -> str:
        return next((image for image in self.images or () if isinstance(image, str)), "the image")


def _at_least(minimum: int, value: object, name: str) -> tuple[int, int]:
    pair = checked_whole_pair(value, name)
    if min(pair) < minimum:
        raise ValueError(f"{name} must be at least {minimum}, not {brief(value)}")
    return pair
