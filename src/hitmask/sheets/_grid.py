"""Plain sheets of equal cells."""

from __future__ import annotations

from collections.abc import Callable
from itertools import product

from hitmask._base.mask_size import mask_cost
from hitmask._base.messages import brief
from hitmask._base.types import ColorKey, ImageSource, Pair
from hitmask._core import checked_threshold, checked_whole_pair
from hitmask._images import load_mask, load_rgba
from hitmask._images.keys import Key, parse_key
from hitmask._images.pixels import Bytes
from hitmask.sheets._draft import Draft, FrameDraft
from hitmask.sheets._limits import check_count, check_pixels
from hitmask.sheets._sheet import Sheet
from hitmask.sheets._source import Source, lasting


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
        image: Anything that ``Mask.from_image`` takes.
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
    image, threshold, key = lasting(image), checked_threshold(threshold), parse_key(colorkey)
    whole = load_mask(image, threshold, key)
    columns = range(left, whole.width - width + 1, width + gap_x)
    rows = range(top, whole.height - height + 1, height + gap_y)
    if not columns or not rows:
        raise ValueError(
            f"size {brief(width)}x{brief(height)} with margin {brief((left, top))} does not fit "
            f"in the image, which is {whole.width}x{whole.height}"
        )
    check_count(len(columns) * len(rows), "frames", "the grid")
    check_pixels(len(columns) * len(rows) * mask_cost(width, height), "the grid")
    masks = (whole.crop((x, y, width, height)) for y, x in product(rows, columns))
    source = GridSource(image, threshold, key, (width, height), columns, rows)
    return Draft(list(map(FrameDraft, masks))).sheet(source)


class GridSource(Source):
    def __init__(
        self,
        image: ImageSource,
        threshold: int,
        key: Key,
        size: tuple[int, int],
        columns: range,
        rows: range,
    ) -> None:
        super().__init__([image], threshold, key)
        self.size, self.columns, self.rows = size, columns, rows  # the left or top edge of each

    def open(self, images: list[ImageSource]) -> Callable[[int], Bytes]:
        rgba = load_rgba(images[0], self.key)
        width, height = self.size

        def cell(index: int) -> Bytes:
            row, column = divmod(index, len(self.columns))
            return rgba[self.rows[row] :, self.columns[column] :][:height, :width]

        return cell


def _at_least(minimum: int, value: object, name: str) -> tuple[int, int]:
    pair = checked_whole_pair(value, name)
    if min(pair) < minimum:
        raise ValueError(f"{name} must be at least {minimum}, not {brief(value)}")
    return pair
