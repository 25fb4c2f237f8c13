"""Masks to and from text, one character to a pixel."""

from __future__ import annotations

from collections.abc import Iterable
from typing import Any

from hitmask._base.messages import brief
from hitmask._core import check_size, checked_size, wrong_type

_BYTE_ORDER_MARKS = "\ufeff", "\xef\xbb\xbf"  # the second is what open() makes of it on Windows


def read_text(text: Any, width: Any, blank: Any) -> tuple[bytes, int, int]:
    """A byte for each pixel, which is 1 where it is solid, and the width and height."""
    if not isinstance(blank, str):
        raise wrong_type("blank", "a string of the clear characters", blank)
    if width is not None:
        width, _ = checked_size(width, 0, "the mask")
    if isinstance(text, str) and text and width is not None:
        rows, columns = _rows_of_string(text, width, blank), width
    else:
        lines = _lines(text)
        columns = max(map(len, lines), default=0) if width is None else width
        rows = _checked_rows(lines, columns, blank)
    check_size(columns, len(rows), "the mask")
    flat = "".join(row.ljust(columns) for row in rows)
    solid = {ord(character): int(character not in blank) for character in set(flat)}
    return flat.translate(solid).encode("ascii"), columns, len(rows)


def write_text(bits: bytes, width: int, height: int, solid: Any, blank: Any) -> str:
    """The lines for a mask's `to_bits()`."""
    for name, character in (("solid", solid), ("blank", blank)):
        if not isinstance(character, str):
            raise wrong_type(name, "one character", character)
        if len(character) != 1:
            raise ValueError(f"{name} must be one character, not {brief(character)}")
    pitch = (width + 7) // 8
    rows = (int.from_bytes(bits[y * pitch : (y + 1) * pitch]) for y in range(height))
    digits = "\n".join(f"{row:0{8 * pitch}b}"[:width] for row in rows)
    return digits.translate({ord("1"): solid, ord("0"): blank})


def split_lines(text: str) -> list[str]:
    """The lines of a string, with any system's line breaks. One at the end starts no line."""
    text = _without_mark(text).replace("\r\n", "\n").replace("\r", "\n")
    return str.split(text.removesuffix("\n"), "\n")


def bare_lines(lines: list[str]) -> list[str]:
    """Lines without the line breaks and the byte-order mark that an open file gives them."""
    return [line.rstrip("\r\n") for line in (*map(_without_mark, lines[:1]), *lines[1:])]


def without_blank_end(lines: list[str], width: int) -> list[str]:
    """Lines less the last ones that are empty, or have only spaces and too few to be a row."""
    end = len(lines)
    while end and len(lines[end - 1]) < width and not lines[end - 1].strip(" "):
        end -= 1
    return lines[:end]


def _without_mark(text: str) -> str:
    for mark in _BYTE_ORDER_MARKS:
        text = text.removeprefix(mark)
    return text


def _lines(text: Any) -> list[str]:
    if not isinstance(text, str):
        lines = list(text) if isinstance(text, Iterable) else [text]
        if not all(isinstance(line, str) for line in lines):
            raise wrong_type("text", "a string or a list of lines", text)
        return bare_lines(lines)
    if not text:
        return []
    lines = split_lines(text)
    if len(lines) > 1 and not lines[0]:
        del lines[0]  # A string in triple quotes starts with a line break.
    return lines


def _checked_rows(lines: list[str], width: int, blank: str) -> list[str]:
    if any(lines):
        lines = without_blank_end(lines, width)
    for number, line in enumerate(lines, 1):
        # Editors trim spaces, so a short line has lost only those.
        if len(line) > width or (len(line) < width and " " not in blank):
            raise ValueError(
                f"text is ragged: line {number} has {len(line)} characters, not {width}"
            )
    return lines


def _rows_of_string(text: str, width: int, blank: str) -> list[str]:
    """Its lines if they fit, or else the rows of a flat string, where a line break is a pixel."""
    fits_flat = width > 0 and len(text) % width == 0
    if "\n" in text and not (fits_flat and "\n" in blank):
        try:
            return _checked_rows(_lines(text), width, blank)
        except ValueError:
            if not fits_flat:
                raise
    if not fits_flat:
        raise ValueError(f"text is ragged: {len(text)} characters do not fill rows of {width}")
    return [text[start : start + width] for start in range(0, len(text), width)]
