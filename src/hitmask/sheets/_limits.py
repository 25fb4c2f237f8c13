"""Bounds on a whole sheet, since a few lines of a file can ask for any amount of work."""

from hitmask._base.errors import LimitError
from hitmask._core import limit_text

MAX_ITEMS = 1_000_000
MAX_TOTAL_PIXELS = 2**32


def check_count(count: int, things: str, where: str) -> None:
    if count > MAX_ITEMS:
        raise LimitError(f"{where} has {count:,} {things}; the limit is {MAX_ITEMS:,}")


def check_pixels(total: int, where: str, things: str = "frames") -> None:
    if total > MAX_TOTAL_PIXELS:
        raise LimitError(
            f"{where} has {total:,} pixels in its {things}, with each row rounded up to a "
            f"multiple of 64; the limit is {limit_text(MAX_TOTAL_PIXELS)}"
        )
