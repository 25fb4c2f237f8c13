"""Users' text and values, made safe to show in a message, on a terminal or in a picture."""

import reprlib
import unicodedata

# Controls, invisible formatting (which can reorder a line), surrogates and line breaks.
_UNSAFE = {"Cc", "Cf", "Cs", "Zl", "Zp"}

_SHORT = reprlib.Repr()
_SHORT.maxstring = 60
_SHORT.maxlevel = 2


def safe_text(text: object, *, placeholder: str | None = None) -> str:
    """`text` as one line that a terminal prints and does not obey.

    Each unsafe character becomes its escape sequence, or `placeholder` if there is one.
    """
    line = str(text)
    if line.isprintable():
        return line
    return "".join(
        (placeholder or repr(each)[1:-1]) if unicodedata.category(each) in _UNSAFE else each
        for each in line
    )


def brief(value: object) -> str:
    """A value's ``repr`` for an error message: shortened, and safe to show."""
    try:
        return safe_text(_SHORT.repr(value).replace("\n", ""))
    except ValueError:  # an integer with more digits than Python prints
        return f"a huge {type(value).__name__}"
