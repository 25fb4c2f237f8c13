"""Drawing with pygame, and a whole frame that moves, turns, tests and draws."""

from __future__ import annotations

import itertools
import math
import random
from collections.abc import Callable, Iterator

import numpy as np
import pygame
from art import THRESHOLD, Art, Gallery
from race import Job, Row, best_times, empty_calls, race
from scenes import SIDE, SPACING, even

from hitmask import Mask, Sprite
from hitmask.pygame import draw

SCREEN = (1280, 720)
CROWD = 1000


def rows(gallery: Gallery) -> Iterator[Row]:
    for side, target in (32, 1.5), (128, 2.5):
        yield drawing(gallery, side, target, turned=True)
    for side, target in (32, 0.4), (128, 0.8):
        yield drawing(gallery, side, target, turned=False)
    yield from_surface(gallery)
    yield from whole_frame(gallery.at(SIDE))


def inked(screen: pygame.Surface) -> int:
    return int(np.count_nonzero(pygame.surfarray.array2d(screen) & 0xFFFFFF))


def drawing(gallery: Gallery, side: int, target: float, *, turned: bool) -> Row:
    """Our masks have every pixel that is not clear, so that both sides paint the same ones."""
    chance, screen = random.Random(side), pygame.Surface(SCREEN)
    arts = [(art.surface, Mask.from_image(art.surface)) for art in gallery.at(side)]
    cases = []
    for image, mask in arts * 4:
        at = tuple(chance.randrange(side, length - 2 * side) for length in SCREEN)
        cases.append((image, Sprite(mask, at, pivot="center" if turned else None), at))
    angles = [[chance.uniform(0, 360) for _ in cases] for _ in range(2)]
    our_angles, their_angles = itertools.cycle(angles), itertools.cycle(angles)
    rotate, blit = pygame.transform.rotate, screen.blit

    def ours_turned() -> None:
        for (image, sprite, _), angle in zip(cases, next(our_angles), strict=True):
            sprite.angle = angle
            draw(screen, image, sprite)

    def theirs_turned() -> None:
        for (image, _, at), angle in zip(cases, next(their_angles), strict=True):
            picture = rotate(image, angle)
            blit(picture, picture.get_rect(center=at))

    def ours() -> None:
        for image, sprite, _ in cases:
            draw(screen, image, sprite)

    def theirs() -> None:
        for image, _, at in cases:
            blit(image, at)

    jobs, counts = (ours_turned, theirs_turned) if turned else (ours, theirs), []
    for job in jobs:
        screen.fill(0)
        job()
        counts.append(inked(screen))
    assert math.isclose(*counts, rel_tol=0.02), "hitmask and its peer disagree"
    name = f"draw {'at a new angle' if turned else 'unposed'}, at {side}"
    return race(name, target, *jobs, empty_calls(len(cases)), calls=len(cases))


def from_surface(gallery: Gallery) -> Row:
    surfaces = [art.surface for art in gallery.at(64)] * 4
    return race(
        "Mask.from_image of a Surface at 64",
        1,
        lambda: [Mask.from_image(surface, threshold=THRESHOLD) for surface in surfaces],
        lambda: [pygame.mask.from_surface(surface, THRESHOLD) for surface in surfaces],
        empty_calls(len(surfaces)),
        calls=len(surfaces),
        agree=lambda ours, theirs: [m.count for m in ours] == [m.count() for m in theirs],
    )


def whole_frame(arts: list[Art]) -> Iterator[Row]:
    """Every side follows the same script, and none pays for clearing or showing the screen."""
    scene, chance = even(arts, CROWD), np.random.default_rng(4)
    screen = pygame.Surface([round(SPACING * math.sqrt(CROWD))] * 2)
    steps = [scene.positions + chance.uniform(-2, 2, (CROWD, 2)) for _ in range(2)]
    frames = [
        list(zip(map(tuple, at.tolist()), chance.uniform(0, 360, CROWD).tolist(), strict=True))
        for at in steps
    ]
    images = [arts[i].surface for i in scene.index]
    world, sprites = scene.world()
    for sprite in sprites:
        sprite.pivot = "center"

    def ours() -> int:
        hits = 0
        for frame in frames:
            for sprite, (position, angle) in zip(sprites, frame, strict=True):
                sprite.position, sprite.angle = position, angle
            hits += len(world.pairs())
            for sprite, image in zip(sprites, images, strict=True):
                draw(screen, image, sprite)
        return hits

    rotate, from_surface = pygame.transform.rotate, pygame.mask.from_surface
    turned = {art.surface: [rotate(art.surface, angle) for angle in range(360)] for art in arts}
    masks = {picture: from_surface(picture) for each in turned.values() for picture in each}
    fresh = pygame_frames(screen, images, frames, rotate, from_surface)
    cached = pygame_frames(
        screen, images, frames, lambda image, angle: turned[image][int(angle)], masks.__getitem__
    )
    assert all(math.isclose(ours(), peer(), rel_tol=0.1) for peer in (fresh, cached))
    own, fresh_time, cached_time = (time / len(frames) for time in best_times(ours, fresh, cached))
    yield Row("a whole frame of 1,000 turning sprites", own, fresh_time, 2.5)
    yield Row("a whole frame, against a cache by degree", own, cached_time, None)


def pygame_frames(
    screen: pygame.Surface,
    images: list[pygame.Surface],
    frames: list[list[tuple[tuple[float, float], float]]],
    turn: Callable[[pygame.Surface, float], pygame.Surface],
    mask_of: Callable[[pygame.Surface], pygame.Mask],
) -> Job:
    """It tests each pair of rects once, makes only the masks that it needs, and blits once."""

    def run() -> int:
        hits = 0
        for frame in frames:
            pictures, rects, masks = [], [], {}
            for image, (position, angle) in zip(images, frame, strict=True):
                picture = turn(image, angle)
                rect = picture.get_rect(center=position)
                for other in rect.collidelistall(rects):
                    for each in picture, pictures[other]:
                        if each not in masks:
                            masks[each] = mask_of(each)
                    offset = rects[other].x - rect.x, rects[other].y - rect.y
                    hits += masks[picture].overlap(masks[pictures[other]], offset) is not None
                pictures.append(picture)
                rects.append(rect)
            screen.fblits(zip(pictures, rects, strict=True))
        return hits

    return run
