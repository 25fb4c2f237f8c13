"""Seeded random pictures, sprites and shapes for the property tests."""

import random

import numpy as np
import reference

from hitmask import Mask, Sprite, Terrain, World

# On both sides of a byte, a block of rows, a vector and a word.
EDGES = (1, 2, 3, 4, 5, 7, 8, 9, 15, 16, 17, 31, 32, 33, 63, 64, 65, 127, 128, 129, 193, 257)
PIVOTS = (
    *("topleft", "midtop", "topright", "midleft", "center"),
    *("midright", "bottomleft", "midbottom", "bottomright"),
)


class Chance(random.Random):
    def pair(self, reach):
        return self.randint(-reach, reach), self.randint(-reach, reach)

    def point(self, reach):
        """Often on a border or a centre, where the ties are."""
        grain = self.choice((1, 2, 4, 1024))
        return tuple(value / grain for value in self.pair(reach * grain))

    def picture(self, width, height):
        noise = np.random.default_rng(self.getrandbits(32)).random((height, width))
        kind = self.random()
        if kind < 0.6:
            return noise < self.choice((0.002, 0.02, 0.1, 0.5, 0.9, 1))
        y, x = np.ogrid[-1 : 1 : height * 1j, -1 : 1 : width * 1j]
        radius = np.hypot(x - self.uniform(-0.4, 0.4), y - self.uniform(-0.4, 0.4))
        return (radius < 0.9) & ((radius > 0.6) | (kind < 0.85))

    def edge_picture(self):
        return self.picture(self.choice(EDGES), self.choice(EDGES))

    def mask(self, side):
        return Mask.from_array(self.picture(self.randint(1, side), self.randint(1, side)))

    def angle(self):
        return self.choice(
            (
                0,
                90 * self.randint(-4, 4),
                15 * self.randint(-24, 24),
                *[self.uniform(-400, 400)] * 3,
            )
        )

    def scale(self):
        some = (0.25, 0.5, 1, 1.5, 2, 3, self.uniform(0.1, 2.5))
        return self.choice((1, 1, self.choice(some), (self.choice(some), self.choice(some))))

    def pose(self):
        return {
            "angle": self.angle(),
            "scale": self.scale(),
            "flip_x": self.random() < 0.3,
            "flip_y": self.random() < 0.3,
            "pivot": self.choice((None, "center", self.choice(PIVOTS), self.point(6))),
            "snap": self.choice(("floor", "trunc", "round")),
            "cover": self.choice(("center", "any")),
        }

    def sprite(self, side=12, reach=8):
        pose = self.pose() if self.random() < 0.6 else {}
        return Sprite(self.mask(side), self.point(reach), **pose)

    def rect(self, side=12, reach=8):
        return (*self.point(reach), *map(abs, self.point(side)))

    def shape(self, side=12, reach=8):
        """A sprite, a rectangle or terrain, and its pixels."""
        kind = self.random()
        if kind < 0.2:
            rect = self.rect(side, reach)
            return rect, reference.rectangle(*rect)
        sprite = self.sprite(side, reach)
        pixels = reference.footprint(sprite)
        if kind < 0.7:
            return sprite, pixels
        terrain, rect = Terrain(), self.rect(side, reach)
        terrain.fill(sprite)
        terrain.fill(rect)
        return terrain, pixels | reference.rectangle(*rect)


def world_of(*shapes, one_way=()):
    world = World()
    for shape in shapes:
        world.add(shape)
    for shape in one_way:
        world.add(shape, one_way=True)
    return world


def pixels_in(placed):
    """The pixels of a (mask, position)."""
    mask, position = placed
    return reference.pixels_of(mask.to_array(), position)
