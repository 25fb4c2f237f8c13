"""Users' text on a terminal: keeping it text, and knowing how wide it is."""

import sys
import unicodedata

# Controls, invisible formatting (which can reorder a line), surrogates and line breaks.
_UNSAFE = {"Cc", "Cf", "Cs", "Zl", "Zp"}


def showable(text: str) -> str:
    """`text` with ``?`` for each character that a terminal would obey or the output cannot hold."""
    safe = "".join("?" if unicodedata.category(each) in _UNSAFE else each for each in text)
    encoding = getattr(sys.stdout, "encoding", None) or "utf-8"
    return safe.encode(encoding, "replace").decode(encoding)


def columns(text: str) -> int:
    """How many cells `text` takes: none for an accent, two for a Chinese character or emoji."""
    return sum(
        2 if unicodedata.east_asian_width(each) in ("W", "F") else 1
        for each in text
        if unicodedata.category(each) not in ("Mn", "Me")
    )
