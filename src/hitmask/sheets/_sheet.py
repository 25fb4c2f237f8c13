"""The frames and animations of one sprite sheet."""

from __future__ import annotations

import difflib
import math
import operator
import re
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import replace
from typing import Any, TypeVar, overload

from hitmask._base.errors import FormatError
from hitmask._base.messages import safe_text
from hitmask._core import Mask, checked_number
from hitmask._documents import saved_state
from hitmask.sheets._animation import Animation
from hitmask.sheets._frame import Frame, Slice

_Value = TypeVar("_Value")

# What may follow an animation's name in those of its frames. The first that finds any holds.
_AFTER_NAME = (
    re.compile(r"(/|(?<=/))[^/]+$"),  # a file in its folder
    re.compile(r"((?<!\d)|[\W_]+)\d+\D*$|(\.[A-Za-z]+)?$"),  # the last number, or nothing
    re.compile(r"((?<!\d)|[\W_]+)\d"),
    re.compile(""),
)


class Sheet:
    """The frames of a sprite, in the order of their file. ``load`` and ``grid`` make one.

    ``sheet["idle"]`` and ``sheet[0]`` give a mask, ``sheet[2:5]`` a tuple of them, and a loop all
    of them. ``"idle" in sheet`` tests a name. Where frames share a name, it means the first.

    A sheet holds only masks until you ask for a picture, and its copies share them. Its pickle
    holds the masks and the absolute paths of the pictures. So it has no pictures if the sheet was
    made from an image in memory.
    """

    def __init__(
        self, frames: Iterable[Frame], animations: Mapping[str, Animation] | None = None
    ) -> None:
        self._frames = tuple(frames)
        self._names = tuple(frame.name for frame in self._frames)
        self._animations = _ByName(animations or {})
        self._animations._reasons = getattr(animations, "_reasons", None)
        self._by_name = _ByName[Frame]()
        for frame in self._frames:
            self._by_name.setdefault(frame.name, frame)

    @property
    def names(self) -> tuple[str, ...]:
        """The name of each frame."""
        return self._names

    @property
    def frames(self) -> tuple[Frame, ...]:
        """Each mask with its name, duration, pivot and slices."""
        return self._frames

    @property
    def animations(self) -> Mapping[str, Animation]:
        """The animations that the file defines, by name."""
        return self._animations

    def frame(self, key: str | int) -> Frame:
        """The frame with that name or index."""
        if isinstance(key, str):
            return self._by_name[key]
        try:
            return self._frames[operator.index(key)]
        except TypeError:
            raise TypeError(f"a frame is chosen by name or index, not by {key!r}") from None
        except IndexError:
            raise IndexError(f"there is no frame {key} in a sheet of {len(self)}") from None

    def animate(self, frames: str | Iterable[str | int], *, fps: float | None = None) -> Animation:
        """Make a looping animation of your own, at any speed.

        Args:
            frames: Names or indices in playing order; or a folder, or the start of the names up to
                their number. ``"run"`` takes ``run_2`` and then ``run_10``, but not
                ``run_shoot_1``. If no name has its number there, it takes all that start so.
            fps: Frames a second. Without it, each frame keeps its own duration.
        """
        if isinstance(frames, str):
            chosen = [frame for frame in self._frames if frame.name.startswith(frames)]
            tries = ([x for x in chosen if end.match(x.name, len(frames))] for end in _AFTER_NAME)
            chosen = sorted(next(filter(None, tries), []), key=lambda x: natural_order(x.name))
        else:
            chosen = [self.frame(key) for key in frames]
        if not chosen:
            raise ValueError(f"frames must choose at least one frame, and {frames!r} chooses none")
        if fps is None:
            return Animation(chosen)
        fps = checked_number(fps, "fps")
        if not 0 < fps < math.inf:
            raise ValueError(f"fps must be finite and above 0, not {fps}")
        return Animation(replace(frame, duration=1 / fps) for frame in chosen)

    @overload
    def __getitem__(self, key: str | int) -> Mask: ...
    @overload
    def __getitem__(self, key: slice) -> tuple[Mask, ...]: ...
    def __getitem__(self, key: str | int | slice) -> Mask | tuple[Mask, ...]:
        if isinstance(key, slice):
            return tuple(frame.mask for frame in self._frames[key])
        return self.frame(key).mask

    def __len__(self) -> int:
        return len(self._frames)

    def __iter__(self) -> Iterator[Mask]:
        return (frame.mask for frame in self._frames)

    def __contains__(self, name: object) -> bool:
        return name in self._by_name

    def __repr__(self) -> str:
        return f"<Sheet of {len(self)} frames, animations {list(self._animations)}>"

    def __getstate__(self) -> object:
        reasons = {"_reasons": self._animations._reasons} if self._animations._reasons else {}
        return saved_state.save(
            self, without=["_names", "_by_name"], _animations=dict(self._animations), **reasons
        )

    def __setstate__(self, state: object) -> None:
        saved_state.restore(self, state, _frames=tuple, _animations=dict)
        reasons = vars(self).pop("_reasons", None)
        if not all(isinstance(frame, Frame) for frame in self._frames):
            raise saved_state.damaged(self, "one of its frames is not a Frame")
        if not all(isinstance(each, Animation) for each in self._animations.values()):
            raise saved_state.damaged(self, "one of its animations is not an Animation")
        Sheet.__init__(self, self._frames, self._animations)
        self._animations._reasons = reasons


class WithheldError(FormatError, KeyError):
    """The file has the name, but does not say enough to give what it stands for."""

    __str__ = Exception.__str__  # A KeyError would quote its message.


class _ByName(dict[str, _Value]):
    """A dict whose ``KeyError`` suggests what was meant.

    Unversioned pickles of sheets name this class, as does any pickle of ``sheet.animations``
    alone, so it keeps its name and its module.
    """

    _reasons: dict[str, str] | None = None

    def withhold(self, name: str, reason: str) -> None:
        """Have asking for a name say why it is not here."""
        self._reasons = self._reasons or {}
        self._reasons[name] = safe_text(reason)

    def __missing__(self, name: str) -> _Value:
        if self._reasons and name in self._reasons:
            raise WithheldError(self._reasons[name])
        nearest = difflib.get_close_matches(str(name), self, cutoff=0)
        hint = f"the nearest are {nearest}" if nearest else "there are none"
        raise KeyError(f"the name {name!r} is not in the sheet; {hint}")


class _DoubtfulSlices(_ByName[Slice]):
    """A frame's slices, of which some may or may not be on it. Pickles name this class too.

    A game tests ``"fist" in frame.slices``, and a plain no would make it miss in silence.
    """

    def __contains__(self, name: object) -> bool:
        if self._reasons and isinstance(name, str) and name in self._reasons:
            self.__missing__(name)
        return super().__contains__(name)

    def get(self, name: str, default: Any = None, /) -> Any:
        return self[name] if name in self else default  # noqa: SIM401


def natural_order(name: str) -> tuple[str, str]:
    """A key that puts "walk2" before "Walk10", as a file manager does."""
    return re.sub(r"\d+", lambda digits: digits[0].zfill(20), name.casefold()), name
