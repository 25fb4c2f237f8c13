"""The workloads of `movers.py`, in calls that release 1.1 has too.

As a program, it reads the name of a job on each line, and prints the seconds for one call.
"""

from __future__ import annotations

import random
import sys
from collections.abc import Callable
from functools import cache, partial
from time import perf_counter

import numpy as np

from hitmask import Mask, Sprite, Terrain, World

FRAMES, DELTA = 400, (4, 3)
BODIES = {
    "8x16": Mask.rect(8, 16),
    "48x96": Mask.rect(48, 96),
    "48x96, rounded": Sprite(Mask.circle(96), scale=(0.5, 1)).footprint()[0],
}
MOVERS: dict[str, Callable[[World, Sprite], object]] = {
    "move": lambda world, sprite: world.move(sprite, DELTA, against="default", step=2),
    "walk": lambda world, sprite: world.walk(sprite, DELTA, against="default", max_slope=60),
    "glide": lambda world, sprite: world.glide(sprite, DELTA, against="default"),
    "bounce": lambda world, sprite: world.bounce(sprite, DELTA, against="default", restitution=0.5),
}
QUERIES: dict[str, Callable[[Sprite, Sprite], object]] = {
    "overlaps": lambda a, b: a.overlaps(b),
    "contact": lambda a, b: (contact := a.contact(b)) and contact.point,
    "separation": lambda a, b: a.separation(b),
    "distance": lambda a, b: a.distance(b),
    "sweep": lambda a, b: a.sweep(b, (-200, -64)),
    "raycast": lambda a, b: b.raycast(a.position, (-200, -64)),
}


def hills() -> Mask:
    x = np.arange(2048)
    return Mask.from_array(np.arange(512)[:, None] > 300 + 60 * np.sin(x / 90) + 9 * np.sin(x / 17))


@cache
def hilly_world() -> World:
    world = World()
    world.add(Terrain.from_mask(hills()))
    return world


def on_hills(verb: str, body: str) -> float:
    """Every call has the same delta, which presses a sprite to the ground and up the hills."""
    world, call = hilly_world(), MOVERS[verb]
    sprites = [Sprite(BODIES[body], (x, 100)) for x in range(50, 1850, 90)]
    for sprite in sprites:
        world.move(sprite, (0, 300), against="default")
    start = perf_counter()
    for sprite in sprites:
        for _ in range(25):
            call(world, sprite)
    return (perf_counter() - start) / (25 * len(sprites))


def carry(body: str) -> float:
    """A lift takes one rider along."""
    world, mask = World("solid", "actors"), BODIES[body]
    lift, rider = Sprite(Mask.rect(4 * mask.width, 8)), Sprite(mask, (mask.width, -mask.height))
    world.add(lift, "solid")
    world.add(rider, "actors")
    world.walk(rider, (0, 1), against="solid")
    start = perf_counter()
    for _ in range(FRAMES):
        world.carry(lift, (2, -1), riders="actors", against="solid")
    seconds = perf_counter() - start
    assert rider.x == lift.x + mask.width
    return seconds / FRAMES


def crowd() -> float:
    """The time to move each of 500 discs that were spawned on one spot."""
    world, disc = World(), Mask.circle(16)
    for _ in range(500):
        world.add(Sprite(disc))
    start = perf_counter()
    for sprite in world:
        world.move(sprite, (1, 1), against=None)
    return perf_counter() - start


def among_tuples() -> float:
    world, chance, probe = World(), random.Random(0), Sprite(Mask.circle(16), (500, 500))
    for _ in range(500):
        world.add((chance.randrange(1000), chance.randrange(1000), 16, 16))
    start = perf_counter()
    for _ in range(5000):
        world.overlapping(probe)
    return (perf_counter() - start) / 5000


def pair_query(name: str) -> float:
    """Half of the pairs overlap, or for a sweep or ray lie on each other's way."""
    chance, mask, call = random.Random(0), Mask.circle(64), QUERIES[name]
    x, y = (150, 48) if name in ("sweep", "raycast") else (0, 0)
    places = [(x + chance.uniform(-80, 80), y + chance.uniform(-80, 80)) for _ in range(500)]
    pairs = [(Sprite(mask, place), Sprite(mask)) for place in places]
    start = perf_counter()
    for a, b in pairs:
        call(a, b)
    return (perf_counter() - start) / len(pairs)


# Each has a target for the release's time over ours.
JOBS: dict[str, tuple[float, Callable[[], float]]] = {}
for size in BODIES:
    least = 0.8 if size == "8x16" else 0.5
    for mover in MOVERS:
        JOBS[f"{mover} on hills, {size}"] = least, partial(on_hills, mover, size)
    JOBS[f"carry one rider, {size}"] = least, partial(carry, size)
JOBS["move 500 on one spot"] = 20, crowd
JOBS["overlapping among 500 tuples"] = 0.9, among_tuples
JOBS |= {f"{query} of a pair at 64": (0.9, partial(pair_query, query)) for query in QUERIES}

if __name__ == "__main__":
    for line in sys.stdin:
        print(JOBS[line.strip()][1](), flush=True)
