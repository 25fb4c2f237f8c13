"""Copies between pygame's masks and ours.

A pygame mask's buffer is indexed ``[strip, y]``, and each word has its leftmost pixel in the lowest
bit. Laid end to end, a row's words are those of ``Mask.to_bits`` with each byte mirrored.
"""

from __future__ import annotations

from typing import Any

import pygame

from hitmask._core import Mask, checked_size, wrong_type

_MIRRORED = bytes(int(f"{byte:08b}"[::-1], 2) for byte in range(256))


def from_pygame_mask(mask: pygame.mask.Mask) -> Mask:
    """A ``hitmask.Mask`` with the pixels that a pygame mask has now."""
    if not isinstance(mask, pygame.mask.Mask):
        raise wrong_type("mask", "a pygame.Mask", mask)
    width, height = checked_size(*pygame.mask.Mask.get_size(mask), "the mask")
    if not (width and height):
        return Mask.rect(width, height)
    words = _words(mask)
    rows = words.tobytes("F").translate(_MIRRORED)
    starts = range(0, len(rows), len(words) * words.itemsize)
    bits = b"".join(rows[start : start + (width + 7) // 8] for start in starts)
    return Mask.from_bits(bits, width, height)


def to_pygame_mask(mask: Mask) -> pygame.mask.Mask:
    """A new pygame mask with the pixels of a ``hitmask.Mask``.

    >>> from_pygame_mask(to_pygame_mask(Mask.circle(9))) == Mask.circle(9)
    True
    """
    if not isinstance(mask, Mask):
        raise wrong_type("mask", "a hitmask.Mask", mask)
    copy = pygame.mask.Mask(mask.size)
    if mask.count:
        words, height = _words(copy), mask.height
        strips = len(words)
        padded = Mask.rect(8 * words.itemsize * strips, height).overlap_mask(mask, (0, 0))
        rows = memoryview(padded.to_bits().translate(_MIRRORED)).cast(words.format)
        flat = words.cast("B").cast(words.format)
        for strip in range(strips):
            flat[strip * height : (strip + 1) * height] = rows[strip::strips]
    return copy


def _words(mask: Any) -> Any:
    return memoryview(mask)
