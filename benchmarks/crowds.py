"""A horde's whole frame, beside circles in SciPy's k-d tree and pygame's `fblits`."""

from __future__ import annotations

import math
from collections.abc import Iterator
from functools import partial

import numpy as np
import pygame
from art import Gallery
from race import Budget, Row, best_times, race_on_cores
from scenes import even
from scipy.spatial import cKDTree

from hitmask import Batch, Mask, Sprite, Terrain, World
from hitmask.pygame import Pictures

FOE, SHOT = 32, 14  # pixels
FOE_SPEED, SHOT_SPEED = 1.5, 8


class Horde:
    """One frame's state, which neither side changes. `times` multiplies sprites and area."""

    def __init__(self, gallery: Gallery, times: float = 1) -> None:
        rng = np.random.default_rng(0)
        size = np.rint(np.multiply((1920, 1080), math.sqrt(times))).astype(int)
        self.screen = pygame.Surface(size.tolist(), depth=32)
        self.foe_images = [art.surface for art in gallery.at(FOE)[::8]]
        self.shot_images = [art.surface for art in gallery.at(SHOT)[4::20]]

        self.rock = Terrain()
        while self.rock.count < size.prod() / 9:
            self.rock.fill(Sprite(Mask.circle(int(rng.integers(50, 130))), rng.uniform(0, size)))
        foes, shots = round(5000 * times), round(15_000 * times)
        spots = rng.uniform(0, size, (2 * foes, 2))
        buried = Batch(Mask.rect(FOE, FOE), spots, pivot="center").overlapping(self.rock)
        self.foes = np.delete(spots, buried, axis=0)[:foes]
        way = size / 2 - self.foes
        self.steps = way * (FOE_SPEED / np.hypot(*way.T))[:, None]
        self.frames, self.flips = rng.integers(0, len(self.foe_images), foes), way[:, 0] < 0

        self.shots = rng.uniform(0, size, (shots, 2))
        self.kinds = rng.integers(0, len(self.shot_images), shots)
        self.angles = rng.integers(0, 360, shots)
        radians = np.radians(self.angles)
        self.flights = SHOT_SPEED * np.column_stack([np.cos(radians), -np.sin(radians)])


class Exact:
    """With hitmask, on the pixels."""

    def __init__(self, horde: Horde) -> None:
        self.horde, self.turn = horde, 0.0
        self.foe_art, self.shot_art = Pictures(horde.foe_images), Pictures(horde.shot_images)

    def foes(self, positions: np.ndarray) -> Batch:
        h = self.horde
        return Batch(self.foe_art.masks, positions, h.frames, flip_x=h.flips, pivot="center")

    def shots(self, positions: np.ndarray, angles: np.ndarray) -> Batch:
        h = self.horde
        return Batch(self.shot_art.masks, positions, h.kinds, angles=angles, pivot="center")

    def frame(self, swept: bool = False) -> tuple[np.ndarray, np.ndarray]:
        """The shots that strike a foe, and those that strike rock: at their ends, or on the way."""
        h = self.horde
        foes = self.foes(h.foes)
        positions, _ = foes.glide(h.rock, h.steps + foes.spread())
        foes = self.foes(positions)
        if swept:
            shots = self.shots(h.shots, h.angles)
            struck = np.flatnonzero(shots.hits(foes, h.flights).other >= 0)
            stopped = np.flatnonzero(shots.hits(h.rock, h.flights).hit)
        else:
            shots = self.shots(h.shots + h.flights, h.angles)
            struck, stopped = shots.pairs(foes)[:, 0], shots.overlapping(h.rock)
        self.foe_art.draw(h.screen, foes)
        self.shot_art.draw(h.screen, shots)
        return struck, stopped

    def draw(self, spin: float = 0) -> None:
        h = self.horde
        self.turn += spin
        angles = h.angles + self.turn * np.arange(len(h.angles)) if spin else h.angles
        self.foe_art.draw(h.screen, self.foes(h.foes))
        self.shot_art.draw(h.screen, self.shots(h.shots, angles))


class Circles:
    """Without it. Everything is a circle, and a shot is tested only where it ends."""

    def __init__(self, horde: Horde) -> None:
        self.horde = horde
        size = horde.screen.get_size()
        self.rock = np.pad(horde.rock.region((0, 0, *size)).to_array().T, (0, 2 * FOE))
        flip, rotate = pygame.transform.flip, pygame.transform.rotate
        self.foe_art = self.cache([flip(i, x, False) for i in horde.foe_images for x in (0, 1)])
        self.shot_art = self.cache([rotate(i, a) for i in horde.shot_images for a in range(360)])

    @staticmethod
    def cache(images: list[pygame.Surface]) -> tuple[np.ndarray, np.ndarray]:
        """The pictures, cropped and premultiplied, and their corners from their centres."""
        boxes = [image.get_bounding_rect() for image in images]
        pictures = np.empty(len(images), object)
        pictures[:] = [
            i.subsurface(b).copy().premul_alpha() for i, b in zip(images, boxes, strict=True)
        ]
        corners = [
            np.subtract(b.topleft, i.get_rect().center) for i, b in zip(images, boxes, strict=True)
        ]
        return pictures, np.array(corners)

    def in_rock(self, x: np.ndarray, y: np.ndarray) -> np.ndarray:
        return self.rock[x.astype(int), y.astype(int)]

    def frame(self) -> tuple[np.ndarray, np.ndarray]:
        h, tree = self.horde, partial(cKDTree, balanced_tree=False, compact_nodes=False)
        reach, count = 0.8 * FOE, len(h.foes)  # a circle of about a foe's area
        first, second = tree(h.foes).query_pairs(reach, output_type="ndarray").T
        x, y = h.foes.T
        dx, dy = x[first] - x[second], y[first] - y[second]
        distance = np.sqrt(dx * dx + dy * dy) + 1e-9
        share = (reach - distance) / (2 * distance)
        dx, dy = (
            np.bincount(first, shove, count) - np.bincount(second, shove, count)
            for shove in (dx * share, dy * share)
        )
        x = np.where(self.in_rock(ahead := x + dx + h.steps[:, 0], y), x, ahead)
        y = np.where(self.in_rock(x, ahead := y + dy + h.steps[:, 1]), y, ahead)
        foes, ends = np.column_stack([x, y]), h.shots + h.flights
        _, struck = tree(foes).query(ends, distance_upper_bound=0.4 * (FOE + SHOT), workers=-1)
        self.draw(foes)
        return np.flatnonzero(struck < count), np.flatnonzero(self.in_rock(*ends.T))

    def draw(self, foes: np.ndarray) -> None:
        h = self.horde
        for (pictures, corners), which, positions in (
            (self.foe_art, 2 * h.frames + h.flips, foes),
            (self.shot_art, 360 * h.kinds + h.angles, h.shots),
        ):
            places = zip(*(positions.astype(int) + corners[which]).T.tolist(), strict=True)
            blits = zip(pictures[which].tolist(), places, strict=True)
            h.screen.fblits(blits, pygame.BLEND_PREMULTIPLIED)


def rows(gallery: Gallery) -> Iterator[Row | Budget]:
    horde = Horde(gallery)
    ours, peer = Exact(horde), Circles(horde)
    for exact, rough in zip(ours.frame(), peer.frame(), strict=True):
        # Circles only come close to the pixels.
        assert len(np.setxor1d(exact, rough)) < len(horde.shots) / 5
    yield race_on_cores("a horde's whole frame", 2, ours.frame, peer.frame)
    yield race_on_cores(
        "the same, with each shot swept", None, partial(ours.frame, True), peer.frame
    )
    blits = partial(peer.draw, horde.foes)
    yield race_on_cores("its drawing, at whole degrees", 2.5, ours.draw, blits)
    spinning = partial(Exact(horde).draw, math.pi * 1e-7)
    yield race_on_cores("its drawing, at ever new angles", 0.6, spinning, blits)
    small, large = best_times(Exact(Horde(gallery, 0.5)).frame, Exact(Horde(gallery, 5)).frame)
    yield Budget("a horde of 100,000 over 10,000", large / small, 13)
    yield few_rays(gallery)


def few_rays(gallery: Gallery) -> Row:
    world: World = even(gallery.at(FOE), 100_000).world()[0]
    rng = np.random.default_rng(1)
    starts = rng.uniform(0, 15_000, (8, 2))
    ends = starts + rng.uniform(-60, 60, (8, 2))
    rays = list(zip(starts.tolist(), ends.tolist(), strict=True))

    def ours() -> list[bool]:
        return world.raycasts(starts, ends).hit.tolist()

    def loop() -> list[bool]:
        return [world.raycast(start, end) is not None for start, end in rays]

    assert ours() == loop()
    return Row("8 short rays among 100,000", *best_times(ours, loop), 0.25, against_self=True)
