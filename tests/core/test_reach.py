"""An array call on a large world copies only the shapes that it can reach, and misses none."""

import copy
import weakref

import numpy as np
import pytest
from chance import world_of
from rows import check_contacts_in, check_hits, check_moves, check_sweeps, crowd, posed

from hitmask import Batch, Mask, Sprite, World

TILE = Mask.rect(8, 8)


def scattered(chance, count, reach):
    world, masks = World("a", "b"), [chance.mask(side) for side in (2, 5, 9, 20, 40)]
    for _ in range(count):
        shape = Sprite(chance.choice(masks), chance.point(reach), angle=chance.angle())
        if chance.random() < 0.1:
            shape.body_mask = TILE
        elif chance.random() < 0.05:
            shape = chance.shape(30, reach // 9)[0]
        world.add(shape, chance.choice("aab"), one_way=chance.random() < 0.1)
    return world


def check_rays(world, starts, ends, **options):
    expected = [world.raycast(*ray, **options) for ray in zip(starts, ends, strict=True)]
    hits = world.raycasts(starts, ends, **options)
    check_hits(hits, expected, ends)
    return hits


def check_movers(batch, sprites, world, ways, against=None, **options):
    for verb, more in ("glide", {}), ("bounce", options):
        rows, move = zip(sprites, ways, strict=True), getattr(world, verb)
        moves = [move(copy.copy(one), way, against=against, **more) for one, way in rows]
        check_moves(getattr(batch, verb)(world, ways, against=against, **more), moves)


@pytest.mark.parametrize("reach", [200, 900], ids=["dense", "sparse"])
def test_a_few_rows_among_many_shapes(chance, reach):
    world = scattered(chance, 1500, reach)
    for _ in range(60):
        count, against = chance.choice((1, 1, 2, 8)), chance.choice((None, "a"))
        batch, sprites = crowd(chance, count, reach)
        ways = [chance.point(chance.choice((0, 3, 30, 400))) for _ in sprites]
        starts = [sprite.position for sprite in sprites]
        check_rays(world, starts, np.add(starts, ways), against=against)
        check_sweeps(batch, sprites, world, world, ways, against)
        check_contacts_in(batch, sprites, world, world, against)
        timing = {"dt": chance.choice((1, 0.1, 3)), "gravity": chance.choice((0, chance.point(40)))}
        check_movers(batch, sprites, world, ways, against, **timing)


def test_rows_that_start_deep_in_a_block_of_tiles(chance):
    """Their normals point to the nearest way out, which may be a cave."""
    places = [(x, y) for x in range(-160, 160, 8) for y in range(-160, 160, 8)]
    world = world_of(*(Sprite(TILE, at) for at in places if chance.random() > 0.003))
    for _ in range(12):
        starts = [chance.point(150) for _ in range(chance.choice((1, 3)))]
        ways = [chance.point(3) for _ in starts]
        assert check_rays(world, starts, np.add(starts, ways)).hit.any()
        batch, sprites = posed(chance, [Mask.circle(chance.choice((3, 20)))], starts)
        check_sweeps(batch, sprites, world, world, ways)
        check_movers(batch, sprites, world, ways)


def test_long_slanted_rays(chance):
    world, met = scattered(chance, 1000, 6000), 0
    for _ in range(50):
        start = chance.point(chance.choice((6000, 10**6)))
        end = np.subtract(chance.point(3000), start)
        met += check_rays(world, [start], [end]).hit.sum()
        check_sweeps(*posed(chance, [TILE], [start]), world, world, [end - start])
    assert 0 < met < 50


def test_the_normal_of_a_slope_of_single_pixels(chance):
    dot = Mask.rect(1, 1)
    world = world_of(*(Sprite(dot, (x, x // 5 + y)) for x in range(-300, 300) for y in (0, 1)))
    for _ in range(30):
        x, ball = chance.randint(-200, 200), Mask.circle(chance.choice((2, 12, 90)))
        assert check_rays(world, [(x, x // 5 - 3)], [(x, x // 5 + 0.5)]).hit.all()
        start = x, x // 5 - ball.height // 2 - 4
        batch, sprites = Batch(ball, [start], pivot="center"), [Sprite(ball, start, pivot="center")]
        check_sweeps(batch, sprites, world, world, [(0, 5)])
        check_movers(batch, sprites, world, [(chance.randint(-9, 9), 5)])


@pytest.mark.parametrize(
    "call",
    [
        lambda world, points: world.raycasts(points, np.add(points, 20)),
        lambda world, points: world.raycasts(points[:1], (3000, 3000)),
        lambda world, points: Batch(TILE, points).hits(world, (20, 20)),
        lambda world, points: Batch(TILE, points).contacts(world),
    ],
    ids=["short rays", "a slanted ray", "hits", "contacts"],
)
def test_a_result_holds_no_shape_that_is_far_from_its_rows(call):
    world = world_of(*(Sprite(TILE, at) for at in np.indices((31, 31)).reshape(2, -1).T * 100))
    watched = list(map(weakref.ref, world))
    result = call(world, [(-4, -4), (2996, 2996)])
    del world
    kept = [sprite for each in watched if (sprite := each()) is not None]
    assert result.other[0].position == (0, 0)
    assert all(abs(sprite.x - sprite.y) <= 300 for sprite in kept)
    assert len(kept) <= (150 if len(result) == 1 else 8)
