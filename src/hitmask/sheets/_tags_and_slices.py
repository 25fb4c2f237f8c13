"""Aseprite's tags and slices as animations and areas, for its own files and its exports alike."""

from __future__ import annotations

from bisect import bisect_right
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import replace

from hitmask._images.aseprite.document import SliceKey, SliceKeys, Tag
from hitmask.sheets._animation import Animation
from hitmask.sheets._frame import Frame, Slice


class Track:
    """A slice over time. Each key holds until the next, and one with no area hides the slice."""

    def __init__(self, keys: SliceKeys) -> None:
        self.name = keys.name
        self._starts = sorted(keys.by_frame)
        in_order = (keys.by_frame[start] for start in self._starts)
        self._keys = [None, *(key if min(key.rect[2:]) else None for key in in_order)]
        self.is_constant = all(key == self.at(0) for key in self._keys[1:])

    def at(self, number: int) -> SliceKey | None:
        return self._keys[bisect_right(self._starts, number)]


def sliced(frame: Frame, keys: Mapping[str, SliceKey | None]) -> Frame:
    """The frame with its slices. One without a pivot takes that of its first slice with one."""
    slices = {name: Slice(*key, frame.mask.size) for name, key in keys.items() if key}
    if not slices:
        return frame
    pivots = (area.pivot for area in slices.values() if area.pivot)
    return replace(frame, slices=slices, pivot=frame.pivot or next(pivots, None))


def animation(tag: Tag, frames: Sequence[Frame]) -> Animation:
    """How a tag plays its frames, which are given from first to last."""
    cycle = list(reversed(frames) if tag.direction.endswith("reverse") else frames)
    steps = tag.repeat * len(cycle)
    if tag.direction.startswith("pingpong") and len(cycle) > 1:
        # Each way counts as one repeat, and the frame at a turn shows only once.
        steps -= tag.repeat - 1
        cycle += cycle[-2:0:-1]
    return Animation(cycle, steps if tag.repeat else None)


def distinct_names(items: Sequence[Tag | Track]) -> list[str]:
    """Each item's name, with ``#2``, ``#3`` and so on after those that are used again."""
    names = [item.name for item in items]
    taken = set(names)
    uses = Counter[str]()
    for index, name in enumerate(names):
        uses[name] += 1
        if uses[name] > 1:
            while f"{name}#{uses[name]}" in taken:
                uses[name] += 1
            names[index] = f"{name}#{uses[name]}"
    return names
