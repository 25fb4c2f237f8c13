"""New angles, sweeps, separation and moves, beside the loops that pygame's users write."""

from __future__ import annotations

import itertools
import math
import random
from collections.abc import Iterator
from typing import Any

import pygame
from art import THRESHOLD, Art, Gallery, Pair
from mover_jobs import hills
from race import Row, empty_calls, race

from hitmask import Sprite, Terrain, World
from hitmask.pygame import to_pygame_mask

Pixel = tuple[int, int]


def rows(gallery: Gallery) -> Iterator[Row]:
    for side, count, target in ((16, 4000, 10), (64, 2000, 30), (512, 400, 200)):
        yield new_angle(gallery.pairs(side, count), side, target)
    yield sweep(gallery.pairs(64, 1000))
    yield separation(gallery.pairs(64, 1000))
    yield move(gallery.at(32))


def new_angle(pairs: list[Pair], side: int, target: float) -> Row:
    """The first of each pair spins about its centre. No call finds it at the angle it asks for."""
    chance = random.Random(0)
    spinner = {a: Sprite(a.ours, pivot="center") for a, _, _ in pairs}
    ours, theirs = [], []
    for a, b, (x, y) in pairs:
        if sum(pair.a is a for pair in pairs) > 1:
            angle, at = chance.uniform(0, 360), (x - a.ours.width // 2, y - a.ours.height // 2)
            ours.append((spinner[a], angle, Sprite(b.ours, at)))
            theirs.append((a.surface, angle, b.theirs, *at))

    def turn_ours() -> list[Any]:
        found = []
        for sprite, angle, other in ours:
            sprite.angle = angle
            found.append(sprite.overlaps(other))
        return found

    def turn_theirs() -> list[Any]:
        found, rotate, from_surface = [], pygame.transform.rotate, pygame.mask.from_surface
        for surface, angle, other, x, y in theirs:
            turned = rotate(surface, angle)
            offset = x + turned.width // 2, y + turned.height // 2
            found.append(from_surface(turned, THRESHOLD).overlap(other, offset))
        return found

    def agree(a: list[Any], b: list[Any]) -> bool:
        """pygame's turned picture lies up to a pixel away from the exact one."""
        return sum(one != bool(other) for one, other in zip(a, b, strict=True)) < 2 * len(a) / side

    name, floor = f"new angle, overlaps at {side}", empty_calls(len(ours))
    return race(name, target, turn_ours, turn_theirs, floor, calls=len(ours), agree=agree)


def steps_of(dx: int, dy: int) -> list[Pixel]:
    """The single steps of a line between two centres. It must pass through no corner."""
    across = [((i + 0.5) / abs(dx), (1 if dx > 0 else -1, 0)) for i in range(abs(dx))]
    down = [((i + 0.5) / abs(dy), (0, 1 if dy > 0 else -1)) for i in range(abs(dy))]
    return [step for _, step in sorted(across + down)]


def sweep(pairs: list[Pair]) -> Row:
    """The boxes overlap at the end of the path. The peer is given its offsets ready made."""
    delta = 200, 64
    path = list(itertools.accumulate(steps_of(*delta), lambda a, b: (a[0] + b[0], a[1] + b[1])))
    ours, theirs = [], []
    for a, b, (x, y) in pairs:
        x, y = x - delta[0], y - delta[1]
        ours.append((Sprite(b.ours, (x, y)), Sprite(a.ours)))
        theirs.append((a.theirs, b.theirs, [(x + dx, y + dy) for dx, dy in [(0, 0), *path]]))

    def last_free(wall: pygame.Mask, mover: pygame.Mask, offsets: list[Pixel]) -> Pixel | None:
        overlap, before = wall.overlap, None
        for offset in offsets:
            if overlap(mover, offset):
                return before
            before = offset
        return None

    return race(
        "sweep over 264 pixels at 64",
        30,
        lambda: [(hit := mover.sweep(wall, delta)) and hit.position for mover, wall in ours],
        lambda: [last_free(*case) for case in theirs],
        empty_calls(len(pairs)),
        calls=len(pairs),
    )


def separation(pairs: list[Pair]) -> Row:
    """Only pairs that collide. The peer is given the offsets ready sorted, the nearest first."""
    pairs = [(a, b, offset) for a, b, offset in pairs if a.ours.overlaps(b.ours, offset)]
    outwards = sorted(
        itertools.product(range(-65, 66), repeat=2), key=lambda d: (math.hypot(*d), d[1], d[0])
    )
    ours = [(Sprite(b.ours, offset), Sprite(a.ours)) for a, b, offset in pairs]

    def first_free(wall: Art, mover: Art, at: Pixel) -> Pixel | None:
        overlap, mask, (x, y) = wall.theirs.overlap, mover.theirs, at
        for dx, dy in outwards:
            if not overlap(mask, (x + dx, y + dy)):
                return dx, dy
        return None

    return race(
        "separation at 64",
        30,
        lambda: [mover.separation(wall) for mover, wall in ours],
        lambda: [first_free(*pair) for pair in pairs],
        empty_calls(len(pairs)),
        calls=len(pairs),
    )


def move(arts: list[Art]) -> Row:
    """Each sprite walks over hills under gravity, climbing up to 2 pixels for each sideways."""
    world, ground = World(), to_pygame_mask(hills())
    world.add(Terrain.from_mask(hills()))
    walkers = [art for art in arts[::8] if art.ours.count]
    delta, frames, start = (4, 3), 400, (50, 270)
    steps = steps_of(*delta)

    def walk_ours() -> list[Any]:
        ends = []
        for art in walkers:
            sprite = Sprite(art.ours, start)
            for _ in range(frames):
                end = world.move(sprite, delta, against="default", step=2)
            ends.append((*end.position, end.on_floor, end.on_wall, end.on_ceiling))
        return ends

    def move_theirs(mask: pygame.Mask, x: int, y: int) -> tuple[int, int, bool, bool, bool]:
        overlap = ground.overlap
        for dx, dy in steps:
            if not overlap(mask, (x + dx, y + dy)):
                x, y = x + dx, y + dy
            elif dx:
                for rise in (1, 2):
                    if overlap(mask, (x, y - rise)):
                        break
                    if not overlap(mask, (x + dx, y - rise)):
                        x, y = x + dx, y - rise
                        break
        wall = overlap(mask, (x - 1, y)) or overlap(mask, (x + 1, y))
        return x, y, bool(overlap(mask, (x, y + 1))), bool(wall), bool(overlap(mask, (x, y - 1)))

    def walk_theirs() -> list[Any]:
        ends = []
        for art in walkers:
            end: Any = start
            for _ in range(frames):
                end = move_theirs(art.theirs, end[0], end[1])
            ends.append(end)
        return ends

    calls = frames * len(walkers)
    return race("World.move on terrain", 5, walk_ours, walk_theirs, empty_calls(calls), calls=calls)
