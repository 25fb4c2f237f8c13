import os

import numpy as np
import pytest
from chance import Chance
from scipy import ndimage

from hitmask import Mask, Sprite, Terrain, World


@pytest.fixture
def chance(request):
    """On one kernel. A test that needs them all asks for `kernel` too."""
    return Chance(request.node.name + os.environ.get("HITMASK_SEED", ""))


def caves(chance, noise):
    rock = ndimage.gaussian_filter(noise, chance.uniform(2, 6), mode="wrap") > 0.505
    return rock, chance.choice((Mask.circle(5), Mask.rect(2, 4), Mask.from_text(["# ", "##"])))


def fine_noise(chance, noise):
    """It falls apart when 41% is solid."""
    return noise < chance.choice((0.05, 0.2, 0.35, 0.42)), Mask.rect(1, 1)


def maze(chance, noise):
    """Corridors of just the body's width, with a few walls knocked through and a few added."""
    side = chance.choice((1, 1, 2, 5))
    height, width = (length // (2 * side) + 1 for length in noise.shape)
    rock, trail = np.ones((2 * height, 2 * width), bool), [(0, 0)]
    rock[0, 0] = False
    while trail:
        y, x = trail[-1]
        around = (y - 2, x), (y + 2, x), (y, x - 2), (y, x + 2)
        new = [(v, u) for v, u in around if 0 <= v < 2 * height and 0 <= u < 2 * width]
        if new := [cell for cell in new if rock[cell]]:
            v, u = chance.choice(new)
            rock[v, u] = rock[(y + v) // 2, (x + u) // 2] = False
            trail.append((v, u))
        else:
            trail.pop()
    for _ in range(chance.choice((0, 4, 40))):
        rock[chance.randrange(2 * height), chance.randrange(2 * width)] ^= True
    return rock.repeat(side, 0).repeat(side, 1), Mask.rect(side, side)


def field(chance, noise):
    """Open, but for a few posts and thin fences."""
    rock = noise < chance.choice((0, 0.001))
    for _ in range(chance.randrange(6)):
        y, x = map(chance.randrange, noise.shape)
        height, width = chance.sample((1, chance.randint(1, 90)), 2)
        rock[y : y + height, x : x + width] = True
    return rock, chance.choice((Mask.rect(1, 1), Mask.circle(7)))


class Course:
    """A navigator on some ground. `free` and `parts` are indexed by `cell`."""

    def __init__(self, chance, kind):
        self.chance, self.corner = chance, chance.pair(chance.choice((0, 100, 10**6)))
        width, height = (chance.choice((63, 64, 65, 129, chance.randint(9, 150))) for _ in "xy")
        noise = np.random.default_rng(chance.getrandbits(32)).random((height, width))
        rock, mask = kind(chance, noise)
        self.world = World()
        self.sprite = Sprite(mask, snap=chance.choice(("floor", "trunc", "round")))
        self.world.add(Terrain.from_mask(Mask.from_array(rock), self.corner))
        self.window = (*self.corner, width, height)
        self.guide = self.new_guide()
        self.free = self.guide.free.to_array()
        self.parts = ndimage.label(self.free)[0]  # With no corner cut, diagonals join nothing more.

    def new_guide(self):
        return self.world.navigator(self.sprite, against=None, within=self.window)

    def cell(self, position):
        return position[1] - self.corner[1], position[0] - self.corner[0]

    def positions(self, cells):
        """Those at which an array of the window's shape is true."""
        return np.argwhere(cells)[:, ::-1] + self.corner

    def point(self):
        """In or near the window, and perhaps not whole."""
        x, y, width, height = self.window
        dx, dy = self.chance.point(4)
        return x + self.chance.randrange(width) + dx, y + self.chance.randrange(height) + dy


@pytest.fixture(params=[caves, fine_noise, maze, field])
def courses(request, chance):
    """Makes so many courses of one kind, in each of which the body fits somewhere."""

    def make(count):
        while count:
            course = Course(chance, request.param)
            if course.free.any():
                count -= 1
                yield course

    return make
