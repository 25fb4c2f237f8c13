"""QBasic's ``SCREEN`` modes, and the byte that starts a ``BSAVE`` file."""

from typing import NamedTuple

from hitmask._core import checked_whole

BSAVE_MAGIC = b"\xfd"


class Mode(NamedTuple):
    planes: int
    bits: int  # of one pixel in one plane

    @property
    def depth(self) -> int:
        return self.planes * self.bits


_MONO, _PLANAR = Mode(1, 1), Mode(4, 1)
MODES = {
    1: Mode(1, 2),
    2: _MONO,
    7: _PLANAR,
    8: _PLANAR,
    9: _PLANAR,
    11: _MONO,
    12: _PLANAR,
    13: Mode(1, 8),
}


def mode_of(screen: int) -> Mode:
    mode = MODES.get(checked_whole(screen, "screen"))
    if mode is None:
        raise ValueError(f"screen must be one of {', '.join(map(str, MODES))}, not {screen}")
    return mode
