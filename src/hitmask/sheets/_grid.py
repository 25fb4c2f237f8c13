"""Plain sheets of equal cells."""

from __future__ import annotations

import operator
from itertools import product
from numbers import Integral
from typing import TYPE_CHECKING, Any

from hitmask._core import Mask
from hitmask.sheets._frame import Frame
from hitmask.sheets._limits import check_count
from hitmask.sheets._sheet import Sheet

if TYPE_CHECKING:
    from hitmask._base.types import ColorKey, ImageSource, Pair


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
    width, height = _whole_pair(size, "size", minimum=1)
    left, top = _whole_pair(margin, "margin", minimum=0)
    gap_x, gap_y = _whole_pair(spacing, "spacing", minimum=0)
    whole = Mask.from_image(image, threshold=threshold, colorkey=colorkey)
    columns = range(left, whole.width - width + 1, width + gap_x)
    rows = range(top, whole.height - height + 1, height + gap_y)
    if not columns or not rows:
        raise ValueError(
            f"size {width}x{height} with margin ({left}, {top}) does not fit in the image, "
            f"which is {whole.width}x{whole.height}"
        )
    check_count(len(columns) * len(rows), "frames", "the grid")
    masks = (whole.crop((x, y, width, height)) for y, x in product(rows, columns))
    return Sheet(Frame(str(index), index, mask) for index, mask in enumerate(masks))


def _whole_pair(value: Any, name: str, *, minimum: int) -> tuple[int, int]:
    try:
        x, y = map(operator.index, (value, value) if isinstance(value, Integral) else value)
    except (TypeError, ValueError):
        raise TypeError(f"{name} must be an integer or a pair of them, not {value!r}") from None
    if min(x, y) < minimum:
        raise ValueError(f"{name} must be at least {minimum}, not {value!r}")
    return x, y
