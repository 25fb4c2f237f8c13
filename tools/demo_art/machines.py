"""What moves in `platformer`: a ferry, a lift, a press, a see-saw and a crate."""

import numpy as np
from paint import EARTH, FIRE, INK, STEEL, Picture, Ramp, axes, layered, rounded, shaded


def _slab(size: tuple[int, int], ramp: Ramp, relief: np.ndarray | float = 0) -> Picture:
    """A bevelled block with an outline, which fills the whole of `size`."""
    x, y = axes(size)
    inside = (x > 0) & (x < size[0] - 1) & (y > 0) & (y < size[1] - 1)
    face = shaded(ramp, 0.6 + 1.2 * rounded(inside, 2) + relief, inside, dither=0)
    return layered(shaded([INK], x), face)


def _striped(size: tuple[int, int], rows: range) -> Picture:
    """Riveted steel, with warning stripes along some rows."""
    x, y = axes(size)
    rivets = (x % 8 == 4) & (y % 8 == 4) & (y < rows.start)
    band = np.isin(y, rows) & (x > 0) & (x < size[0] - 1)
    stripes = shaded((STEEL[0], FIRE[4]), (x + y) // 4 % 2, band, dither=0)
    return layered(_slab(size, STEEL[1:], -0.4 * rivets), stripes)


def crate() -> Picture:
    x, y = axes((16, 16))
    panel = np.maximum(abs(x - 7.5), abs(y - 7.5)) < 5
    brace = abs(x + y - 15) < 2
    return _slab((16, 16), EARTH[1:], 0.15 - (panel & ~brace) * (0.3 + 0.2 * (x % 3 == 0)))


def seesaw() -> Picture:
    """A beam that thins towards its ends, with red paint on the heavier one."""
    x, y = axes((96, 7))
    beam = y < np.interp(abs(x - 47.5), (8, 48), (7, 3.2))
    inside = (x > 0) & (x < 95) & (y > 0) & np.roll(beam, -1, axis=0) & (y < 6)
    light = 1 - y / 6 - 0.3 * (x % 12 == 0)
    return layered(
        shaded([INK], x, beam),
        shaded(EARTH[2:], light, inside, dither=0),
        shaded(FIRE[1:4], light, inside & (x < 12), dither=0),
        shaded(STEEL[2:], light, inside & (abs(x - 47.5) < 4), dither=0),
    )


def pictures() -> dict[str, Picture]:
    return {
        "ferry": _striped((48, 7), range(3, 6)),
        "lift": _striped((32, 7), range(3, 6)),
        "press": _striped((32, 24), range(17, 23)),
        "seesaw": seesaw(),
        "crate": crate(),
    }
