"""Every row of an array call is what the call on one sprite or ray gives, bit for bit."""

import copy
import math
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest
from chance import world_of

from hitmask import Batch, Mask, Sprite, Terrain, World

HIT_FIELDS = ("fraction", "distance", "position", "point", "normal", "started_inside")
CONTACT_FIELDS = ("point", "normal", "area")


def same(column, values):
    """Unlike ==, this tells the two zeros apart."""
    return column.tobytes() == np.array(values, column.dtype).tobytes()


def check_hits(hits, expected, ends):
    assert same(hits.hit, [hit is not None for hit in expected])
    assert list(map(id, hits.other.flat)) == [id(hit and hit.other) for hit in expected]
    misses = [(math.inf, math.inf, np.add(end, 0.0), (0, 0), (0, 0), False) for end in ends]
    for number, name in enumerate(HIT_FIELDS):
        rows = zip(expected, misses, strict=True)
        values = [getattr(hit, name) if hit else miss[number] for hit, miss in rows]
        assert same(getattr(hits, name), values), name


def check_contacts(contacts, sprites, others, pairs):
    assert contacts.index.tolist() == [i for i, _ in pairs]
    expected = [sprites[i].contact(others[j]) for i, j in pairs]
    for name in CONTACT_FIELDS:
        assert same(getattr(contacts, name), [getattr(one, name) for one in expected]), name


def crowd(chance, count, reach=30):
    """A batch, and the same as sprites."""
    masks = [chance.mask(chance.choice((3, 9, 20))) for _ in range(chance.choice((1, 3, 40)))]
    options = {name: chance.pose()[name] for name in ("pivot", "snap")}
    positions = [chance.point(reach) for _ in range(count)]
    index = [chance.randrange(len(masks)) for _ in positions]
    angles = chance.choice((None, [chance.angle() for _ in positions]))
    scales = chance.choice((None, [chance.choice((1, 0.5, 2, 1.37)) for _ in positions]))
    rows = zip(index, positions, angles or [0] * count, scales or [1] * count, strict=True)
    sprites = [Sprite(masks[i], at, angle=a, scale=s, **options) for i, at, a, s in rows]
    return Batch(masks, positions, index, angles=angles, scales=scales, **options), sprites


def level(chance):
    """A world whose shapes overlap, and some of its layers."""
    world = World("a", "b")
    for _ in range(chance.choice((1, 4, 25))):
        world.add(chance.shape(14, 30)[0], chance.choice("ab"), one_way=chance.random() < 0.3)
    return world, chance.choice((None, None, "a", ["b", "a"]))


def sizes():
    """The last is enough for threads."""
    return [30] * 12 + [1100]


def test_rays_at_a_shape(chance):
    for _ in range(30):
        shape = chance.shape(30)[0]
        if isinstance(shape, tuple):
            continue
        starts, ends = ([chance.point(30) for _ in range(50)] for _ in range(2))
        hits = shape.raycasts(starts, ends)
        check_hits(hits, list(map(shape.raycast, starts, ends)), ends)


def test_rays_in_a_world(chance):
    for count in [*sizes(), 4200]:
        world, against = level(chance)
        options = {"against": against, "ignore": chance.choice((None, list(world)[::3]))}
        starts, ends = ([chance.point(50) for _ in range(count)] for _ in range(2))
        hits = world.raycasts(starts, ends, **options)
        expected = [world.raycast(*ray, **options) for ray in zip(starts, ends, strict=True)]
        check_hits(hits, expected, ends)


def test_a_turned_sprite_too_large_to_rasterize_for_a_few_rays(chance):
    sprite = Sprite(Mask.circle(60), angle=33, scale=40, pivot="center")
    starts, ends = ([chance.point(1500) for _ in range(20)] for _ in range(2))
    check_hits(sprite.raycasts(starts, ends), list(map(sprite.raycast, starts, ends)), ends)


def test_rays_across_the_whole_world():
    edge, terrain = 2**30, Terrain()
    terrain.fill((edge - 1, -edge, 1, 2 * edge))
    starts, ends = [(-edge, -edge), (edge, 0)], [(edge, edge - 9), (-edge, 0)]
    check_hits(terrain.raycasts(starts, ends), list(map(terrain.raycast, starts, ends)), ends)


@pytest.mark.parametrize(
    ("first", "last"),
    [
        ((3, 1), (3, 4)),
        ((3, 1), (4,)),
        ((), (5,)),
        ((5,), ()),
        ((), ()),
        ((1, 1), ()),
        ((0, 1), (3,)),
    ],
)
def test_starts_and_ends_broadcast(first, last):
    rng, disc = np.random.default_rng(0), Sprite(Mask.circle(20))
    starts, ends = rng.uniform(-20, 40, (*first, 2)), rng.integers(0, 20, (*last, 2))[..., ::-1]
    hits, shape = disc.raycasts(starts, ends), np.broadcast_shapes(first, last)
    assert (hits.hit.shape, hits.other.shape, hits.normal.shape) == (shape, shape, (*shape, 2))
    starts, ends = (each.reshape(-1, 2) for each in np.broadcast_arrays(starts, ends))
    check_hits(hits, list(map(disc.raycast, starts, ends)), ends)


def test_hits_are_those_of_sweeps(chance):
    for count in sizes():
        (batch, sprites), (world, against) = crowd(chance, count), level(chance)
        shape, deltas = chance.shape(30)[0], [chance.point(chance.choice((2, 40))) for _ in sprites]
        rows = list(zip(sprites, deltas, strict=True))
        ends = [np.add(sprite.position, delta) for sprite, delta in rows]
        hits = batch.hits(world, deltas, against=against)
        check_hits(hits, [world.sweep(*row, against=against) for row in rows], ends)
        hits = batch.hits(shape, deltas)
        check_hits(hits, [sprite.sweep(shape, delta) for sprite, delta in rows], ends)
        assert same(hits.fraction, batch.sweep(shape, deltas))
        assert same(
            batch.hits(shape, (9, 4)).position, batch.hits(shape, [(9, 4)] * count).position
        )


def test_bounces_are_those_of_a_world(chance):
    for count in sizes() * 2:
        (batch, sprites), (world, against) = crowd(chance, count, 50), level(chance)
        other = world
        if chance.random() < 0.3:
            other, against = chance.shape(30)[0], None
            world = world_of(other)
        options = {"restitution": chance.choice((0, 0.6, 1)), "friction": chance.choice((0, 0.3))}
        ways = [chance.point(chance.choice((0, 2, 9, 60))) for _ in sprites]
        positions, velocities = batch.bounce(other, ways, against=against, **options)
        rows = zip(sprites, ways, strict=True)
        moves = [world.bounce(*row, against=against, **options) for row in rows]
        assert same(positions, [move.position for move in moves])
        assert same(velocities, [move.velocity for move in moves])


def test_a_clear_flight_across_zero_ends_as_it_does_alone():
    start, way, dot = (1 - 1e-9, 0), (-6 + 1e-7, 0), Mask.rect(1, 1)
    move = World().bounce(Sprite(dot, start, snap="trunc"), way, against=None)
    assert same(Batch(dot, [start], snap="trunc").bounce(World(), way)[0], [move.position])


def test_contacts_with_shapes(chance):
    for count in sizes():
        (batch, sprites), (world, against) = crowd(chance, count), level(chance)
        shape = chance.shape(30)[0]
        for other, layers, source in (world, against, world), (shape, None, world_of(shape)):
            contacts = batch.contacts(other, against=layers)
            found = [source.overlapping(sprite, against=layers) for sprite in sprites]
            others = [one for some in found for one in some]
            index = [i for i, some in enumerate(found) for _ in some]
            assert list(map(id, contacts.other)) == list(map(id, others))
            check_contacts(contacts, sprites, others, [(i, j) for j, i in enumerate(index)])


def test_contacts_between_batches(chance):
    for count in [30] * 8 + [300]:
        (batch, sprites), (second, seconds) = crowd(chance, count), crowd(chance, 20)
        for other, others in (None, sprites), (second, seconds):
            contacts = batch.contacts(other)
            pairs = [
                (i, j)
                for i, sprite in enumerate(sprites)
                for j in range(i + 1 if other is None else 0, len(others))
                if sprite.overlaps(others[j])
            ]
            assert contacts.other.tolist() == [j for _, j in pairs]
            check_contacts(contacts, sprites, others, pairs)


def test_empty_arrays_give_empty_results():
    empty, world = Batch([], []), world_of((0, 0, 5, 5))
    for hits in world.raycasts([], []), world.raycasts((0, 0), []), empty.hits(world, (1, 1)):
        assert (len(hits), hits.other.shape, hits.normal.shape) == (0, (0,), (0, 2))
    for contacts in empty.contacts(), empty.contacts(world):
        assert (len(contacts), contacts.other.shape, contacts.point.shape) == (0, (0,), (0, 2))
    assert [each.shape for each in empty.bounce(world, [])] == [(0, 2)] * 2
    assert Terrain().raycasts([(0, 0)], (9, 9)).other.tolist() == [None]


def arena():
    terrain, bar = Terrain.from_mask(Mask.circle(60)), Sprite(Mask.rect(90, 9), (20, 0), angle=30)
    points = np.random.default_rng(0).uniform(-20, 90, (1200, 2))
    return world_of(terrain, bar, (70, 0, 9, 60)), points


def results(world, points):
    batch = Batch(Mask.circle(5), points)
    return world.raycasts(points, points[::-1]), batch.hits(world, points), batch.contacts(world)


def columns(found):
    return [(each.point.tolist(), each.normal.tolist(), list(each.other)) for each in found]


def test_columns_show_the_scene_as_it_was_to_any_thread():
    world, points = arena()
    unread, expected = results(world, points), columns(results(world, points))
    terrain, bar, box = world
    terrain.carve(terrain)
    bar.angle, bar.mask, points[:] = 70, Mask.circle(3), 0
    world.remove(box)
    del world
    with ThreadPoolExecutor(3) as pool:
        assert list(pool.map(columns, [unread] * 3)) == [expected] * 3


def test_a_column_is_made_once_and_no_other_depends_on_it():
    hits = Sprite(Mask.rect(9, 9)).raycasts((-4, 4), [(4, 4)])
    hits.fraction[:] = hits.hit[:] = 0
    assert hits.hit is hits.hit
    assert hits.distance.tolist() == [4]


def test_results_can_be_kept_in_state_that_is_copied():
    world, points = arena()
    found = results(world, points[:50])
    twin, twins = copy.deepcopy((world, found))
    for result, copied in zip(found, twins, strict=True):
        assert copy.copy(result) is result
        assert same(copied.normal, result.normal)
        assert set(copied.other) - {None} == set(twin)


def test_a_long_ignore_list_in_any_order(chance):
    posts = [Sprite(Mask.rect(1, 1), (x, 0)) for x in range(500)]
    world, kept = world_of(*posts), posts.pop(321)
    chance.shuffle(posts)
    assert world.raycast((0, 0), (600, 0), ignore=posts).other is kept
