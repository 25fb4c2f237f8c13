"""The cars and the ground of `racer`."""

import numpy as np
from paint import LEAF, STEEL, Picture, lettered, noise, outlined, oval, rounded, shaded

# A car faces right. 1, 2 and 3 stand for its paint, from dark to light.
CAR = """
.XX.....XX..
r1222222221Y
12U333Ui2332
12U333Ui2332
r1222222221Y
.XX.....XX..
"""
PAINTS = "Jji", "Ppf", "dgL", "sSW", "Bbn"
RACER = """
Rr.XXX......XX..
Rr.XXX.rr...XX.W
RrRrrrrrrrrrZ..W
WWrWWWUyYUWWWWrr
WWrWWWUyyUWWWWrr
RrRrrrrrrrrrZ..W
Rr.XXX.rr...XX.W
Rr.XXX......XX..
"""


def _tile(ramp: tuple[str, ...], seed: int) -> Picture:
    """A grain too fine to show where it repeats."""
    return shaded(ramp, 0.5 + noise((80, 80), (2, 2), seed) * 0.56, dither=0)


def _tree() -> Picture:
    size = 30, 30
    lobes = 15 + 7 * np.exp(1j * np.arange(7) * 2 * np.pi / 7) + 15j
    crown = np.any([oval(size, (z.real, z.imag), 6.5) for z in (*lobes, 15 + 15j)], axis=0)
    light = 0.55 + rounded(crown, 7) + noise(size, (3, 3), 5) * 0.5
    return outlined(shaded(LEAF[:5], light, crown), LEAF[0])


def pictures() -> dict[str, Picture]:
    cars = {
        f"car {number}": lettered(CAR.translate(str.maketrans("123", paint)))
        for number, paint in enumerate(PAINTS)
    }
    return cars | {
        "racer": outlined(lettered(RACER)),
        "tree": _tree(),
        "turf": _tile(("#28523c", LEAF[1], "#356442"), 1),
        "asphalt": _tile(("#35324d", STEEL[1], "#423f5c"), 2),
    }
