"""A game's actors, beside the plain pygame sprites that they replace."""

from __future__ import annotations

import itertools
import random
from collections.abc import Iterator

import pygame
from art import Gallery
from pygame import Vector2
from race import Row, best_times

from hitmask import World
from hitmask.pygame import Actor, WorldGroup, draw_all

SCREEN = (1280, 720)
SIDE, CROWD, WALLS = 32, 1000, 500
FIELD = 2000  # the walls are spread over a square this wide
DT, SPEED = 1 / 60, 150


class Plain(pygame.sprite.Sprite):
    def __init__(self, image: pygame.Surface, center: tuple[int, int]) -> None:
        super().__init__()
        self.image, self.rect = image, image.get_frect(center=center)


def rows(gallery: Gallery) -> Iterator[Row]:
    images = [art.surface for art in gallery.at(SIDE)]
    yield drawing(images, "draw_all, 1,000 actors", 0.9, seen=CROWD)
    yield drawing(images, "draw_all, nine in ten out of view", 1.5, seen=CROWD // 10)
    yield gliding(images)


def drawing(images: list[pygame.Surface], name: str, target: float, *, seen: int) -> Row:
    chance, screen, other = random.Random(1), pygame.Surface(SCREEN), pygame.Surface(SCREEN)
    actors, sprites = pygame.sprite.Group(), pygame.sprite.Group()
    for number in chance.sample(range(CROWD), CROWD):
        x, y = (chance.randrange(SIDE, length - SIDE) for length in SCREEN)
        sprite = Plain(chance.choice(images), (x + SCREEN[0] * (number >= seen), y))
        sprite.rect.topleft = int(sprite.rect.x), int(sprite.rect.y)
        sprites.add(sprite)
        Actor(sprite.image, sprite.rect.topleft, actors, pivot=None)
    draw_all(screen, actors)
    sprites.draw(other)
    if pygame.image.tobytes(screen, "RGB") != pygame.image.tobytes(other, "RGB"):
        raise AssertionError(f"{name}: hitmask and its peer disagree")
    ours, peer = best_times(lambda: draw_all(screen, actors), lambda: sprites.draw(screen))
    return Row(name, ours, peer, target)


def walk_cycle(image: pygame.Surface) -> list[pygame.Surface]:
    """Frames of one size, in which the picture rocks."""
    frames = []
    for angle in 0, 6, 1, -6:
        frames.append(pygame.Surface((SIDE, SIDE), pygame.SRCALPHA))
        turned = pygame.transform.rotate(image, angle)
        frames[-1].blit(turned, turned.get_rect(center=(SIDE // 2, SIDE // 2)))
    return frames


def gliding(images: list[pygame.Surface]) -> Row:
    """Each has a new frame in every tick, and walks in a square. Neither side draws."""
    chance, world = random.Random(2), World("walls")
    walls = WorldGroup(world, "walls")
    for _ in range(WALLS):
        Actor(chance.choice(images), (chance.randrange(FIELD), chance.randrange(FIELD)), walls)
    rects = [pygame.Rect(wall.rect) for wall in walls]
    wall_masks = [pygame.mask.from_surface(wall.image) for wall in walls]

    class Ours(Actor):
        def update(self, tick: int) -> None:
            self.image = self.frames[tick % 4]
            self.velocity = self.legs[tick // 30 % 4]
            self.glide(DT, against="walls")

    class Theirs(Plain):
        def update(self, tick: int) -> None:
            self.image, mask = self.frames[tick % 4], self.masks[tick % 4]
            velocity, rect = self.legs[tick // 30 % 4], self.rect
            for axis in 0, 1:
                before = self.place[axis]
                rect[axis] = self.place[axis] = before + velocity[axis] * DT
                for index in rect.collidelistall(rects):
                    wall = rects[index]
                    if mask.overlap(wall_masks[index], (wall.x - rect.x, wall.y - rect.y)):
                        rect[axis] = self.place[axis] = before
                        break

    cycles = [walk_cycle(image) for image in images]
    masks = [[pygame.mask.from_surface(frame) for frame in frames] for frames in cycles]
    actors, sprites = pygame.sprite.Group(), pygame.sprite.Group()
    while len(actors) < CROWD:
        kind, at = chance.randrange(len(cycles)), (chance.randrange(FIELD), chance.randrange(FIELD))
        actor, sprite = Ours(cycles[kind][0], at, world=world), Theirs(cycles[kind][0], at)
        if world.overlapping(actor):
            continue
        heading = Vector2(SPEED, 0).rotate(chance.uniform(0, 360))
        actor.legs = sprite.legs = [heading.rotate(90 * quarter) for quarter in range(4)]
        actor.frames = sprite.frames = cycles[kind]
        sprite.rect = pygame.Rect(sprite.rect)  # collidelistall is quickest on whole rects
        sprite.masks, sprite.place = masks[kind], list(sprite.rect.topleft)
        actors.add(actor)
        sprites.add(sprite)

    def lap(group: pygame.sprite.Group, ticks: Iterator[int]) -> None:
        for tick in itertools.islice(ticks, 20):
            group.update(tick)

    our_ticks, their_ticks = itertools.count(), itertools.count()
    ours, peer = best_times(lambda: lap(actors, our_ticks), lambda: lap(sprites, their_ticks))
    return Row("1,000 actors animate and glide", ours / 20, peer / 20, 1.3)
