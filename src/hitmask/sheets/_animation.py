"""Frames in time."""

from __future__ import annotations

import math
from bisect import bisect_right
from collections.abc import Iterable
from itertools import accumulate

from hitmask._core import Mask, checked_number
from hitmask._documents import saved_state
from hitmask.sheets._frame import Frame

# Three frames of 0.1 end at 0.30000000000000004, and a time of 0.3 should be past them.
_ROUNDING = 1e-9


class Animation:
    """Says which frame to show at a given time. It keeps no clock of its own.

    Get one from ``Sheet.animations`` or ``Sheet.animate``. It repeats as often as its file says, or
    else for ever.
    """

    def __init__(self, frames: Iterable[Frame], _steps: int | None = None) -> None:
        # _steps is how many frames it shows in all, or None for ever. It can end mid-cycle.
        self._frames = tuple(frames)
        self._starts = [0.0, *accumulate(frame.duration for frame in self._frames)]
        self._steps = _steps

    @property
    def frames(self) -> tuple[Frame, ...]:
        """One cycle, in playing order. A ping-pong of a, b and c is a, b, c, b."""
        return self._frames

    @property
    def duration(self) -> float:
        """The seconds that one cycle takes."""
        return self._starts[-1]

    @property
    def total_duration(self) -> float:
        """The seconds until it ends, repeats included, or infinity if it loops for ever."""
        return self._seconds(self._steps)

    def frame_at(self, time: float, *, loop: bool | None = None) -> Frame:
        """The frame that shows ``time`` seconds after the start.

        It repeats as often as its file says, and then stays on its last frame. ``loop=True``
        repeats it for ever instead, and ``loop=False`` plays one cycle.
        """
        time = checked_number(time, "time")
        if not 0 <= time < math.inf:
            raise ValueError(f"time must be a finite number of seconds from 0 up, not {time}")
        steps = self._steps if loop is None else None if loop else len(self._frames)
        moment = time + _ROUNDING
        if steps is not None and moment >= self._seconds(steps):
            return self._frames[(steps - 1) % len(self._frames)]
        return self._frames[bisect_right(self._starts, moment % self.duration) - 1]

    def mask_at(self, time: float, *, loop: bool | None = None) -> Mask:
        """The mask of ``frame_at``."""
        return self.frame_at(time, loop=loop).mask

    def __repr__(self) -> str:
        return f"<Animation of {len(self._frames)} frames, {self.duration:g} s a cycle>"

    def __getstate__(self) -> object:
        return saved_state.save(self, without=["_starts"])

    def __setstate__(self, state: object) -> None:
        saved_state.restore(self, state, _frames=tuple, _steps=object)
        if not self._frames or not all(isinstance(frame, Frame) for frame in self._frames):
            raise saved_state.damaged(self, "it must hold one or more frames")
        if self._steps is not None and (type(self._steps) is not int or self._steps < 1):
            raise saved_state.damaged(self, "its number of steps must be at least 1")
        Animation.__init__(self, self._frames, self._steps)

    def _seconds(self, steps: int | None) -> float:
        if steps is None:
            return math.inf
        cycles, rest = divmod(steps, len(self._frames))
        return cycles * self.duration + self._starts[rest]
