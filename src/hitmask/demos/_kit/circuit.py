"""The picture of a race track."""

import random

import pygame
from pygame import Vector2

from hitmask.demos._kit.art import picture

_KERB = 6  # pixels


def paint_circuit(
    size: tuple[int, int], line: list[Vector2], width: int, rng: random.Random
) -> tuple[pygame.Surface, pygame.Surface]:
    """The whole ground, and the verge alone, which is clear on the road around a closed `line`."""
    ground, verge = pygame.Surface(size, depth=32), pygame.Surface(size, pygame.SRCALPHA)
    for surface, tile in (ground, picture("asphalt")), (verge, picture("turf")):
        columns, rows = range(0, size[0], tile.width), range(0, size[1], tile.height)
        surface.fblits((tile, (x, y)) for x in columns for y in rows)
    for _ in range(size[0] * size[1] // 5000):
        spot = Vector2(rng.randrange(size[0]), rng.randrange(size[1]))
        if min(map(spot.distance_to, line[::8])) > width / 2 + 45:
            verge.blit(picture("tree"), picture("tree").get_rect(center=spot))

    for point in line:
        pygame.draw.circle(verge, "#99653a", point, width / 2 + 3 * _KERB)
    ways = [(line[n] - line[n - 1]).normalize() for n in range(len(line))]
    for n, point in enumerate(line):
        for side in -90, 90:
            inner, outer = width / 2 - _KERB, width / 2 + _KERB
            corners = (n - 1, inner), (n - 1, outer), (n, outer), (n, inner)
            kerb = [line[at] + ways[at].rotate(side) * reach for at, reach in corners]
            pygame.draw.polygon(verge, "#e0453a" if n // 3 % 2 else "#f4f8ff", kerb)
        if n % 8 < 3:
            pygame.draw.line(ground, "#7787a6", line[n - 1], point, 2)
    for point in line:
        pygame.draw.circle(verge, (0, 0, 0, 0), point, width / 2)

    for across in range(-width // 2, width // 2, 2):
        for along in range(0, 18, 2):
            color = "#f4f8ff" if (across // 6 + along // 6) % 2 else "#1b1523"
            spot = line[0] + ways[0] * along + ways[0].rotate(90) * across
            ground.fill(color, (spot, (3, 3)))
    ground.blit(verge)
    return ground, verge
