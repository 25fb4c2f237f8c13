"""`Batch.bounce`, beside our own loop over `World.bounce`."""

from __future__ import annotations

from collections.abc import Iterator
from time import perf_counter

import numpy as np
from art import Gallery
from mover_jobs import hills
from race import Row, best_on_cores

from hitmask import Batch, Mask, Sprite, Terrain, World

BALLS, GRAVITY = 50_000, (0, 0.3)
RESTITUTION, FRICTION = 0.7, 0.1


def rows(gallery: Gallery) -> Iterator[Row]:
    """One frame, a second after the balls were thrown. Our time includes making the batch."""
    rng, ball, world = np.random.default_rng(0), Mask.circle(6), World()
    world.add(cratered(rng))
    positions = rng.uniform((100, 0), (1950, 220), (BALLS, 2))
    velocities = rng.uniform(-3, 3, (BALLS, 2))

    def ours() -> tuple[np.ndarray, np.ndarray]:
        batch = Batch(ball, positions)
        return batch.bounce(world, velocities, restitution=RESTITUTION, friction=FRICTION)

    for _ in range(60):
        positions, velocities = ours()
        velocities += GRAVITY
    expected, ways = ours()[0].tolist(), velocities.tolist()

    def loop_seconds() -> float:
        sprites = [Sprite(ball, position) for position in positions.tolist()]
        start = perf_counter()
        for sprite, way in zip(sprites, ways, strict=True):
            world.bounce(sprite, way, against=None, restitution=RESTITUTION, friction=FRICTION)
        seconds = perf_counter() - start
        assert [list(sprite.position) for sprite in sprites] == expected
        return seconds

    loop = min(loop_seconds() for _ in range(9))
    (seconds,), alone = best_on_cores(ours)
    name = "Batch.bounce, 50,000 on cratered terrain"
    yield Row(name, seconds, loop, 3, against_self=True, one_core=alone)


def cratered(rng: np.random.Generator) -> Terrain:
    terrain = Terrain.from_mask(hills())
    for x, y, diameter in rng.integers((0, 220, 20), (2048, 380, 70), (120, 3)).tolist():
        terrain.carve(Sprite(Mask.circle(diameter), (x, y)))
    return terrain
