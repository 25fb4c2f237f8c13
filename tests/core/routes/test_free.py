"""`Navigator.free` is solid at just those positions where the body overlaps nothing."""

from pathlib import Path

import corpus
import numpy as np
import pygame
import pytest
from chance import PIVOTS, world_of

import hitmask
from hitmask import Mask, Sprite, Terrain, World, sheets

EXAMPLES = Path(__file__).parents[3] / "examples"
EDGE = 2**30


def fits(sprite, obstacles, window):
    """By `overlaps` at every position."""
    bodies = [each.body() if isinstance(each, Sprite) else each for each in obstacles]
    probe, (left, top, width, height) = sprite.body(), window
    free = np.zeros((height, width), bool)
    for y in range(height):
        for x in range(width):
            probe.position = left + x, top + y
            free[y, x] = not any(map(probe.overlaps, bodies))
    return free


def check(sprite, obstacles, window):
    """Whether the body fits at some positions and not at others."""
    free = world_of(*obstacles).navigator(sprite, against=None, within=window).free
    expected = fits(sprite, obstacles, window)
    assert free == Mask.from_array(expected), (sprite, window)
    assert free.count == expected.sum()
    return 0 < free.count < expected.size


def check_at_the_rim(chance, sprite):
    """Specks lie at the rim of the body, so that a small window sees it come and go."""
    probe = sprite.body()
    probe.position = x, y = chance.pair(300)
    if not probe.bounds or max(probe.box[2:]) > 4096:
        return False
    rims = probe.contact(probe).extremes
    specks = Terrain()
    for rim in chance.choices(rims, k=2):
        specks.fill((*rim, 1, 1))
    return check(sprite, [specks], (x - 35, y - 12, 70, 24))


def test_any_body_among_any_shapes(chance, kernel):
    mixed = 0
    for _ in range(60):
        sprite = chance.sprite(14, 500)
        obstacles = [chance.shape(20, 25)[0] for _ in range(3)]
        if sprite.bounds:
            mixed += check(sprite, obstacles, (*np.add(chance.pair(9), -20).tolist(), 40, 30))
    assert mixed > 25


def test_the_projects_own_sprites(chance):
    atlas = sheets.load(Path(hitmask.__file__).parent / "demos/_art/atlas.json")
    masks = [Mask.from_image(EXAMPLES / name) for name in ("troll.png", "sword.png")]
    masks += [frame.mask for frame in atlas.frames if max(frame.mask.size) < 200]
    sprites = [Sprite(mask, **pose) for mask in masks for pose in ({}, chance.pose())]
    assert sum(check_at_the_rim(chance, sprite) for sprite in sprites) > len(sprites) / 2


@corpus.needed
def test_real_sprites(chance):
    masks = [Mask.from_image(path) for path in sorted((corpus.ROOT / "sprites").glob("*.png"))]
    sprites = [Sprite(mask, **pose) for mask in masks for pose in ({}, chance.pose())]
    assert sum(check_at_the_rim(chance, sprite) for sprite in sprites) > len(sprites) / 2


@pytest.mark.parametrize("pivot", [None, *PIVOTS, (2.5, -7.25), (-300, 900)], ids=str)
def test_every_pivot_and_snap(chance, pivot):
    hook = Mask.from_text(["#####  ", "#      ", "#   ###", "##     "])
    for snap in "floor", "trunc", "round":
        for pose in {}, {"scale": 3, "flip_x": True}, {"scale": (1.5, 2), "angle": 33}:
            sprite = Sprite(hook, chance.point(9), pivot=pivot, snap=snap, **pose)
            assert check_at_the_rim(chance, sprite)


def test_body_masks_count_in_place_of_pictures(chance):
    def dressed():
        sprite = Sprite(Mask.circle(chance.randint(6, 16)), chance.point(12), **chance.pose())
        mask = chance.mask(24)
        sprite.body_mask = mask if mask.count and chance.random() < 0.6 else (1, 2, 4, 3)
        return sprite

    movers = [sprite for sprite in (dressed() for _ in range(50)) if sprite.body().bounds]
    assert sum(check(each, [dressed(), dressed()], (-20, -15, 40, 30)) for each in movers) > 20


@pytest.mark.parametrize("length", [63, 64, 65, 127, 128, 129, 200, 257, 1100])
def test_long_bodies(chance, length):
    ends = np.zeros((2, length), bool)
    ends[0, 0] = ends[1, -1] = True
    wedge = np.arange(length) < np.array([[1], [length // 3], [length], [length - 1]])
    for picture in np.ones((2, length)), ends, wedge, chance.picture(length, 3) | ends[0]:
        for turn in np.array, np.transpose:
            step = int(turn is np.array) * 2 - 1
            specks = [(*(chance.randint(-9, 9), chance.randint(0, 7))[::step], 1, 1) for _ in "ab"]
            window = (*(-length - 20, -5)[::step], *(length + 40, 9)[::step])
            check(Sprite(Mask.from_array(turn(picture))), specks, window)


@pytest.mark.parametrize("length", [1, 7, 8, 9, 63, 64, 65, 127, 128, 129, 1023, 1025, 2113])
def test_windows_of_every_size(chance, length):
    for other in 1, chance.choice((7, 8, 9) if length > 200 else (63, 64, 65)):
        for width, height in (length, other), (other, length):
            x, y = chance.pair(chance.choice((0, 70, 5000)))
            noise = np.random.default_rng(chance.getrandbits(32)).random((height + 12, width + 12))
            ground = Terrain.from_mask(Mask.from_array(noise < 0.03), (x - 6, y - 6))
            check(Sprite(Mask.circle(5), pivot="center"), [ground], (x, y, width, height))


@pytest.mark.parametrize("x", [-EDGE, EDGE - 70])
@pytest.mark.parametrize("y", [-EDGE, EDGE - 20])
def test_the_edge_of_the_coordinates(x, y):
    rocks = [Sprite(Mask.circle(9), at, pivot="center") for at in ((x, y), (x + 70, y + 20))]
    sprite = Sprite(Mask.circle(12), pivot="center")
    assert check(sprite, [*rocks, (x + 30, y, 2, 3)], (x, y, 70, 20))


def test_every_kind_of_obstacle():
    ground = Terrain.from_mask(Mask.circle(9), (60, 2))
    rects = [(0, 0, 4, 4), [15, 5, 3, 9], pygame.Rect(30, -2, 5, 5), (45.5, 3.5, 2.75, 1)]
    for obstacle in *rects, ground, Sprite(Mask.circle(7), (80, 4), angle=20, scale=1.5):
        assert check(Sprite(Mask.circle(6)), [obstacle], (-9, -9, 110, 26))


def test_a_window_is_any_rectangle():
    world, sprite = world_of((3, 3, 2, 2)), Sprite(Mask.rect(2, 2))
    expected = Mask.from_array(fits(sprite, world, (-2, 1, 9, 5)))
    for window in [-2, 1, 9, 5], pygame.Rect(-2, 1, 9, 5), (-1.5, 1.25, 9.25, 5):
        assert world.navigator(sprite, against=None, within=window).free == expected


def test_only_the_layers_named_block():
    world, sprite, window = World("a", "b", "c"), Sprite(Mask.rect(2, 2)), (0, 0, 30, 5)
    walls = {"a": (3, 1, 2, 2), "b": (13, 1, 2, 2), "c": (23, 1, 2, 2)}
    for layer, wall in walls.items():
        world.add(wall, layer)
    for against in None, "b", ["a", "c"], ("c", "c"), ():
        chosen = [walls[layer] for layer in (walls if against is None else against)]
        free = world.navigator(sprite, against=against, within=window).free
        assert free == Mask.from_array(fits(sprite, chosen, window))


@pytest.mark.parametrize("body_mask", [None, (1, 1, 4, 4)])
def test_one_way_shapes_and_the_sprite_itself_do_not_block(body_mask):
    sprite, window = Sprite(Mask.circle(6), (9, 9), body_mask=body_mask), (0, 0, 40, 30)
    twin = Sprite(sprite.mask, (25, 9))
    planks = (0, 20, 40, 2), Terrain.from_mask(Mask.circle(9)), Sprite(twin.mask, (30, 0))
    planks[2].body_mask = body_mask
    guide = world_of(sprite, twin, one_way=planks).navigator(sprite, against=None, within=window)
    assert guide.free == Mask.from_array(fits(sprite, [twin], window))


def test_it_keeps_the_body_as_it_was():
    sprite, wall, window = Sprite(Mask.circle(6)), (9, 9, 4, 4), (0, 0, 20, 20)
    expected = Mask.from_array(fits(sprite, [wall], window))
    guide = world_of(wall, sprite).navigator(sprite, against=None, within=window)
    sprite.mask, sprite.pivot, sprite.scale, sprite.angle = Mask.rect(9, 2), "center", 2, 40
    sprite.body_mask, sprite.snap, sprite.position = Mask.rect(1, 1), "round", (3, 3)
    assert guide.free == expected
    assert guide.nearest((0.75, 0.75)) == (0, 0)
