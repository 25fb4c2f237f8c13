"""Many sprites at once, beside SciPy's k-d tree with pygame's masks."""

from __future__ import annotations

import math
import os
import pickle
import subprocess
import sys
from collections.abc import Iterator
from functools import partial
from typing import Any, NamedTuple

import group_collide
import numpy as np
import pygame
from art import Art, Gallery
from race import Budget, Job, Row, best_times, empty_calls, race
from scipy.spatial import cKDTree

from hitmask import Batch, Mask, Sprite, World

SIDE = 32
SPACING = 48

# The growth of the peak, in a fresh process, from making a batch and finding its pairs.
MEMORY_PROBE = """
import pickle, re, sys
from hitmask import Batch

def status(field):
    return int(re.search(field + r":\\s*(\\d+)", open("/proc/self/status").read())[1])

masks, positions, index = pickle.load(sys.stdin.buffer)
Batch(masks, positions[:9], index[:9]).pairs()
open("/proc/self/clear_refs", "w").write("5")
before = status("VmRSS")
Batch(masks, positions, index).pairs()
print(status("VmHWM") - before)
"""


class Scene(NamedTuple):
    masks: list[Mask]
    positions: np.ndarray
    index: np.ndarray

    def pairs(self) -> np.ndarray:
        return Batch(*self).pairs()

    def work(self) -> int:
        """The number of sprites, and of pairs whose boxes overlap."""
        boxes = [Mask.rect(*mask.size) for mask in self.masks]
        return len(self.index) + len(self._replace(masks=boxes).pairs())

    def world(self) -> tuple[World, list[Sprite]]:
        rows = enumerate(zip(self.index.tolist(), self.positions.tolist(), strict=True))
        world, sprites = World(), [Sprite(self.masks[i], at, data=row) for row, (i, at) in rows]
        for sprite in sprites:
            world.add(sprite)
        return world, sprites


def even(arts: list[Art], count: int, seed: int = 0) -> Scene:
    random = np.random.default_rng(seed)
    positions = random.uniform(0, SPACING * math.sqrt(count), (count, 2))
    return Scene([art.ours for art in arts], positions, random.integers(len(arts), size=count))


def rows(gallery: Gallery) -> Iterator[Row | Budget]:
    arts = gallery.at(SIDE)
    small, large = even(arts, 10_000), even(arts, 100_000)
    for scene in (small, large):
        name = f"Batch.pairs of {len(scene.index):,}"
        jobs = scene.pairs, tree_job(arts, scene), scene.positions.sum
        yield race(name, 15, *jobs, agree=same, threaded=True)
    yield moving_world(arts)
    surfaces, floor = [art.surface for art in arts], empty_calls(2 * group_collide.GROUP_SIZE)
    for name, convert in (("2,000 by 2,000", None), ("a mask for each", pygame.Mask.copy)):
        jobs = group_collide.workload(surfaces, convert=convert)
        yield race(f"groupcollide, {name}", 15, *jobs, floor)

    times = best_times(small.pairs, large.pairs)
    yield Budget("Batch time, 100,000 over 10,000", times[1] / times[0], 13)
    if sys.platform == "linux":
        # The system counts pages too coarsely to weigh the half megabyte of 10,000.
        growth = memory(even(arts, 1_000_000)) / memory(large)
        yield Budget("Batch memory, 1,000,000 over 100,000", growth, 11)
    yield from uneven(gallery, large)
    yield from cliffs(small)


def same(ours: Any, theirs: list[tuple[int, int]]) -> bool:
    return list(map(tuple, ours)) == sorted(theirs)


def tree_job(arts: list[Art], scene: Scene) -> Job:
    masks = [arts[i].theirs for i in scene.index]
    sizes = np.array([mask.get_size() for mask in masks])

    def pairs() -> list[tuple[int, int]]:
        corners = np.floor(scene.positions).astype(int)
        tree = cKDTree(corners, balanced_tree=False, compact_nodes=False)
        i, j = tree.query_pairs(SIDE - 1, p=math.inf, output_type="ndarray").T
        offsets = corners[j] - corners[i]
        near = ((offsets < sizes[i]) & (-offsets < sizes[j])).all(axis=1)
        tried = zip(i[near].tolist(), j[near].tolist(), *offsets[near].T.tolist(), strict=True)
        return [(a, b) for a, b, x, y in tried if masks[a].overlap(masks[b], (x, y))]

    return pairs


def moving_world(arts: list[Art]) -> Row:
    """Two frames in turn, so that every assignment moves its sprite."""
    first = even(arts, 10_000)
    frames = [first, first._replace(positions=even(arts, 10_000, seed=1).positions)]
    world, sprites = first.world()
    moves = [list(zip(sprites, map(tuple, f.positions.tolist()), strict=True)) for f in frames]
    peers = [tree_job(arts, frame) for frame in frames]

    def frame(assignments: list[Any]) -> list[Any]:
        for sprite, position in assignments:
            sprite.position = position
        return world.pairs()

    def agree(ours: list[Any], theirs: list[Any]) -> bool:
        numbered = ([(a.data, b.data) for a, b in pairs] for pairs in ours)
        return all(map(same, numbered, theirs))

    return race(
        "assign 10,000, World.pairs",
        6,
        lambda: [frame(assignments) for assignments in moves],
        lambda: [peer() for peer in peers],
        lambda: [[sprite.data for sprite, _ in assignments] for assignments in moves],
        calls=2,
        agree=agree,
        threaded=True,
    )


def memory(scene: Scene) -> int:
    command = [sys.executable, "-c", MEMORY_PROBE]
    fresh_pages = os.environ | {"MALLOC_MMAP_THRESHOLD_": "4096"}  # or a small scene reuses some
    return int(subprocess.check_output(command, input=pickle.dumps(tuple(scene)), env=fresh_pages))


def cliffs(scene: Scene) -> Iterator[Budget]:
    """Inputs that take another way through the core, and must not cost much more for it."""

    def with_poles(height: int) -> Job:
        world, _ = scene.world()
        for x in range(0, 5000, 5):
            world.add((x, 0, 1, height))
        return world.pairs

    taller, tall = best_times(with_poles(70_000), with_poles(65_000))
    yield Budget("poles 70,000 tall, over 65,000", taller / tall, 1.5)
    world, sprites = World(), [Sprite(scene.masks[0]) for _ in range(100_000)]
    few, many = best_times(
        *(partial(world.raycast, (0, 0), (9, 9), ignore=sprites[:n]) for n in (10_000, 100_000))
    )
    yield Budget("ignore 100,000, over 10,000", many / few, 13)


def uneven(gallery: Gallery, plain: Scene) -> Iterator[Budget]:
    """The scenes that break a simple grid: their cost for each sprite and candidate pair."""
    random, count = np.random.default_rng(2), len(plain.index)
    centres = random.uniform(-1e9, 1e9, (100, 2))[random.integers(100, size=count)]
    along = random.uniform(0, SIDE * count, count)
    giants = [art.ours for art in gallery.at(2000)[::8]]
    tiny = [art.ours for art in gallery.at(8)]
    mixed = random.integers(len(tiny), size=count)
    mixed[: len(giants)] = len(tiny) + np.arange(len(giants))
    scenes = {
        "tight clusters far apart": plain._replace(
            positions=centres + random.uniform(0, 750, (count, 2))
        ),
        "2,000-pixel among tiny": Scene(tiny + giants, plain.positions / 4, mixed),
        "all on one row": plain._replace(positions=np.outer(along, (1, 0))),
        "all on one column": plain._replace(positions=np.outer(along, (0, 1))),
    }
    for name, scene in scenes.items():
        own, usual = best_times(scene.pairs, plain.pairs)
        yield Budget(f"{name}, over even", own / scene.work() / (usual / plain.work()), 3)

    world, sprites = plain.world()

    def mostly_still() -> None:
        for sprite in sprites[:100]:
            sprite.position = sprite.y, sprite.x
        world.pairs()

    def all_moving() -> None:
        for sprite in sprites:
            sprite.position = sprite.y, sprite.x
        world.pairs()

    still, moving, batch = best_times(mostly_still, all_moving, plain.pairs)
    yield Budget("World, 100 of 100,000 moving, over all", still / moving, 3)
    yield Budget("the same, over the even Batch", still / batch, 3)
