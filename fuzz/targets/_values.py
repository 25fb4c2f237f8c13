"""Arguments made from a fuzzer's bytes: mostly sound, at times at a limit, at times hostile."""

import math
from collections.abc import Callable, Sequence
from decimal import Decimal
from fractions import Fraction
from typing import Any, TypeVar

import atheris
import numpy as np

from hitmask import Mask, Sprite

T = TypeVar("T")
LAYERS = ("default", "other")

_EDGES = (2**30, 2**30 - 1, 2**30 - 70, 2**30 + 1, 2**29, 2**31, 2**32, 2**63, 65_537, 1e300)
_EDGES += (0.49999999999999994, 5e-324, 1e-9, 0.0, 2**30 - 0.5)
_SIDES = (0, 1, 1, 2, 3, 5, 8, 16, 31, 33, 63, 64, 65, 127, 129, 257)


class _Unwilling:
    def __float__(self) -> float:
        raise ValueError("not today")


_HOSTILE = (
    *(math.nan, math.inf, -math.inf, 10**400, True, 1j, Fraction(1, 3), Decimal("NaN")),
    *(None, "", "center", "\ud800", b"ab", (), [1], (1, 2, 3), {0: 1, 1: 2}, [[1], [1, 2]]),
    *(np.float16(2), np.uint64(2**64 - 1), np.zeros(()), np.zeros((2, 2)), np.zeros(2, object)),
    *(object(), _Unwilling(), Sprite, Sprite.__new__(Sprite)),
)


class Values:
    """Zero bytes give the plainest values, so that a short input is a sound one."""

    def __init__(self, data: bytes) -> None:
        self._source = atheris.FuzzedDataProvider(data)

    def remain(self) -> bool:
        return self._source.remaining_bytes() > 0

    def below(self, count: int) -> int:
        return self._source.ConsumeIntInRange(0, count - 1)

    def rarely(self) -> bool:
        return self.below(32) == 17

    def flag(self) -> bool:
        return bool(self.below(2))

    def pick(self, choices: Sequence[T]) -> T:
        return choices[self.below(len(choices))]

    def several(self, make: Callable[[], T], most: int = 6) -> list[T]:
        return [make() for _ in range(self.below(most + 1))]

    def hostile(self) -> Any:
        return self.pick(_HOSTILE)

    def spoiled(self, value: Any) -> Any:
        return self.hostile() if self.rarely() else value

    def edge(self) -> float:
        return self.pick(_EDGES) * self.pick((1, -1))

    def whole(self) -> Any:
        return self.edge() if self.rarely() else (self.below(128) + 40) % 128 - 40

    def real(self) -> Any:
        return self.whole() + self.pick((0, 0, 0.5, 0.25, -0.3))

    def offset(self) -> Any:
        return self.spoiled((self.whole(), self.whole()))

    def point(self) -> Any:
        x, y = self.spoiled(self.real()), self.real()
        return self.pick(((x, y), [y, x], (x, 0), (0, y), (y, y)))

    def corner(self) -> Any:
        """A point or offset within a mask, where negative ones are refused."""
        return self.point() if self.rarely() else (abs(self.whole()), abs(self.whole()))

    def side(self) -> Any:
        return self.edge() if self.rarely() else self.pick(_SIDES)

    def rect(self) -> Any:
        return self.spoiled((self.real(), self.real(), self.side(), self.side()))

    def angle(self) -> Any:
        return self.spoiled(self.pick((0, 90, 45, -180, 1e-7, self.real(), 5 * self.real())))

    def scale(self) -> Any:
        x, y = (self.pick((1, 2, 0.5, 3.3, 0.01)) for _ in "xy")
        return self.pick((self.edge(), (x, 3e4), (1e-6, y))) if self.rarely() else (x, y)

    def pivot(self) -> Any:
        return self.pick((None, "center", "midbottom", "topright", self.point()))

    def snap(self) -> Any:
        return self.spoiled(self.pick(("floor", "trunc", "round")))

    def layer(self) -> Any:
        return self.spoiled(self.pick(LAYERS))

    def layers(self) -> Any:
        return self.pick((None, self.layer(), LAYERS, ()))

    def mask(self) -> Mask:
        width, height = (65_536, 1) if self.rarely() else (self.pick(_SIDES), self.pick(_SIDES))
        random = np.random.default_rng(self.below(256))
        density = self.pick((1, 0.5, 0.02, 0.9, 0))
        pixels = random.random((height, width)) < density
        return Mask.from_array(pixels.T if self.flag() else pixels)

    def array(self, *shape: int, top: int = 90) -> Any:
        """Numbers of any type, with any strides."""
        kind = self.pick(("f8", "f4", "i8", "u1", ">i2", "f2", "O"))
        array = np.random.default_rng(self.below(256)).integers(0, top, (*shape, 2)).astype(kind)
        if array.size and kind == "f8" and self.flag():
            array.flat[2 * self.below(array.size // 2)] = self.pick((self.edge(), math.nan))
        return self.spoiled(self.pick((array[..., 0], array[::-1, ..., 0], array[..., 0].copy())))
