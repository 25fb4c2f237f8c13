"""Sprites that are each at their own angle, beside the same scenes upright, and beside pymunk."""

from __future__ import annotations

import math
import random
from collections.abc import Iterator
from functools import partial

import numpy as np
import pygame
import pymunk
from art import THRESHOLD, Gallery
from race import Budget, Job, Row, best_times, empty_calls, race, race_on_cores
from scenes import SIDE, Scene, even

from hitmask import Batch, Mask, Sprite


def rows(gallery: Gallery) -> Iterator[Row | Budget]:
    arts = gallery.at(SIDE)
    scene = even(arts, 100_000)
    angles = np.random.default_rng(3).uniform(0, 360, 100_000)
    turning, upright = partial(pairs, scene, angles), partial(pairs, scene, None)
    yield Row(
        "100,000 turning, against upright", *best_times(turning, upright), 0.5, against_self=True
    )
    yield race_on_cores("100,000 turning, against pymunk", 35, turning, sensors(scene, angles))
    yield Row(
        "10,000 turning in a World, against upright",
        *world_times(even(arts, 10_000)),
        0.55,
        against_self=True,
    )
    for side, target in (32, 4), (256, 8):
        yield footprint(gallery, side, target)

    copies = [Mask.from_bits(m.to_bits(), *m.size) for m in (scene.masks * 157)[:10_000]]
    varied = scene._replace(masks=copies, index=np.arange(100_000) % len(copies))
    centres = np.random.default_rng(2).uniform(-1e9, 1e9, (100, 2))[np.arange(100_000) % 100]
    clustered = scene._replace(positions=centres + scene.positions / 10)
    for name, other in ("10,000 different masks", varied), ("clusters far apart", clustered):
        own, usual = best_times(partial(pairs, other, angles), turning)
        yield Budget(f"turning, {name}, over even", own / usual, 3)
    small, large = best_times(partial(pairs, even(arts, 10_000), angles[:10_000]), turning)
    yield Budget("turning, 100,000 over 10,000", large / small, 13)


def pairs(scene: Scene, angles: np.ndarray | None) -> np.ndarray:
    return Batch(*scene, angles=angles, pivot="center").pairs()


def sensors(scene: Scene, angles: np.ndarray) -> Job:
    """One step, in which every box turns. It reports nothing to Python, and tests no pixel."""
    space, boxes = pymunk.Space(), []
    for at, i, angle in zip(scene.positions.tolist(), scene.index, angles, strict=True):
        body = pymunk.Body(1, 1)
        body.position, body.angle, body.angular_velocity = at, math.radians(angle), 1
        box = pymunk.Poly.create_box(body, scene.masks[i].size)
        box.sensor = True
        boxes += body, box
    space.use_spatial_hash(2 * SIDE, 10 * len(angles))
    space.add(*boxes)
    return partial(space.step, 1 / 60)


def world_times(scene: Scene) -> list[float]:
    """Two frames in turn, so that every assignment changes its sprite."""

    def job(most_angle: float) -> Job:
        chance, (world, sprites) = random.Random(0), scene.world()
        frames = [
            [
                (sprite, (sprite.x + shift, sprite.y), chance.uniform(0, most_angle))
                for sprite in sprites
            ]
            for shift in (0, 3)
        ]
        for sprite in sprites:
            sprite.pivot = "center"

        def run() -> None:
            for frame in frames:
                for sprite, position, angle in frame:
                    sprite.position = position
                    sprite.angle = angle
                world.pairs()

        return run

    return [time / 2 for time in best_times(job(360), job(0))]


def footprint(gallery: Gallery, side: int, target: float) -> Row:
    chance = random.Random(side)
    arts = [(art, Sprite(art.ours, pivot="center")) for art in gallery.at(side)]
    cases = [(art.surface, sprite, chance.uniform(0, 360)) for art, sprite in arts * 4]

    def ours() -> list[Mask]:
        found = []
        for _, sprite, angle in cases:
            sprite.angle = angle
            found.append(sprite.footprint()[0])
        return found

    def theirs() -> list[pygame.Mask]:
        rotate, from_surface = pygame.transform.rotate, pygame.mask.from_surface
        return [from_surface(rotate(surface, angle), THRESHOLD) for surface, _, angle in cases]

    def agree(a: list[Mask], b: list[pygame.Mask]) -> bool:
        return math.isclose(sum(m.count for m in a), sum(m.count() for m in b), rel_tol=0.01)

    name, floor = f"footprint of a new angle at {side}", empty_calls(len(cases))
    return race(name, target, ours, theirs, floor, calls=len(cases), agree=agree)
