"""How Aseprite's tags and slices run in time, in its own files and its exports alike."""

from bisect import bisect_right
from collections.abc import Sequence

from hitmask._images.aseprite.document import SliceKey, SliceKeys, Tag
from hitmask.sheets._draft import Clip


class Track:
    """A slice over time. Each key holds until the next, and one with no area hides the slice."""

    def __init__(self, keys: SliceKeys) -> None:
        self.name = keys.name
        self._starts = sorted(keys.by_frame)
        in_order = (keys.by_frame[start] for start in self._starts)
        self._keys = [None, *(key if min(key.rect[2:]) else None for key in in_order)]
        self.last_key = max(self._starts, default=0)
        self.is_constant = all(key == self.at(0) for key in self._keys[1:])

    def at(self, number: int) -> SliceKey | None:
        return self._keys[bisect_right(self._starts, number)]


def clip(tag: Tag, indices: Sequence[int]) -> Clip:
    """How a tag plays its frames, which are given from first to last."""
    cycle = list(reversed(indices) if tag.direction.endswith("reverse") else indices)
    steps = tag.repeat * len(cycle)
    if tag.direction.startswith("pingpong") and len(cycle) > 1:
        # Each way counts as one repeat, and the frame at a turn shows only once.
        steps -= tag.repeat - 1
        cycle += cycle[-2:0:-1]
    return Clip(cycle, steps if tag.repeat else None)
