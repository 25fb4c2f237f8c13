"""Text on a terminal: which characters it can show, and how many columns they take."""

import sys
import unicodedata

from hitmask._base.messages import safe_text


def for_terminal(text: str) -> str:
    """`safe_text` in the encoding of standard output, with ``?`` for what cannot be shown."""
    encoding = getattr(sys.stdout, "encoding", None) or "utf-8"
    return safe_text(text, placeholder="?").encode(encoding, "replace").decode(encoding)


def columns(text: str) -> int:
    """How many cells `text` takes: none for an accent, two for a Chinese character or emoji."""
    return sum(
        2 if unicodedata.east_asian_width(each) in ("W", "F") else 1
        for each in text
        if unicodedata.category(each) not in ("Mn", "Me")
    )
