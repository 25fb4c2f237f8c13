"""Long rays across strips, tiles and shapes. test_sweep.py has the short ones."""

import math

import reference
from chance import pixels_in, world_of

from hitmask import Mask, Sprite, Terrain


def hard_ray(chance):
    """Often along a border, or through corners, where the row scan hands over to single steps."""
    start, length = chance.point(150), chance.choice((40, 300, 1500))
    turn, steps = chance.randrange(16) * math.tau / 16, chance.randint(0, length // 3)
    way = chance.choice(
        (
            (length * math.cos(turn), length * math.sin(turn)),
            tuple(steps * each for each in chance.pair(3)),
            chance.point(length),
            (chance.uniform(-length, length), chance.uniform(-1e-6, 1e-6)),
        )
    )
    ends = [start, (start[0] + way[0], start[1] + way[1])]
    chance.shuffle(ends)
    return [tuple(math.floor(value * 2**28) / 2**28 for value in end) for end in ends]


def test_long_rays_agree_with_the_reference(chance):
    for _ in range(12):
        sparse = [Mask.from_array(chance.picture(130, 90)) for _ in range(3)]
        terrain, rect = Terrain.from_mask(sparse[0], chance.pair(120)), (*chance.pair(120), 70, 130)
        terrain.fill(rect)
        sprites = Sprite(sparse[1], chance.pair(120)), Sprite(sparse[2], chance.pair(120), angle=33)
        solid = pixels_in((terrain.region(terrain.bounds), terrain.bounds[:2]))
        solid = solid.union(*map(reference.footprint, sprites))
        world = world_of(terrain, *sprites)
        for _ in range(25):
            start, end = hard_ray(chance)
            first, hit = reference.snap(start), world.raycast(start, end)
            if first in solid:
                assert hit.started_inside
                continue
            steps = [step for _, step in reference.crossings(start, end)]
            assert (hit and reference.snap(hit.position)) == last_free(first, steps, solid)


def last_free(at, steps, solid):
    for dx, dy in steps:
        sides = (at[0] + dx, at[1]), (at[0], at[1] + dy)
        if (at[0] + dx, at[1] + dy) in solid or (dx and dy and solid.issuperset(sides)):
            return at
        at = at[0] + dx, at[1] + dy
    return None


def test_a_ray_sees_an_edit_at_once_and_a_copy_does_not():
    terrain = Terrain.from_mask(Mask.rect(300, 300))
    before = terrain.copy()
    assert terrain.raycast((-5, 70.5), (400, 70.5)).point == (0, 70)
    terrain.carve((0, 60, 200, 40))
    assert terrain.raycast((-5, 70.5), (400, 70.5)).point == (200, 70)
    assert before.raycast((-5, 70.5), (400, 70.5)).point == (0, 70)


def test_a_ray_beside_a_wall_as_long_as_the_world():
    terrain = Terrain()
    terrain.fill((-(10**9), 0, 2 * 10**9, 50))
    terrain.fill((10**9, -9, 1, 9))
    assert terrain.raycast((-(10**9), -0.5), (2**30, -0.5)).point == (10**9, -1)
