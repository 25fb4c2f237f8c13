"""Bodies and grounds for the movers' tests, which can be mirrored and placed anywhere."""

import math
from pathlib import Path

import numpy as np
import reference

from hitmask import Mask, Sprite, Terrain, World

_TROLL = Mask.from_image(Path(__file__).parents[2] / "examples/troll.png")
BODIES = {
    "box": Mask.rect(8, 16),
    "round": Mask.circle(16),
    "real": Sprite(_TROLL, scale=0.4).footprint()[0],
}
BODIES["real"] = BODIES["real"].crop(BODIES["real"].bounds)


class Stage:
    """A world that is described once, and built with flips, at an origin and under a snap.

    Everything that goes in or comes out is in the coordinates of the description.
    """

    def __init__(self, flips=(1, 1), origin=(0, 0), snap="floor"):
        self.flips, self.origin, self.snap = flips, origin, snap
        self.world = World("solid", "actors")

    def __repr__(self):
        return f"Stage({self.flips}, {self.origin}, {self.snap!r})"

    def vector(self, vector):
        return vector[0] * self.flips[0], vector[1] * self.flips[1]

    def sprite(self, mask, corner, layer="actors", **options):
        flips = {"flip_x": self.flips[0] < 0, "flip_y": self.flips[1] < 0}
        position = np.add(self.origin, self.vector(corner))
        sprite = Sprite(mask, position, pivot=(0, 0), snap=self.snap, **flips)
        self.world.add(sprite, layer, **options)
        return sprite

    def rect(self, x, y, width, height, **options):
        return self.sprite(Mask.rect(width, height), (x, y), "solid", **options)

    def terrain(self, mask, corner, **options):
        stamp, terrain = self.sprite(mask, corner), Terrain()
        self.world.remove(stamp)
        terrain.fill(stamp)
        self.world.add(terrain, "solid", **options)
        return terrain

    def where(self, sprite):
        """The top-left of a sprite, with its fractions."""
        return self.vector((sprite.x - self.origin[0], sprite.y - self.origin[1]))

    def pixel(self, sprite):
        """The top-left of a sprite, in whole pixels."""
        box = sprite.box
        corner = (
            box.left if self.flips[0] > 0 else box.right,
            box.top if self.flips[1] > 0 else box.bottom,
        )
        return self.vector((corner[0] - self.origin[0], corner[1] - self.origin[1]))

    def call(self, verb, sprite, delta, **options):
        """The move, and its velocity."""
        move = getattr(self.world, verb)(sprite, self.vector(delta), against="solid", **options)
        assert not move.stuck
        return move, self.vector(move.velocity)


def stages(*, upside_down=False):
    """Stages for both directions, every snap, across zero and far from it."""
    settings = [
        ((1, 1), (0, 0), "floor"),
        ((-1, 1), (0, 0), "floor"),
        ((1, 1), (-(10**9), 10**9), "round"),
        ((-1, 1), (10**9, -(10**9)), "trunc"),
        ((1, 1), (-70, -3), "trunc"),
    ]
    if upside_down:
        settings += [((1, -1), (0, 0), "floor"), ((-1, -1), (40, 9), "round")]
    return [Stage(*setting) for setting in settings]


def under(skyline, depth=40, thickness=None):
    """(mask, corner) of the ground whose top in column x is skyline[x]."""
    tops = np.floor(skyline).astype(int)
    rows = np.arange(tops.min(), tops.max() + depth)[:, None]
    solid = rows >= tops
    if thickness:
        solid &= rows < tops + thickness
    return Mask.from_array(solid), (0, tops.min())


def hill(degrees, *, flat=60, length=200, height=math.inf):
    """A skyline that is level at 0, rises to the right, and is level again."""
    run = np.clip(np.arange(2 * flat + length) + 0.5 - flat, 0, length)
    return -np.minimum(np.round(run * math.tan(math.radians(degrees))), height)


def half_plane(degrees, size=700):
    """(mask, corner) of what lies to the right of a line from the origin, as seen along it."""
    y, x = np.ogrid[-size // 2 : size // 2, -size // 2 : size // 2]
    dx, dy = direction(degrees)
    return Mask.from_array((y + 0.5) * dx - (x + 0.5) * dy > 0), (-size // 2, -size // 2)


def whole_unit(mask):
    """The length in which a walker judges the ground."""
    return math.ceil(reference.unit(*mask.size))


def direction(degrees):
    """Clockwise on screen from the right."""
    return np.array([math.cos(math.radians(degrees)), math.sin(math.radians(degrees))])


def degrees_between(a, b):
    return abs(math.degrees(math.atan2(a[0] * b[1] - a[1] * b[0], np.dot(a, b))))


class Hero:
    """A walker under a gravity of 0.5, whose jump rises 60."""

    def __init__(self, stage, mask, x, feet, **options):
        self.stage, self.options, self.fall = stage, options, 0
        self.sprite = stage.sprite(mask, (x, feet - mask.height))

    def frame(self, speed=0, *, jump=False):
        delta = speed, self.fall + 0.5
        move, (_, fall) = self.stage.call("walk", self.sprite, delta, **self.options)
        self.fall = -8 if move.floor and jump else fall
        return move

    def land(self):
        for _ in range(400):
            if (move := self.frame()).floor:
                return move
        raise AssertionError(f"no floor on {self.stage}")

    @property
    def x(self):
        return self.stage.where(self.sprite)[0]

    @property
    def feet(self):
        return self.stage.pixel(self.sprite)[1] + self.sprite.mask.height
