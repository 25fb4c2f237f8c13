"""What every reader gives, and the one place where that becomes a `Sheet`."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from hitmask._core import Mask
from hitmask._images.aseprite.document import SliceKey
from hitmask.sheets._animation import Animation
from hitmask.sheets._frame import DEFAULT_DURATION, Frame, Slice
from hitmask.sheets._sheet import Sheet, _ByName, _DoubtfulSlices
from hitmask.sheets._source import Source

WHOLE_ANIMATION = "default"  # the name of the one that plays every frame


class Refusal(str):
    """Why an animation or slice that the file names is left in doubt."""


class Clip(NamedTuple):
    """An animation: the frames of one cycle, and how many it shows in all, if it ends."""

    indices: Sequence[int]
    steps: int | None = None


@dataclass
class FrameDraft:
    mask: Mask
    name: str = ""
    duration: float = 0
    pivot: tuple[float, float] | None = None
    slices: dict[str, SliceKey | Refusal] = field(default_factory=dict)


@dataclass
class Draft:
    frames: list[FrameDraft]
    clips: dict[str, Clip | Refusal] = field(default_factory=dict)

    def sheet(self, source: Source) -> Sheet:
        """The sheet, whose frames get their pictures from `source`."""
        frames = [_frame(draft, index, source) for index, draft in enumerate(self.frames)]
        animations = _ByName[Animation]()
        for name, clip in self.clips.items():
            if isinstance(clip, Refusal):
                animations.withhold(name, clip)
            else:
                animations[name] = Animation((frames[i] for i in clip.indices), clip.steps)
        return Sheet(frames, animations)


def distinct(names: Sequence[str]) -> list[str]:
    """The names, with ``#2``, ``#3`` and so on after those that are used again."""
    result, taken, uses = [], set(names), Counter[str]()
    for name in names:
        uses[name] += 1
        while uses[name] > 1 and f"{name}#{uses[name]}" in taken:
            uses[name] += 1
        result.append(f"{name}#{uses[name]}" if uses[name] > 1 else name)
    return result


def _frame(draft: FrameDraft, index: int, source: Source) -> Frame:
    slices = _DoubtfulSlices()
    for name, key in draft.slices.items():
        if isinstance(key, Refusal):
            slices.withhold(name, key)
        else:
            slices[name] = Slice(*key, draft.mask.size)
    return Frame(
        draft.name or str(index),
        index,
        draft.mask,
        draft.duration or DEFAULT_DURATION,
        draft.pivot or next((area.pivot for area in slices.values() if area.pivot), None),
        slices if slices._reasons else dict(slices),
        _picture=(source, index, draft.mask),
    )
