"""Limits on what a map may ask for, since a small file can describe a huge one."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass

from hitmask._base.errors import LimitError
from hitmask._documents import Node

MAX_CELLS = 100_000_000
MAX_MASK_PIXELS = 2**32
MAX_DRAWN_PIXELS = 2**36
MAX_OBJECT_VALUES = 2**21
MAX_TILE_SPRITES = 2**20
MAX_PICTURE_PIXELS = 2**28
MAX_BRUSHED_PIXELS = 2**30

# A mask's rows are whole words of this many pixels, and terrain is kept in squares of this side.
WORD = 64


@dataclass
class Budget:
    """A running total that may not pass its limit."""

    limit: int
    unit: str
    spent: int = 0

    def spend(self, amount: int) -> None:
        if self.spent + amount > self.limit:
            raise LimitError(f"the map needs more than the limit of {self.limit:,} {self.unit}")
        self.spent += amount


def whole_words(pixels: int) -> int:
    return -(-pixels // WORD) * WORD


def mask_cost(width: int, height: int) -> int:
    """The pixels that a mask of this size takes up: a narrow row costs a whole word."""
    return whole_words(width) * height


@contextmanager
def located(node: Node) -> Iterator[None]:
    """Say where in the file a size or coordinate was past a limit."""
    try:
        yield
    except LimitError as error:
        raise LimitError(f"{node.where}: {error}") from None
