"""Limits on what a map may ask for, since a small file can describe a huge one."""

from dataclasses import dataclass

from hitmask._base.errors import LimitError
from hitmask._documents import Node

MAX_CELLS = 100_000_000
MAX_MASK_PIXELS = 2**32
MAX_DRAWN_PIXELS = 2**36
MAX_OBJECT_VALUES = 2**21
MAX_DEFAULTS = 2**14
MAX_TILE_SPRITES = 2**20
MAX_PICTURE_PIXELS = 2**28
MAX_BRUSHED_PIXELS = 2**30


@dataclass
class Budget:
    """A running total that may not pass its limit."""

    limit: int
    unit: str
    spent: int = 0

    def spend(self, amount: int, node: Node | None = None) -> None:
        """`node` is what asks for it, for the error."""
        if self.spent + amount > self.limit:
            problem = f"the map needs more than the limit of {self.limit:,} {self.unit}"
            raise LimitError(f"{node.where}: {problem}" if node else problem)
        self.spent += amount


@dataclass(slots=True)
class located:
    """Say where in the file a size or coordinate was past a limit. A generator would be slow."""

    node: Node

    def __enter__(self) -> None:
        pass

    def __exit__(self, kind: object, error: object, traceback: object) -> None:
        if isinstance(error, LimitError):
            raise LimitError(f"{self.node.where}: {error}") from None
