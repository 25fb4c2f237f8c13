"""The limit that every document has, and how messages quote limits."""

MAX_DEPTH = 100


def quoted(limit: int) -> str:
    """A limit as a message shows it, such as ``2**32`` or ``1,000,000``."""
    return f"2**{limit.bit_length() - 1}" if limit.bit_count() == 1 else f"{limit:,}"
