"""A body that glides along `directions` arrives, however tight the way."""

import math
from itertools import pairwise
from pathlib import Path

import numpy as np
import pytest
from chance import PIVOTS
from scipy import ndimage

import hitmask
from hitmask import Batch, Mask, Sprite, Terrain, World, sheets

SIDE = 200
ART = sheets.load(Path(hitmask.__file__).parent / "demos/_art/atlas.json")
SPRITES = [mask for mask in ART if mask.count and max(mask.size) <= 32]


def frames_to_arrive(world, guide, sprite, goal, speed):
    """Or None, if it takes three times as long as at a pixel a frame along its route."""
    route = guide.route(sprite.position, goal)
    for frame in range(int(3 * sum(map(math.dist, route, route[1:])) / min(speed, 1)) + 60):
        way = guide.directions(sprite.position, goal)
        if math.dist(sprite.position, goal) <= speed or not way.any():
            return frame if math.dist(sprite.position, goal) <= speed + 1.5 else None
        world.glide(sprite, speed * way, against=None)
    return None


def any_body(chance):
    mask, scale = chance.choice(
        (
            (Mask.rect(chance.randint(1, 24), chance.randint(1, 24)), 1),
            (Mask.circle(chance.randint(3, 30)), 1),
            (chance.choice(SPRITES), 1),
            (chance.choice(SPRITES), chance.choice((1.5, 2, 3, 4))),
        )
    )
    snap = chance.choice(("floor", "trunc", "round"))
    return Sprite(mask, scale=scale, pivot=chance.choice(PIVOTS), snap=snap)


def dig(rock, sprite, corners):
    """The body itself digs, one pixel along one axis at a time. So it only just fits."""
    for start, end in pairwise(corners):
        way, done = np.subtract(end, start), np.zeros(2, int)
        while True:
            sprite.position = start + np.sign(way) * done
            rock.carve(sprite)
            if (done == abs(way)).all():
                break
            done[int(abs(way[1]) * (2 * done[0] + 1) > abs(way[0]) * (2 * done[1] + 1))] += 1


def slanted_tunnels(chance, rock, sprite):
    dig(rock, sprite, [chance.pair(SIDE // 2) for _ in range(4)])


def square_corridors(chance, rock, sprite):
    corners = [np.zeros(2, int)]
    for axis in [(1, 0), (0, 1)] * 6:
        length = chance.choice((-1, 1)) * chance.choice((1, 2, 3, 5, 9, 40, 70))
        corners.append((corners[-1] + np.multiply(axis, length)).clip(-SIDE // 2, SIDE // 2))
    dig(rock, sprite, corners)


def rooms_and_doors(chance, rock, sprite):
    """Four rooms in a ring, joined by doors of just the body's width or height."""
    _, _, width, height = sprite.bounds
    room = max(width, height) + 30
    for far in -room - 4, 4:
        rock.carve((far, -room - 4, room, room))
        rock.carve((far, 4, room, room))
        rock.carve((-4, far + chance.randint(0, room - height), 8, height))
        rock.carve((far + chance.randint(0, room - width), -4, width, 8))


@pytest.mark.parametrize("make", [slanted_tunnels, square_corridors, rooms_and_doors])
def test_it_arrives_through_gaps_of_its_own_width(chance, make):
    for _ in range(12):
        world, rock, sprite = World(), Terrain(), any_body(chance)
        rock.fill((-3 * SIDE, -3 * SIDE, 6 * SIDE, 6 * SIDE))
        make(chance, rock, sprite)
        world.add(rock)
        guide = world.navigator(sprite, against=None, within=(-SIDE, -SIDE, 2 * SIDE, 2 * SIDE))
        free = guide.free.to_array()
        parts = ndimage.label(free)[0]
        places = np.argwhere(parts == np.bincount(parts[free]).argmax())[:, ::-1] - SIDE
        for speed in 0.4, chance.uniform(1, 4), chance.uniform(1, 4), 4:
            sprite.position, goal = chance.choice(places), chance.choice(places)
            assert frames_to_arrive(world, guide, sprite, goal, speed) is not None


@pytest.mark.parametrize("scale", [1, 3])
@pytest.mark.parametrize("fps", [30, 1000])
def test_an_animated_chaser_with_a_body_mask_is_not_much_slower_than_its_route(fps, scale):
    world = World()
    for wall in (40, -200, 8, 250), (40, 60, 8, 200), (80, 20, 8, 240):
        world.add(tuple(scale * side for side in wall))
    chaser = Sprite(SPRITES[0], pivot="center", body_mask=Mask.circle(10), scale=scale)
    guide = world.navigator(chaser, against=None, within=np.multiply(scale, (-9, -9, 150, 150)))
    goal = 120 * scale, 100 * scale
    route = guide.route(chaser.position, goal)
    for frame in range(round(1.1 * fps * sum(map(math.dist, route, route[1:])) / 120)):
        chaser.mask, chaser.flip_x = SPRITES[frame % len(SPRITES)], frame % 7 < 3
        world.glide(chaser, 120 * guide.directions(chaser.position, goal), dt=1 / fps, against=None)
    assert math.dist(chaser.position, goal) <= 120 / fps + 1.5


def test_a_crowd_from_off_the_screen_files_through_a_door_that_is_dug_later():
    world, rock, body = World(), Terrain(), Mask.circle(12)
    rock.fill((100, -500, 20, 1200))
    world.add(rock)
    guide = world.navigator(Sprite(body), against=None, within=(0, 0, 300, 200))
    crowd = np.random.default_rng(0).uniform((-150, -100), (80, 300), (40, 2))
    assert not guide.directions(crowd, (250, 40)).any()
    rock.carve((100, 150, 20, 12))
    for _ in range(900):
        batch = Batch(body, crowd)
        crowd, _ = batch.glide(world, 2 * guide.directions(crowd, (250, 40)) + batch.spread())
        crowd = crowd[np.hypot(*(crowd - (250, 40)).T) > 8]
    assert not len(crowd)
