"""`Batch.spread` and `World.spread`. Shoves are estimates, so only the hashes fix their bits."""

import math

import numpy as np
import pytest
from rows import crowd, posed, same
from stages import BODIES, Hero, Stage, degrees_between, direction, hill, stages, under

from hitmask import Batch, Mask, Sprite, Terrain, World

BOX = BODIES["box"]


def gathered(sprites, *walls):
    world = World("solid", "actors")
    for layer, shapes in ("actors", sprites), ("solid", walls):
        for shape in shapes:
            world.add(shape, layer)
    return world


def positions_of(sprites):
    return np.array([sprite.position for sprite in sprites])


def test_only_those_that_overlap_are_shoved_and_by_no_more_than_their_size(chance):
    for _ in range(40):
        batch, sprites = crowd(chance, 60, chance.choice((0, 3, 30, 90)))
        lengths = np.hypot(*batch.spread().T)
        assert not np.delete(lengths, batch.pairs().ravel()).any()
        assert (lengths <= [max(sprite.box[2:]) + 1 for sprite in sprites]).all()


def test_pixels_count_and_not_boxes():
    ring = Mask.circle(40) - Mask.union([(Mask.circle(30), (5, 5))]).crop((0, 0, 40, 40))
    masks = [ring, Mask.circle(8), Mask.rect(0, 0)]
    assert not Batch(masks, [(0, 0), (14, 15), (2, 20)], [0, 1, 2]).spread().any()


@pytest.mark.parametrize("size", [12, 60, 300])
def test_two_discs_part_by_about_half_the_depth_each(chance, size):
    for _ in range(40):
        way, depth = direction(chance.uniform(0, 360)), chance.uniform(2.5, 0.9 * size)
        apart = np.round(way * (size - depth))
        first, second = Batch(Mask.circle(size), [apart, (0, 0)]).spread()
        assert same(first + 0.0, 0.0 - second)
        assert degrees_between(first, apart) < 5
        assert math.hypot(*first) == pytest.approx((size - math.hypot(*apart)) / 2, 0.2, 0.75)


def test_a_speck_in_a_giant_is_shoved_by_no_more_than_its_size():
    masks = [Mask.rect(2, 2), Mask.circle(200)]
    speck, _ = Batch(masks, [(30, 0), (0, 0)], [0, 1], pivot="center").spread()
    assert 0 < speck[0] <= math.hypot(*speck) <= 2


@pytest.mark.parametrize("count", [2, 3, 12, 50])
@pytest.mark.parametrize("body", BODIES.values(), ids=BODIES)
def test_sprites_on_one_spot_part(body, count):
    positions = np.zeros((count, 2))
    assert len(np.unique(Batch(body, positions).spread(), axis=0)) == count
    for _ in range(20 * count):
        positions += (shoves := Batch(body, positions).spread())
        if not shoves.any():
            break
    assert Batch(body, positions).pairs().size == 0


def test_a_heap_with_more_pairs_than_the_limit_parts():
    shoves = Batch(Mask.circle(16), np.zeros((11_000, 2))).spread()
    assert shoves.any(axis=1).all()
    assert len(np.unique(shoves.round(), axis=0)) > 30
    assert np.hypot(*shoves.mean(axis=0)) < 4


def test_shoves_follow_flips_turns_and_scales():
    """The pixels are all to one side of the pivot, and a post stands just past their middle."""
    arm, post = Mask.union([(Mask.rect(10, 10), (20, 0))]), Mask.rect(10, 10)
    for pose, middle in [
        ({}, (25, 5)),
        ({"flip_x": [True, False]}, (-25, 5)),
        ({"flip_y": [True, False]}, (25, -5)),
        ({"angles": [90, 0]}, (5, -25)),
        ({"angles": [90, 0], "flip_x": [True, False], "scales": [2, 1]}, (10, 50)),
    ]:
        for way in (4, 0), (-4, 0), (0, 4), (0, -4):
            positions = [(0, 0), np.add(middle, way) - 5]
            shoves = Batch([arm, post], positions, [0, 1], pivot=(0, 0), **pose).spread()
            assert degrees_between(shoves[1], way) < 1
            assert shoves.any()


def test_shoves_are_the_same_whether_poses_are_shared_or_not(chance):
    for _ in range(10):
        mask, positions = chance.mask(20), [chance.point(60) for _ in range(200)]
        pose = {"angles": chance.angle(), "scales": 1.3, "flip_x": True, "pivot": chance.point(6)}
        shared, own = (
            Batch(mask, positions, **pose),
            Batch([mask] * 200, positions, range(200), **pose),
        )
        assert same(shared.spread(), own.spread())


def test_a_world_gives_the_shoves_of_a_batch(chance):
    for _ in range(30):
        batch, sprites = crowd(chance, 50, chance.choice((0, 20, 60)))
        expected = positions_of(sprites) + batch.spread()
        gathered(sprites).spread("actors", against=chance.choice((None, "solid", "actors", ())))
        assert same(positions_of(sprites), expected)


def test_a_world_parts_bodies():
    wide, narrow = Mask.rect(40, 16), (16, 0, 8, 16)
    sprites = [Sprite(wide, (x, 0), body_mask=narrow) for x in (0, 4, 30)]
    expected = positions_of(sprites) + Batch(BOX, positions_of(sprites)).spread()
    gathered(sprites).spread("actors", against=None)
    assert positions_of(sprites) == pytest.approx(expected)


def test_only_the_sprites_of_the_layer_are_shoved_and_only_by_each_other():
    terrain, rect = Terrain.from_mask(BOX, (2, 0)), [-2, 0, 8, 16]
    lone, gone, *others = (Sprite(BOX, (x, 0)) for x in (0, 1, 2, 3))
    world = gathered([terrain, gone, lone, rect], *others)
    world.remove(gone)
    world.spread("actors", against=())
    assert positions_of([lone, gone, *others]).tolist() == [[x, 0] for x in range(4)]
    assert (rect, terrain.bounds) == ([-2, 0, 8, 16], (2, 0, 8, 16))


def test_a_sprite_with_no_pixels_is_left_alone():
    blanks = [Sprite(~BOX), Sprite(~BOX, angle=9), Sprite(Mask.rect(0, 0)), Sprite(BOX, scale=0.01)]
    gathered([*blanks, Sprite(BOX)]).spread("actors", against=None)
    assert not positions_of(blanks).any()


def test_no_one_is_shoved_into_or_through_a_wall(chance):
    room = Terrain.from_mask(~Mask.circle(48).crop((-1, -1, 50, 50)), (-25, -25))
    for _ in range(10):
        starts = [chance.point(3) for _ in range(25)]
        _, sprites = posed(chance, [Mask.circle(9), BOX], starts, pivot="center")
        world = gathered(sprites, room)
        for _ in range(12):
            world.spread("actors", against="solid")
            assert world.pairs("actors", "solid") == []
        assert min(sprite.distance(room) for sprite in sprites) < 2
        assert np.hypot(*positions_of(sprites).T).max() < 24


@pytest.mark.parametrize("one_way", [False, True])
@pytest.mark.parametrize("degrees", [0, 30])
@pytest.mark.parametrize("body", BODIES.values(), ids=BODIES)
def test_walkers_part_along_their_floor(body, degrees, one_way):
    for stage in stages():
        ground = stage.terrain(*under(hill(degrees), thickness=3), one_way=one_way)
        heroes = [Hero(stage, body, x, -100) for x in (150, 150, 153, 148)]
        for hero in heroes:
            hero.land()
        for _ in range(40):
            stage.world.spread("actors", against="solid")
            for hero in heroes:
                feet = hero.feet
                assert (hero.frame().floor.other, hero.feet) == (ground, feet)
        assert stage.world.pairs("actors") == []


@pytest.mark.parametrize("height", [16, 17, 24, 40])
def test_walkers_of_different_heights_on_one_spot_part(height):
    stage = Stage()
    stage.rect(-99, 0, 199, 9)
    heroes = [Hero(stage, body, 0, 0) for body in (BOX, Mask.rect(8, height))]
    for _ in range(60):
        assert all(hero.frame().floor for hero in heroes)
        stage.world.spread("actors", against="solid")
    assert stage.world.pairs("actors") == []


@pytest.mark.parametrize("one_way", [False, True])
def test_walkers_who_are_spread_ride_their_lift(one_way):
    for stage in stages():
        lift = stage.rect(0, 0, 90, 3, one_way=one_way)
        heroes = [Hero(stage, BOX, x, 0) for x in (40, 42)]
        for _ in range(20):
            assert [hero.frame().floor.other for hero in heroes] == [lift] * 2
            stage.world.spread("actors", against="solid")
            before = [stage.pixel(hero.sprite)[0] for hero in heroes]
            stage.world.carry(lift, stage.vector((2, -3)), riders="actors", against="solid")
            assert [stage.pixel(hero.sprite)[0] - 2 for hero in heroes] == before
            assert [hero.feet for hero in heroes] == [stage.pixel(lift)[1]] * 2
        assert stage.world.pairs("actors") == []


@pytest.mark.parametrize("verb", [None, "walk", "glide", "bounce", "move"])
def test_a_rider_is_carried_as_it_would_have_been_with_no_shove(verb):
    def carried(spreads):
        stage = Stage()
        block = stage.rect(0, 0, 90, 9)
        riders = [stage.sprite(BOX, (x, -16)) for x in (40, 44)]
        for rider in riders if verb else ():
            stage.call(verb, rider, (0, 1), **{"restitution": 0} if verb == "bounce" else {})
        if spreads:
            stage.world.spread("actors", against="solid")
            assert riders[0].x < 40
        before = positions_of(riders)
        stage.world.carry(block, (5, 0), riders="actors", against="solid")
        return positions_of(riders) - before

    assert carried(True) == pytest.approx(carried(False))


def test_a_jump_goes_on_after_a_shove():
    stage = Stage()
    stage.rect(-99, 0, 199, 9)
    heroes, tops = [Hero(stage, BOX, x, 0) for x in (0, 0.5, 60)], [0] * 3
    for frame in range(20):
        for hero in heroes:
            hero.frame(jump=frame == 0)
        if frame == 1:
            stage.world.spread("actors", against="solid")
        tops = [min(top, hero.feet) for top, hero in zip(tops, heroes, strict=True)]
    assert tops == [tops[2]] * 3
    assert tops[2] < -50


def frames(kind, disc, positions, walls, steer):
    """The positions after each frame, as `steer` gives their deltas."""
    sprites = [Sprite(disc, at, pivot="center") for at in positions]
    world = gathered(sprites, *walls)
    while True:
        if kind is Batch:
            batch = Batch(disc, positions, pivot="center")
            positions, _ = batch.glide(world, steer(positions) + batch.spread(), against="solid")
        else:
            for sprite, delta in zip(sprites, steer(positions).tolist(), strict=True):
                world.glide(sprite, delta, against="solid")
            world.spread("actors", against="solid")
            positions = positions_of(sprites)
        yield positions


def towards(goals, positions, speed):
    ways = goals - positions
    return ways * speed / np.maximum(np.hypot(*ways.T), speed)[:, None]


@pytest.mark.parametrize("kind", [Batch, World])
@pytest.mark.parametrize(
    ("degrees", "size"), [(0, 12), (90, 12), (180, 12), (270, 12), (37, 12), (0, 6), (225, 36)]
)
def test_forty_discs_get_through_a_door(chance, kind, degrees, size):
    ahead, aside, door = direction(degrees), direction(degrees + 90), 2.5 * size
    half, middle = Mask.rect(size, 40 * size), aside * (door / 2 + 20 * size)
    walls = [Sprite(half, side * middle, angle=-degrees, pivot="center") for side in (1, -1)]
    spots = [(chance.uniform(-12, -3), chance.uniform(-8, 8)) for _ in range(40)]

    def steer(positions):
        past = (positions @ ahead > -size / 2)[:, None]
        return towards(np.where(past, positions + 99 * ahead, 0), positions, size / 6)

    run = frames(kind, Mask.circle(size), size * np.dot(spots, [ahead, aside]), walls, steer)
    for _, positions in zip(range(300), run, strict=False):
        crossing = abs(positions @ ahead) < size / 2
        assert (abs(positions[crossing] @ aside) < door / 2).all()
        if (positions @ ahead > size).all():
            return
    pytest.fail(f"{(positions @ ahead <= size).sum()} are left behind")


@pytest.mark.parametrize("kind", [Batch, World])
@pytest.mark.parametrize(("degrees", "size"), [(0, 60), (100, 60), (225, 60), (0, 24), (300, 120)])
def test_forty_discs_that_run_at_one_spot_keep_apart_and_hardly_shake(chance, kind, degrees, size):
    starts = size * (4 * direction(degrees) + [chance.point(4) for _ in range(40)])
    run = frames(kind, Mask.circle(size), starts, (), lambda at: towards(0, at, size / 12))
    late = np.array([next(run) for _ in range(200)])[-30:]
    gaps = np.linalg.norm(late[:, :, None] - late[:, None], axis=-1) + size * np.eye(40)
    assert np.linalg.norm(np.diff(late, axis=0), axis=-1).mean() < size / 40
    assert np.median(gaps.min(-1)) >= size / 2
    assert gaps.min() >= size / 5  # the innermost bear the push of all the rest
