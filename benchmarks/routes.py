"""A navigator on caves, beside pygame's `convolve`, pyastar2d's A* and tcod's Dijkstra."""

from __future__ import annotations

import itertools
import math
from collections.abc import Iterator
from functools import partial
from time import perf_counter

import numpy as np
import pyastar2d
import pygame
import tcod.path
from art import Gallery
from race import Budget, Row, best_of, best_times, race_on_cores, time_of
from scipy import ndimage

from hitmask import Mask, Navigator, Sprite, Terrain, World
from hitmask.pygame import to_pygame_mask

BODY = Sprite(Mask.circle(96), scale=(1 / 4, 1 / 3)).footprint()[0]  # an oval of 24 by 32
ROUTES, ASKERS = 12, 5000
Point = tuple[int, int]


class Caves:
    """Smoothed noise, two fifths of it rock. `times` multiplies the area."""

    def __init__(self, times: float = 1, seed: int = 0) -> None:
        rng = np.random.default_rng(seed)
        self.size = width, height = round(2048 * times**0.5), round(1024 * times**0.5)
        noise = ndimage.gaussian_filter(rng.normal(size=(height, width)).astype(np.float32), 30)
        self.solid = noise < np.quantile(noise, 0.4)
        self.rock, self.world = Terrain.from_mask(Mask.from_array(self.solid)), World()
        self.world.add(self.rock)
        self.guide = self.navigator()
        self.free = self.guide.free.to_array()

        # Every place is in the largest cave, so that each has a way to each.
        caves, _ = ndimage.label(self.free)
        places = np.argwhere(caves == np.bincount(caves[self.free]).argmax())[:, ::-1]
        self.askers = rng.choice(places, ASKERS).astype(float)
        pairs = (map(tuple, rng.choice(places, 2).tolist()) for _ in itertools.count())
        far = ((a, b) for a, b in pairs if math.dist(a, b) > 900 * times**0.5)
        self.ends: list[tuple[Point, Point]] = list(itertools.islice(far, ROUTES))

    def navigator(self) -> Navigator:
        return self.world.navigator(Sprite(BODY), against=None, within=(0, 0, *self.size))

    def new_free(self) -> Mask:
        return self.navigator().free

    def routes(self) -> list[list[Point] | None]:
        return [self.guide.route(start, goal) for start, goal in self.ends]

    def directions(self) -> list[np.ndarray]:
        return [self.guide.directions(self.askers, goal) for _, goal in self.ends[:3]]

    def time_of_routes_after_craters(self) -> float:
        """Each crater is on the edge of the rock, and is filled in again off the clock."""
        seconds, edge = 0.0, np.argwhere(self.solid[:, 1:] != self.solid[:, :-1])
        spots = np.random.default_rng(1).choice(edge, ROUTES)[:, ::-1].tolist()
        for spot, ends in zip(spots, self.ends, strict=True):
            crater = Sprite(Mask.circle(40), spot, pivot="center")
            frame = crater.bounds
            rubble = Sprite(self.rock.region(frame), frame[:2])
            self.guide.nearest(spot)
            start = perf_counter()
            self.rock.carve(crater)
            self.guide.route(*ends)
            seconds += perf_counter() - start
            self.rock.fill(rubble)
        return seconds


def length(points: list[Point] | np.ndarray | None) -> float:
    return float(np.hypot(*np.diff(np.asarray(points), axis=0).T).sum())


def free_space(caves: Caves) -> Row:
    ground, body = to_pygame_mask(Mask.from_array(caves.solid)), to_pygame_mask(BODY)
    offset = (1 - BODY.width, 1 - BODY.height)

    def convolve() -> pygame.Mask:
        free = ground.convolve(body, pygame.Mask(caves.size), offset)
        free.invert()
        return free

    theirs = convolve()
    assert theirs.count() == theirs.overlap_area(to_pygame_mask(caves.new_free()), (0, 0))
    assert theirs.count() == caves.new_free().count
    return Row("where a body fits, in caves", *best_times(caves.new_free, convolve), 5)


def long_routes(caves: Caves) -> Iterator[Row]:
    """The peer is given the free space as its grid, and never has to mend that."""
    weights = np.where(caves.free, 1, np.inf).astype(np.float32)

    def a_star() -> list[np.ndarray]:
        return [
            pyastar2d.astar_path(weights, start[::-1], goal[::-1], allow_diagonal=True)
            for start, goal in caves.ends
        ]

    assert all(length(a) < length(b) for a, b in zip(caves.routes(), a_star(), strict=True))
    timers = partial(time_of, caves.routes), caves.time_of_routes_after_craters
    steady, dug, peer = (time / ROUTES for time in best_of(*timers, partial(time_of, a_star)))
    yield Row("a long route", steady, peer, 50)
    yield Row("the same, straight after a crater", dug, peer, 30)


def flow_field(caves: Caves) -> Row:
    """The peer gives only the distances, from which directions are still to be read."""
    cost = caves.free.astype(np.int8)

    def dijkstra() -> list[np.ndarray]:
        fields = [tcod.path.maxarray(cost.shape, np.int32) for _ in caves.ends[:3]]
        for field, (_, (x, y)) in zip(fields, caves.ends, strict=False):
            field[y, x] = 0
            tcod.path.dijkstra2d(field, cost, 5, 7, out=field)
        return fields

    x, y = caves.askers.astype(int).T
    for ways, field in zip(caves.directions(), dijkstra(), strict=True):
        assert (ways.any(axis=1) == (field[y, x] > 0)).all()
    row = race_on_cores("directions for 5,000, to a new goal", 10, caves.directions, dijkstra)
    return Row(row.name, row.ours / 3, row.peer / 3, 10, one_core=row.one_core and row.one_core / 3)


def growth() -> Iterator[Budget]:
    """On four maps of each size, as the length of the routes differs much from map to map."""
    small, large = ([Caves(times, seed) for seed in range(4)] for times in (1, 10))
    jobs = {"free": Caves.new_free, "a route": Caves.routes, "directions": Caves.directions}
    for name, job in jobs.items():
        times = best_times(*(partial(job, caves) for caves in small + large))
        yield Budget(f"{name}, on ten times the area", sum(times[4:]) / sum(times[:4]), 13)


def rows(_: Gallery) -> Iterator[Row | Budget]:
    caves = Caves()
    yield free_space(caves)
    yield from long_routes(caves)
    yield flow_field(caves)
    yield from growth()
