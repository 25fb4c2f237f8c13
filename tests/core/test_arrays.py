"""Every row of an array call is what the call on one sprite or ray gives, bit for bit."""

import copy
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest
from chance import world_of
from rows import (
    check_contacts,
    check_contacts_in,
    check_hits,
    check_moves,
    check_sweeps,
    crowd,
    same,
)

from hitmask import Batch, Mask, Sprite, Terrain, World


def level(chance):
    """A world whose shapes overlap, and some of its layers."""
    world = World("a", "b")
    for _ in range(chance.choice((1, 4, 25))):
        shape = chance.shape(14, 30)[0]
        if isinstance(shape, Sprite) and chance.random() < 0.3:
            shape.body_mask = Mask.circle(chance.randint(1, 20))
        world.add(shape, chance.choice("ab"), one_way=chance.random() < 0.3)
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
        check_sweeps(batch, sprites, world, world, deltas, against)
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
        rows = zip(sprites, ways, strict=True)
        moves = [world.bounce(*row, against=against, **options) for row in rows]
        check_moves(batch.bounce(other, ways, against=against, **options), moves)


def test_glides_are_those_of_a_world(chance):
    kinds = set()
    for count in sizes():
        (batch, sprites), (world, against) = crowd(chance, count, 50), level(chance)
        other = world
        if count < 99 and chance.random() < 0.3:
            other, against = chance.shape(30)[0], None
            world = world_of(other)
        else:
            world.add((-900, 30, 1800, 900), "a")  # too deep to get out of
        ways = [chance.point(chance.choice((0, 2, 9, 60))) for _ in sprites]
        inside = [bool(world.overlapping(sprite, against=against)) for sprite in sprites]
        moves = [world.glide(*row, against=against) for row in zip(sprites, ways, strict=True)]
        check_moves(batch.glide(other, ways, against=against), moves)
        kinds |= {(a, move.stuck, bool(move.hits)) for a, move in zip(inside, moves, strict=True)}
    assert kinds >= {(False, False, False), (False, False, True), (True, False, True)}
    assert any(stuck for _, stuck, _ in kinds)


@pytest.mark.parametrize("verb", ["glide", "bounce"])
def test_movers_meet_the_body_of_a_lone_sprite(verb):
    post = Sprite(Mask.rect(20, 20), (10, -9), body_mask=(15, 0, 5, 20))
    assert getattr(Batch(Mask.rect(2, 2), [(0, 0)]), verb)(post, (23, 0))[0].tolist() == [[23, 0]]


def test_a_batch_is_met_as_a_world_of_its_sprites(chance):
    """In the dense crowds, rows start inside several."""
    for count in sizes():
        reach = chance.choice((12, 60)) if count < 99 else 300
        batch, sprites = crowd(chance, count, reach)
        itself = chance.random() < 0.4
        other, others = (batch, sprites) if itself else crowd(chance, count // 4, reach)
        world, places = world_of(*others), {sprite: i for i, sprite in enumerate(others)}
        ways = [chance.point(chance.choice((0, 2, 40))) for _ in sprites]
        check_sweeps(batch, sprites, other, world, ways, places=places)
        for verb in "glide", "bounce":
            rows, move = zip(sprites, ways, strict=True), getattr(world, verb)
            moves = [move(copy.copy(one), way, against=None, ignore=one) for one, way in rows]
            check_moves(getattr(batch, verb)(other, ways), moves)


def test_a_row_never_meets_itself():
    for positions in [(0, 0)], [(0, 0), (0, 50)]:
        batch, twin = (Batch(Mask.rect(8, 8), positions) for _ in range(2))
        assert set(batch.hits(batch, (5, 0)).other) == {-1}
        assert batch.overlapping(batch).size == 0
        assert batch.glide(batch, (5, 0))[0].tolist() == [[5, y] for _, y in positions]
        assert batch.hits(twin, (5, 0)).other.tolist() == list(range(len(batch)))


def test_a_clear_flight_across_zero_ends_as_it_does_alone():
    start, way, dot = (1 - 1e-9, 0), (-6 + 1e-7, 0), Mask.rect(1, 1)
    move = World().bounce(Sprite(dot, start, snap="trunc"), way, against=None)
    assert same(Batch(dot, [start], snap="trunc").bounce(World(), way)[0], [move.position])


def test_contacts_with_shapes(chance):
    for count in sizes():
        (batch, sprites), (world, against) = crowd(chance, count), level(chance)
        shape = chance.shape(30)[0]
        check_contacts_in(batch, sprites, world, world, against)
        check_contacts_in(batch, sprites, shape, world_of(shape))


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
    for array in *empty.bounce(world, []), *empty.glide(world, []), empty.spread():
        assert array.shape == (0, 2)
    one = Batch(Mask.rect(2, 2), [(0, 0)])
    assert (one.hits(empty, (1, 1)).other.tolist(), len(empty.hits(one, (1, 1)))) == ([-1], 0)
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


def test_hits_keep_the_batch_that_they_met():
    dot = Mask.rect(1, 1)
    hits = Batch(dot, [(0, 0), (0, 50)]).hits(Batch(dot, [(0, 9), (5, 0)], scales=2), (9, 0))
    for each in copy.deepcopy(hits), hits:
        assert (each.other.tolist(), each.point[0].tolist()) == ([1, -1], [5, 0])


def test_a_long_ignore_list_in_any_order(chance):
    posts = [Sprite(Mask.rect(1, 1), (x, 0)) for x in range(500)]
    world, kept = world_of(*posts), posts.pop(321)
    chance.shuffle(posts)
    assert world.raycast((0, 0), (600, 0), ignore=posts).other is kept
