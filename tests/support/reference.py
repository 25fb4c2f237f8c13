"""The rules, written the slow and obvious way. The tests hold the library to these answers.

A picture is a NumPy array of booleans, and a shape in the world is a set of (x, y).
"""

import itertools
import math
from fractions import Fraction

import numpy as np
from scipy import ndimage

HALF = Fraction(1, 2)


def reading_order(pixel):
    return pixel[1], pixel[0]


def pixels_of(picture, corner=(0, 0)):
    return {(int(x) + corner[0], int(y) + corner[1]) for y, x in np.argwhere(picture)}


def moved(pixels, by):
    return {(x + by[0], y + by[1]) for x, y in pixels}


def rectangle(x, y, width, height):
    columns = range(math.floor(x), math.floor(x + width))
    return set(itertools.product(columns, range(math.floor(y), math.floor(y + height))))


def bounds(pixels):
    if not pixels:
        return None
    xs, ys = zip(*pixels, strict=True)
    return min(xs), min(ys), max(xs) - min(xs) + 1, max(ys) - min(ys) + 1


def window(picture, x, y, width, height):
    """A part of a picture, clear where it sticks out."""
    pad = abs(x) + abs(y) + width + height
    return np.pad(picture, pad)[pad + y : pad + y + height, pad + x : pad + x + width]


def overlap(a, b, offset):
    return a & window(b, -offset[0], -offset[1], a.shape[1], a.shape[0])


def disc(radius):
    y, x = np.ogrid[-radius : radius + 1, -radius : radius + 1]
    return x * x + y * y <= radius * radius


def parts(pixels):
    """The 8-connected parts, in the reading order of their first pixels."""
    if not pixels:
        return []
    left, top, width, height = bounds(pixels)
    picture = np.zeros((height, width), bool)
    for x, y in pixels:
        picture[y - top, x - left] = True
    labels, count = ndimage.label(picture, np.ones((3, 3)))
    return [pixels_of(labels == label, (left, top)) for label in range(1, count + 1)]


# Poses


def snap(position, rule="floor"):
    def nearest(value):
        return int(math.copysign(math.floor(abs(Fraction(value)) + HALF), value))

    return tuple(map({"floor": math.floor, "trunc": math.trunc, "round": nearest}[rule], position))


def to_world(sprite):
    """(matrix, shift), which take a point of a sprite's mask to the world."""
    size = np.array(sprite.mask.size)
    flips = np.array([sprite.flip_x, sprite.flip_y])
    cos, sin = math.cos(math.radians(sprite.angle)), math.sin(math.radians(sprite.angle))
    turn_and_scale = np.array([[cos, sin], [-sin, cos]]) * sprite.scale
    matrix = turn_and_scale * np.where(flips, -1, 1)
    if isinstance(sprite.pivot, tuple):
        return matrix, np.mod(sprite.pivot, 1) - matrix @ sprite.pivot
    name = sprite.pivot or "topleft"
    sides = ("left", "right"), ("top", "bottom")
    pivot = size * [0 if low in name else 1 if high in name else 0.5 for low, high in sides]
    return matrix, pivot % 1 + turn_and_scale @ (size * flips - pivot)


def footprint(sprite):
    picture = sprite.mask.to_array()
    height, width = picture.shape
    matrix, shift = to_world(sprite)
    corners = np.array([(0, 0), (width, 0), (0, height), (width, height)]) @ matrix.T + shift
    low, high = np.floor(corners.min(0)).astype(int) - 1, np.ceil(corners.max(0)).astype(int) + 1
    screen = np.mgrid[low[0] : high[0], low[1] : high[1]].reshape(2, -1).T
    local = (screen + 0.5 - shift) @ np.linalg.inv(matrix).T

    if sprite.cover == "center" or (sprite.scale == 1 and sprite.angle % 90 == 0):
        x, y = np.floor(local + 1e-9).astype(int).T  # a border belongs to the later pixel
        inside = (x >= 0) & (x < width) & (y >= 0) & (y < height)
        taken = screen[inside][picture[y[inside], x[inside]]]
    else:
        # Two rectangles share area unless there is a gap along a side of one of them.
        solid = np.argwhere(picture)[:, ::-1] + 0.5
        apart = local[:, None] - solid
        near_in_mask = abs(apart) < (1 + abs(np.linalg.inv(matrix)).sum(1)) / 2 - 1e-7
        near_on_screen = abs(apart @ matrix.T) < (1 + abs(matrix).sum(1)) / 2 - 1e-7
        taken = screen[(near_in_mask & near_on_screen).all(2).any(1)]
    return moved(taken.tolist(), snap(sprite.position, sprite.snap))


# Contacts


def centroid(pixels):
    return tuple(Fraction(sum(axis), len(pixels)) + HALF for axis in zip(*pixels, strict=True))


def nearest_to_centroid(pixels, among=None):
    cx, cy = centroid(pixels)
    return min(
        among or pixels,
        key=lambda p: ((p[0] + HALF - cx) ** 2 + (p[1] + HALF - cy) ** 2, p[1], p[0]),
    )


def extremes(pixels):
    """Topmost, bottommost, leftmost and rightmost."""
    found = []
    for axis, pick in ((1, min), (1, max), (0, min), (0, max)):
        edge = pick(pixel[axis] for pixel in pixels)
        found.append(nearest_to_centroid(pixels, [p for p in pixels if p[axis] == edge]))
    return found


def separation(own, other):
    if not own & other:
        return None
    blocked = {(ox - x, oy - y) for x, y in own for ox, oy in other}
    around = {(x + dx, y + dy) for x, y in blocked for dx in (-1, 0, 1) for dy in (-1, 0, 1)}
    return min(around - blocked, key=lambda d: (d[0] ** 2 + d[1] ** 2, d[1], d[0]))


def distance(own, other):
    squares = ((x - ox) ** 2 + (y - oy) ** 2 for x, y in own for ox, oy in other)
    return math.sqrt(min(squares, default=math.inf))


# Motion


def crossings(start, end):
    """(time, step) for each pixel border that a line crosses. A corner is one diagonal step."""
    steps = {}
    for axis in (0, 1):
        a, b = Fraction(start[axis]), Fraction(end[axis])
        first, last = sorted((math.floor(a), math.floor(b)))
        for border in range(first + 1, last + 1):
            steps.setdefault((border - a) / (b - a), [0, 0])[axis] = 1 if b > a else -1
    return [(time, tuple(steps[time])) for time in sorted(steps)]


def path(sprite, delta):
    """The steps of a sweep."""
    start = snap(sprite.position, sprite.snap)
    end = snap(np.add(sprite.position, delta).tolist(), sprite.snap)
    line = crossings([HALF + value for value in start], [HALF + value for value in end])
    return [step for _, step in line]


def plus(a, b):
    return a[0] + b[0], a[1] + b[1]


def unit(width, height):
    return max(min(max(width, height) / 16, min(width, height) / 8), 1)


def edges_met(after, step, shape):
    """The pixels of a one-way shape that stop some pixels which have just taken a step."""
    if not after or step not in ((0, 1), (1, 0), (-1, 0)):
        return set()
    _, top, width, height = bounds(after)
    feet = {(x, y) for x, y in after & shape if y == top + height - 1}
    if step == (0, 1):
        return {(x, y) for x, y in feet if (x, y - 1) not in shape}

    def crosses_slope(x, y):
        edge = next(row for row in itertools.count(y, -1) if (x, row - 1) not in shape)
        rows = range(y, edge + math.ceil(2 * unit(width, height)) + 1)
        return next((row for row in rows if (x - step[0], row) in shape), y) > y

    return {pixel for pixel in feet if crosses_slope(*pixel)}


def way_out(own, solids, one_way=()):
    """The offset that frees a sprite which has never moved, or None."""
    solid = set().union(*solids)
    if not own & solid:
        return 0, 0
    left, top, width, height = bounds(own)
    cx, cy = left + width // 2, top + height // 2
    middle = min(own, key=lambda p: (math.dist(p, (cx, cy)), abs(p[1] - cy), p[1], p[0]))

    walls = set().union(*(shape for shape in solids if middle not in shape))

    def can_step(at, to):
        return to not in walls and (to not in solid or at in solid)

    def reaches(dx, dy):
        """In a straight line. It may leave the shapes that it starts in."""
        at = middle
        for _, step in crossings((HALF, HALF), (dx + HALF, dy + HALF)):
            to, sides = plus(at, step), (plus(at, (step[0], 0)), plus(at, (0, step[1])))
            if not any(can_step(at, side) and can_step(side, to) for side in sides):
                return False
            at = to
        return True

    planks = Obstacles(own, set(), one_way)
    drop = next((dy for dy in range(height) if planks.shared((0, dy), (0, 1))), height)
    offsets = itertools.product(range(-width, width + 1), range(-height, drop + 1))
    by_length = sorted(offsets, key=lambda d: (d[0] ** 2 + d[1] ** 2, d[1], d[0]))
    ways = (d for d in by_length if not moved(own, d) & solid and reaches(*d))
    way = next(ways, None)
    if way and way[0]:  # then straight sideways must not be shorter
        level = [
            (dx, 0) for dx in range(-width - height, width + height) if abs(dx) < math.hypot(*way)
        ]
        return None if any(not moved(own, d) & solid and reaches(*d) for d in level) else way
    return way


class Obstacles:
    """What blocks the steps of some pixels. An offset counts from where those start."""

    def __init__(self, own, solid, one_way=()):
        self.own, self.solid, self.one_way = own, solid, one_way

    def shared(self, at, step=(0, 0)):
        """The pixels that stop a step from an offset."""
        after = moved(self.own, plus(at, step))
        return (after & self.solid).union(*(edges_met(after, step, each) for each in self.one_way))

    def blocker(self, at, step):
        """The (offset, step) that stops a step of a path, by the corner rule; or None."""
        if self.shared(at, step):
            return at, step
        if 0 in step:
            return None
        across, down = (step[0], 0), (0, step[1])
        ways = [
            [(at, across), (plus(at, across), down)],
            [(at, down), (plus(at, down), across)],
        ]
        stops = [[leg for leg in way if self.shared(*leg)] for way in ways]
        return stops[0][0] if all(stops) else None

    def walk(self, steps):
        """(steps taken, last free offset, pixels in the way), or None if the way is open."""
        at = (0, 0)
        for taken, step in enumerate(steps):
            if stop := self.blocker(at, step):
                return taken, at, self.shared(*stop)
            at = plus(at, step)
        return None

    def move(self, steps, *, slide=True, step=0, stick=0):
        """The offset at which World.move ends, from a free start."""
        at = 0, 0
        rising = any(dy < 0 for _, dy in steps)

        def go_aside(by):
            nonlocal at
            grounded = not rising and self.shared(at, (0, 1))
            at = plus(at, by)
            for drop in range(stick - by[1] + 1 if grounded else 0):
                if self.shared(plus(at, (0, drop)), (0, 1)):
                    at = plus(at, (0, drop))
                    break
            return True

        def climb(across):
            nonlocal at
            for rise in range(step if self.shared(at, across) else 0):
                if self.shared(plus(at, (0, -rise)), (0, -1)):
                    break
                if not self.shared(plus(at, (0, -rise - 1)), across):
                    at = plus(at, (across[0], -rise - 1))
                    return True
            return False

        def take(by):
            nonlocal at
            if not self.blocker(at, by):
                if by[0]:
                    return go_aside(by)
                at = plus(at, by)
                return True
            if 0 in by:
                return (by[0] and climb(by)) or slide
            return (take if slide else climb)((by[0], 0)) and take((0, by[1]))

        all(take(by) for by in steps)
        return at
