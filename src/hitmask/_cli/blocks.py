"""Solid pixels as lines of text that fit the terminal. A character holds two pixels, stacked."""

from __future__ import annotations

import math
import shutil
from collections.abc import Iterator
from itertools import zip_longest

import numpy as np

from hitmask._base.rect import Rect
from hitmask._core import Mask, Terrain
from hitmask._drawing.solid import Solid
from hitmask._output.terminal import columns, for_terminal

# Neither pixel, the upper, the lower and both; then the frame's sides and corners.
_BLOCKS = " ▀▄█─│┌┐└┘"
_ASCII = ' ".#-|++++'
_TALLEST = 400
_LARGEST_THUMBNAIL = 36
_LONGEST_LABEL = 38


def single(shape: Mask | Terrain, view: Rect) -> list[str]:
    """One shape in a frame, reduced if it is wider than the terminal."""
    step = max(_step(view.width, _terminal_width() - 2), _step(view.height, _TALLEST))
    return _framed(shape, view, step) + _scale_note(step)


def labelled(frames: list[tuple[str, Mask]]) -> Iterator[str]:
    """Masks side by side at one scale, each above its name."""
    room = _terminal_width()
    longest = max(max(mask.size) for _, mask in frames)
    step = _step(longest, min(room - 2, _LARGEST_THUMBNAIL))
    row: list[list[str]] = []
    used = 0
    for name, mask in frames:
        lines = _framed(mask, Rect(0, 0, *mask.size), step)
        lines.append(_shortened(for_terminal(name), min(room, _LONGEST_LABEL)))
        width = max(map(columns, (lines[0], lines[-1])))
        if row and used + width > room:
            yield from _side_by_side(row)
            row, used = [], 0
        row.append(lines)
        used += width + 1
    yield from _side_by_side(row)
    yield from _scale_note(step)


def _terminal_width() -> int:
    return max(shutil.get_terminal_size().columns, 4)


def _step(pixels: int, room: int) -> int:
    return max(math.ceil(pixels / room), 1)


def _scale_note(step: int) -> list[str]:
    return [f"scale 1:{step:,}"] if step > 1 else []


def _framed(shape: Mask | Terrain, view: Rect, step: int) -> list[str]:
    characters = _BLOCKS if for_terminal(_BLOCKS) == _BLOCKS else _ASCII
    *blocks, across, down, a, b, c, d = list(characters)
    cells = Solid.of(shape).cells(view, step)
    cells = np.pad(cells, ((0, len(cells) % 2), (0, 0)))
    rows = np.array(blocks)[cells[::2] + 2 * cells[1::2]]
    edge = across * cells.shape[1]
    return [a + edge + b, *(down + "".join(row) + down for row in rows), c + edge + d]


def _shortened(label: str, room: int) -> str:
    """The end of a long name, where frames' names differ."""
    if columns(label) <= room:
        return label
    label = label[-room:]
    while columns(label) > room - 2:
        label = label[1:]
    return f"..{label}"


def _side_by_side(blocks: list[list[str]]) -> Iterator[str]:
    widths = [max(columns(block[0]), columns(block[-1])) for block in blocks]
    # Built from the bottom up, so that the labels line up.
    for parts in reversed(list(zip_longest(*map(reversed, blocks), fillvalue=""))):
        padded = (
            part + " " * (width - columns(part)) for part, width in zip(parts, widths, strict=True)
        )
        yield " ".join(padded).rstrip()
