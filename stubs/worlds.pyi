# Many shapes at once.

from collections.abc import Iterable, Iterator
from typing import Any, Self, final

import numpy as np
from numpy.typing import NDArray
from typing_extensions import disjoint_base

from hitmask._core import Contacts, Hit, Hits, Mask, Move, Sprite
from hitmask.typing import (
    ArrayLike,
    Flag,
    Ignored,
    Layers,
    Pair,
    Pivot,
    Real,
    RectLike,
    Shape,
    Snap,
    Whole,
)

@disjoint_base
class World:
    def __init__(self, *layers: str) -> None: ...
    @property
    def layers(self) -> tuple[str, ...]: ...
    def add(self, shape: Shape, layer: str = "default", *, one_way: Flag = False) -> None: ...
    def remove(self, shape: Shape) -> None: ...
    def __contains__(self, shape: object, /) -> bool: ...
    def __len__(self) -> int: ...
    def __iter__(self) -> Iterator[Any]: ...
    def pairs(
        self, layer: str | None = None, other_layer: str | None = None
    ) -> list[tuple[Any, Any]]: ...
    def overlapping(self, shape: Shape, *, against: Layers = None) -> list[Any]: ...
    def at(self, point: Pair, *, against: Layers = None) -> list[Any]: ...
    def raycast(
        self,
        start: Pair,
        end: Pair,
        *,
        against: Layers = None,
        ignore: Ignored = None,
    ) -> Hit | None: ...
    def raycast_all(
        self,
        start: Pair,
        end: Pair,
        *,
        against: Layers = None,
        ignore: Ignored = None,
    ) -> list[Hit]: ...
    def raycasts(
        self,
        starts: ArrayLike,
        ends: ArrayLike,
        *,
        against: Layers = None,
        ignore: Ignored = None,
    ) -> Hits: ...
    def sweep(
        self,
        sprite: Sprite,
        delta: Pair,
        *,
        against: Layers = None,
        turn: Real = 0,
        ignore: Ignored = None,
    ) -> Hit | None: ...
    def walk(
        self,
        sprite: Sprite,
        delta: Pair,
        *,
        against: Layers,
        dt: Real = 1,
        gravity: Real = 0,
        step: Whole | None = None,
        max_slope: Real = 50,
        nudge: Whole | None = None,
        push: str | Iterable[str] = (),
        sense: str | Iterable[str] = (),
        ignore: Ignored = None,
    ) -> Move: ...
    def glide(
        self,
        sprite: Sprite,
        delta: Pair,
        *,
        against: Layers,
        dt: Real = 1,
        turn: Real = 0,
        nudge: Whole | None = None,
        push: str | Iterable[str] = (),
        sense: str | Iterable[str] = (),
        ignore: Ignored = None,
    ) -> Move: ...
    def bounce(
        self,
        sprite: Sprite,
        velocity: Pair,
        *,
        against: Layers,
        dt: Real = 1,
        gravity: Real | Pair = 0,
        restitution: Real = 1,
        friction: Real = 0,
        sense: str | Iterable[str] = (),
        ignore: Ignored = None,
    ) -> Move: ...
    def carry(
        self, platform: Sprite, delta: Pair, *, riders: Layers, against: Layers, turn: Real = 0
    ) -> list[Any]: ...
    def spread(self, layer: str | Iterable[Any], *, against: Layers) -> None: ...
    def move(
        self,
        sprite: Sprite,
        delta: Pair,
        *,
        against: Layers,
        slide: Flag = True,
        step: Whole = 0,
        stick: Whole = 0,
        ignore: Ignored = None,
    ) -> Move: ...
    def navigator(self, sprite: Sprite, *, against: Layers, within: RectLike) -> Navigator: ...

@final
class Navigator:
    @property
    def free(self) -> Mask: ...
    def nearest(self, point: Pair) -> tuple[int, int] | None: ...
    def route(self, start: Pair, goal: Pair) -> list[tuple[int, int]] | None: ...
    def directions(self, positions: ArrayLike, goal: Pair) -> NDArray[np.float64]: ...

@final
class Batch:
    def __new__(
        cls,
        masks: Mask | Iterable[Mask],
        positions: ArrayLike,
        index: ArrayLike | None = None,
        *,
        angles: ArrayLike | None = None,
        scales: ArrayLike | None = None,
        flip_x: ArrayLike = False,
        flip_y: ArrayLike = False,
        pivot: Pivot = None,
        snap: Snap = "floor",
    ) -> Self: ...
    def __len__(self) -> int: ...
    def pairs(self, other: Batch | None = None) -> NDArray[np.int64]: ...
    def overlapping(
        self, shape: Shape | World | Batch, *, against: Layers = None
    ) -> NDArray[np.int64]: ...
    def sweep(
        self, shape: Shape | World | Batch, deltas: ArrayLike, *, against: Layers = None
    ) -> NDArray[np.float64]: ...
    def hits(
        self, other: Shape | World | Batch, deltas: ArrayLike, *, against: Layers = None
    ) -> Hits: ...
    def spread(self) -> NDArray[np.float64]: ...
    def glide(
        self, other: Shape | World | Batch, deltas: ArrayLike, *, against: Layers = None
    ) -> tuple[NDArray[np.float64], NDArray[np.float64]]: ...
    def bounce(
        self,
        other: Shape | World | Batch,
        velocities: ArrayLike,
        *,
        against: Layers = None,
        dt: Real = 1,
        gravity: Real | Pair = 0,
        restitution: Real = 1,
        friction: Real = 0,
    ) -> tuple[NDArray[np.float64], NDArray[np.float64]]: ...
    def contacts(
        self, other: Shape | World | Batch | None = None, *, against: Layers = None
    ) -> Contacts: ...
