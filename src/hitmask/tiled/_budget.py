"""Limits on what a map may ask for, since a small file can describe a huge one."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass

from hitmask._base.errors import LimitError
from hitmask._documents import Node

MAX_CELLS = 100_000_000
MAX_MASK_PIXELS = 2**32
MAX_DRAWN_PIXELS = 2**36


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


@contextmanager
def located(node: Node) -> Iterator[None]:
    """Say where in the file a size or coordinate was past a limit."""
    try:
        yield
    except LimitError as error:
        raise LimitError(f"{node.where}: {error}") from None
