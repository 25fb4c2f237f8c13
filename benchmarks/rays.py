"""Radar on a winding track, beside a pixel-by-pixel grid walk in Numba."""

from __future__ import annotations

import math
from collections.abc import Iterator

import numba
import numpy as np
from art import Gallery
from race import Budget, Row, best_times, race
from scipy import ndimage

from hitmask import Mask, Terrain

WIDTH, HEIGHT, ROAD, RAYS, RANGE = 1920, 1080, 120, 32, 300


def rows(_: Gallery) -> Iterator[Row | Budget]:
    solid = track()
    terrain = Terrain.from_mask(Mask.from_array(solid))
    starts, ends = fans(solid, 2000)

    def cast() -> np.ndarray:
        return terrain.raycasts(starts, ends).distance

    yield race(
        "Terrain.raycasts, 2,000 fans of 32",
        2,
        cast,
        lambda: grid_walk(solid, starts, ends),
        ends.sum,
        calls=ends.size // 2,
        agree=np.allclose,
        threaded=True,
    )

    def cast_after_edit() -> np.ndarray:
        terrain.fill((900, 500, 40, 40))
        terrain.carve((900, 500, 40, 40))
        return cast()

    yield Row(
        "the same after a carve, against none",
        *best_times(cast_after_edit, cast),
        0.8,
        against_self=True,
    )
    many = fans(solid, 20_000)
    few, more = best_times(cast, lambda: terrain.raycasts(*many).distance)
    yield Budget("raycasts, 640,000 over 64,000", more / few, 13)


def track() -> np.ndarray:
    """Solid everywhere but on a closed road."""
    turn = np.linspace(0, math.tau, 20_000)
    swell = 0.68 + 0.16 * np.sin(5 * turn)
    x, y = WIDTH / 2 * (1 + swell * np.cos(turn)), HEIGHT / 2 * (1 + swell * np.sin(turn))
    off_line = np.ones((HEIGHT, WIDTH), bool)
    off_line[y.astype(int), x.astype(int)] = False
    return ndimage.distance_transform_edt(off_line) > ROAD / 2


def fans(solid: np.ndarray, count: int) -> tuple[np.ndarray, np.ndarray]:
    random = np.random.default_rng(0)
    starts = random.choice(np.argwhere(~solid)[:, ::-1], count) + random.random((count, 2))
    angles = random.uniform(0, math.tau, (count, 1)) + np.arange(RAYS) * math.tau / RAYS
    ways = RANGE * np.stack([np.cos(angles), np.sin(angles)], axis=-1)
    return starts[:, None], starts[:, None] + ways


@numba.njit
def grid_walk(solid: np.ndarray, starts: np.ndarray, ends: np.ndarray) -> np.ndarray:
    """Amanatides-Woo traversal. The road is closed, so it needs no bounds check."""
    distances = np.full(ends.shape[:2], np.inf)
    for fan in range(ends.shape[0]):
        start_x, start_y = starts[fan, 0]
        for ray in range(ends.shape[1]):
            dx, dy = ends[fan, ray, 0] - start_x, ends[fan, ray, 1] - start_y
            x, y = int(start_x), int(start_y)
            step_x, step_y = (1 if dx > 0 else -1), (1 if dy > 0 else -1)
            per_x, per_y = abs(1 / dx), abs(1 / dy)
            next_x, next_y = (
                abs(x + (dx > 0) - start_x) * per_x,
                abs(y + (dy > 0) - start_y) * per_y,
            )
            while next_x <= 1 or next_y <= 1:
                if next_x < next_y:
                    x, time, next_x = x + step_x, next_x, next_x + per_x
                else:
                    y, time, next_y = y + step_y, next_y, next_y + per_y
                if solid[y, x]:
                    distances[fan, ray] = time * math.hypot(dx, dy)
                    break
    return distances
