"""Copies between pygame's masks and ours.

A pygame mask's buffer is indexed ``[strip, y]``, and each word has its leftmost pixel in the lowest
bit. Laid end to end, a row's words are those of `Mask.to_bits` with each byte mirrored.
"""

from __future__ import annotations

from typing import Any

import numpy as np
import pygame

from hitmask._core import Mask, checked_size, wrong_type

_MIRRORED = bytes(int(f"{byte:08b}"[::-1], 2) for byte in range(256))


def from_pygame_mask(mask: pygame.mask.Mask) -> Mask:
    """A `hitmask.Mask` with the pixels that a pygame mask has now."""
    if not isinstance(mask, pygame.mask.Mask):
        raise wrong_type("mask", "a pygame.Mask", mask)
    width, height = checked_size(*pygame.mask.Mask.get_size(mask), "the mask")
    if not (width and height):
        return Mask.rect(width, height)
    words = _words(mask)
    rows = np.ascontiguousarray(words.T, f"<u{words.itemsize}").view(np.uint8)
    bits = rows[:, : (width + 7) // 8].tobytes().translate(_MIRRORED)
    return Mask.from_bits(bits, width, height)


def to_pygame_mask(mask: Mask) -> pygame.mask.Mask:
    """A new pygame mask with the pixels of a `hitmask.Mask`.

    >>> from_pygame_mask(to_pygame_mask(Mask.circle(9))) == Mask.circle(9)
    True
    """
    if not isinstance(mask, Mask):
        raise wrong_type("mask", "a hitmask.Mask", mask)
    copy = pygame.mask.Mask(mask.size)
    if mask.count:
        words = _words(copy)
        bits = np.frombuffer(mask.to_bits().translate(_MIRRORED), np.uint8).reshape(mask.height, -1)
        rows = np.zeros((mask.height, len(words) * words.itemsize), np.uint8)
        rows[:, : bits.shape[1]] = bits
        words[...] = rows.view(f"<u{words.itemsize}").T
    return copy


def _words(mask: Any) -> np.ndarray[Any, Any]:
    return np.asarray(memoryview(mask))
