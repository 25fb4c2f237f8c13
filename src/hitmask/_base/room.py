"""The largest array that this Python can have, which is 2 GB if it has 32 bits."""

import math
import sys


def check_room(*factors: int) -> None:
    """Refuse an array whose bytes are this product. NumPy would call it a ``ValueError``."""
    if (size := math.prod(factors)) > sys.maxsize:
        raise MemoryError(f"an array of {size:,} bytes needs a 64-bit Python")
