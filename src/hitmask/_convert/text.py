"""Masks to and from text, one character to a pixel."""

from __future__ import annotations

from collections.abc import Iterable
from typing import Any

from hitmask._base.messages import brief
from hitmask._core import check_size, checked_size, wrong_type


def read_text(text: Any, width: Any, blank: Any) -> tuple[bytes, int, int]:
    """A byte for each pixel, which is 1 where it is solid, and the width and height."""
    if not isinstance(blank, str):
        raise wrong_type("blank", "a string of the clear characters", blank)
    if width is not None:
        width, _ = checked_size(width, 0, "the mask")
    lines = _lines(text, width)
    columns = (len(lines[0]) if lines else 0) if width is None else width
    for number, line in enumerate(lines, 1):
        if len(line) != columns:
            raise ValueError(
                f"text is ragged: line {number} has {len(line)} characters, not {columns}"
            )
    check_size(columns, len(lines), "the mask")
    flat = "".join(lines)
    solid = {ord(character): int(character not in blank) for character in set(flat)}
    return flat.translate(solid).encode("ascii"), columns, len(lines)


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


def _lines(text: Any, width: int | None) -> list[str]:
    if not isinstance(text, str):
        lines = list(text) if isinstance(text, Iterable) else [text]
        if not all(isinstance(line, str) for line in lines):
            raise wrong_type("text", "a string or a list of lines", text)
        return [line.rstrip("\r\n") for line in lines]  # as an open file gives them
    if not text:
        return []
    if width is None:
        text = text.removeprefix("\ufeff").replace("\r\n", "\n").replace("\r", "\n")
        # A string in triple quotes has a line break at either end.
        return str.split(text.removeprefix("\n").removesuffix("\n"), "\n")
    if width == 0 or len(text) % width:
        raise ValueError(f"text is ragged: {len(text)} characters do not fill rows of {width}")
    return [text[start : start + width] for start in range(0, len(text), width)]
