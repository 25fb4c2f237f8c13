"""`hitmask.arcade`, beside arcade's own calls.

arcade tests hit boxes, so its answers differ. Ours are checked against pygame's masks instead.
"""

from __future__ import annotations

import math
import random
from collections.abc import Callable, Iterator
from typing import Any

import arcade
import pygame
from art import Gallery
from PIL import Image
from race import Row, empty_calls, race

import hitmask.arcade

QUERIES = 200


class Scene:
    """Sprites of 32 pixels, spread evenly over a square, and more that ask about them."""

    def __init__(self, gallery: Gallery, count: int, *, hashed: bool) -> None:
        self.chance, self.side = random.Random(count), round(48 * math.sqrt(count))
        self.masks = {texture_of(art.theirs): art.theirs for art in gallery.at(32)}
        self.sprites = self.scattered(count, hashed)
        self.askers = self.scattered(QUERIES, False)

    def scattered(self, count: int, hashed: bool) -> arcade.SpriteList:
        sprites = arcade.SpriteList(use_spatial_hash=hashed, lazy=True)
        for texture in self.chance.choices(list(self.masks), k=count):
            x, y = (self.chance.randrange(self.side) + length / 2 for length in texture.size)
            sprites.append(arcade.Sprite(texture, center_x=x, center_y=y))
        return sprites

    def hit_by(self, mask: pygame.Mask, left: int, top: int) -> list[arcade.Sprite]:
        corners = ((sprite, *top_left(sprite)) for sprite in self.sprites)
        return [
            sprite
            for sprite, x, y in corners
            if mask.overlap(self.masks[sprite.texture], (x - left, top - y))
        ]

    def hits(self) -> list[list[arcade.Sprite]]:
        return [self.hit_by(self.masks[each.texture], *top_left(each)) for each in self.askers]


def texture_of(mask: pygame.Mask) -> arcade.Texture:
    surface = mask.to_surface(setcolor="white", unsetcolor=(0, 0, 0, 0))
    image = Image.frombytes("RGBA", surface.size, pygame.image.tobytes(surface, "RGBA"))
    return arcade.Texture(image)


def top_left(sprite: arcade.Sprite) -> tuple[int, int]:
    return round(sprite.center_x - sprite.width / 2), round(sprite.center_y + sprite.height / 2)


def equal_to(expected: object) -> Callable[[Any, Any], bool]:
    return lambda ours, theirs: ours == expected


def with_list(scene: Scene, name: str, target: float) -> Row:
    def job(check: Callable[..., list[arcade.Sprite]]) -> Callable[[], object]:
        return lambda: [check(each, scene.sprites) for each in scene.askers]

    return race(
        name,
        target,
        job(hitmask.arcade.check_for_collision_with_list),
        job(arcade.check_for_collision_with_list),
        empty_calls(QUERIES),
        calls=QUERIES,
        agree=equal_to(scene.hits()),
    )


def at_point(scene: Scene) -> Row:
    points, dot = list(map(top_left, scene.askers)), pygame.Mask((1, 1), fill=True)
    return race(
        "arcade: at a point, 5,000 with a hash",
        1,
        lambda: [hitmask.arcade.get_sprites_at_point(point, scene.sprites) for point in points],
        lambda: [arcade.get_sprites_at_point(point, scene.sprites) for point in points],
        empty_calls(QUERIES),
        calls=QUERIES,
        agree=equal_to([scene.hit_by(dot, x, y + 1) for x, y in points]),
    )


def between_lists(scene: Scene) -> Row:
    first, second = scene.askers, scene.sprites
    return race(
        "arcade: between lists, 200 by 1,000",
        20,
        lambda: hitmask.arcade.check_for_collision_between_lists(first, second),
        lambda: [(a, b) for a in first for b in arcade.check_for_collision_with_list(a, second)],
        lambda: [*first, *second],
        agree=equal_to([(a, b) for a, hits in zip(first, scene.hits(), strict=True) for b in hits]),
    )


def rows(gallery: Gallery) -> Iterator[Row]:
    plain, hashed = Scene(gallery, 1000, hashed=False), Scene(gallery, 5000, hashed=True)
    yield with_list(Scene(gallery, 10, hashed=False), "arcade: with a list of 10", 1)
    yield with_list(plain, "arcade: with a list of 1,000", 5)
    yield with_list(hashed, "arcade: with a list, 5,000 with a hash", 1)
    yield at_point(hashed)
    yield between_lists(plain)
