import copy
import math

import numpy as np
import pytest
import reference
from chance import pixels_in, world_of

from hitmask import Batch, Mask, Sprite, Terrain, World


def test_sweeps_agree_with_the_reference(chance):
    hits = 0
    for _ in range(600):
        sprite, (other, theirs) = chance.sprite(6, 40), chance.shape(20, 10)
        delta = chance.choice(
            (np.multiply(sprite.position, -2) + chance.point(9), np.multiply(chance.pair(2), 20))
        )
        own, start = reference.footprint(sprite), reference.snap(sprite.position, sprite.snap)
        steps = reference.path(sprite, delta)
        hit = sprite.sweep(other, delta)
        if own & theirs:
            assert (hit.started_inside, hit.position, hit.fraction) == (True, sprite.position, 0)
            assert hit.point == reference.nearest_to_centroid(own & theirs)
        elif stop := reference.Obstacles(own, theirs).walk(steps):
            hits += 1
            _, offset, shared = stop
            whole = np.sum(steps, axis=0)
            assert hit.other is other
            assert (hit.position, hit.angle) == (reference.plus(start, offset), sprite.angle)
            assert hit.point == reference.nearest_to_centroid(shared)
            assert hit.fraction <= whole @ offset / (whole @ whole) + 1e-12
            real = reference.snap(
                np.add(sprite.position, np.multiply(hit.fraction, delta)), sprite.snap
            )
            assert not reference.moved(own, np.subtract(real, start)) & theirs
            assert math.dist(real, hit.position) < 4
            assert hit.distance == pytest.approx(hit.fraction * math.hypot(*whole))
            assert not hit.started_inside
            assert math.hypot(*hit.normal) == pytest.approx(1)
            assert np.dot(delta, hit.normal) < 0
        else:
            assert hit is None
    assert hits > 50


def test_rays_agree_with_the_reference(chance):
    hits = 0
    for _ in range(1000):
        shape, solid = chance.shape(20, 10)
        if isinstance(shape, tuple):
            continue
        start = chance.point(40)
        end = chance.choice((np.negative(start), np.add(start, np.multiply(chance.pair(2), 30))))
        first, line = reference.snap(start), reference.crossings(start, end.tolist())
        hit = shape.raycast(start, end)
        if first in solid:
            assert (hit.started_inside, hit.point, hit.position) == (True, first, start)
        elif stop := reference.Obstacles({first}, solid).walk([step for _, step in line]):
            hits += 1
            taken, offset, (pixel,) = stop
            assert hit.point == pixel
            assert hit.fraction == pytest.approx(float(line[taken][0]))
            assert hit.distance == pytest.approx(hit.fraction * math.dist(start, end))
            assert hit.position == pytest.approx(start + (end - start) * hit.fraction, abs=1e-6)
            assert reference.snap(hit.position) == reference.plus(first, offset)
            assert np.dot(hit.normal, end - start) < 0
        else:
            assert hit is None
    assert hits > 50


def test_nothing_crosses_a_closed_outline(chance):
    for _ in range(30):
        disc = Mask.circle(chance.randint(9, 60))
        outline = Sprite(disc - disc.shrunk(1), pivot="center")
        for _ in range(40):
            start = chance.point(2)
            way = np.multiply(chance.choice((chance.pair(1), chance.point(3))), 10**5)
            if way.any():
                assert Sprite(Mask.rect(1, 1), start).sweep(outline, way)
                assert outline.raycast(start, start + way)


def test_a_sweep_across_the_world_finds_one_pixel():
    edge = 2**30 - 1
    terrain = Terrain()
    for corner in ((-edge, edge), (edge, -edge), (edge - 7, edge - 7)):
        terrain.fill((*corner, 1, 1))
    bullet = Sprite(Mask.rect(1, 1), (-edge, -edge))
    assert bullet.sweep(terrain, (2 * edge, 2 * edge)).position == (edge - 8, edge - 8)
    assert bullet.sweep(terrain, (2 * edge, edge)) is None
    assert (
        terrain.raycast((-edge + 0.5, -edge + 0.5), (edge + 0.5, edge + 0.5)).point[0] == edge - 7
    )


def test_a_turning_sweep_stops_at_a_free_pose_just_short_of_the_hit(chance):
    hits = 0
    for _ in range(150):
        blade = Sprite(Mask.rect(30, 2), pivot=(1, 1), angle=chance.angle(), cover="any")
        target = Sprite(Mask.rect(1, 1), chance.pair(30))
        delta, turn = chance.choice(((0, 0), chance.pair(15))), chance.uniform(-300, 300)
        hit = blade.sweep(target, delta, turn=turn)
        posed = copy.copy(blade)
        if hit and not hit.started_inside:
            hits += 1
            posed.position, posed.angle = hit.position, hit.angle
            assert 0 < posed.distance(target) < 3
            assert hit.point == target.position
            assert hit.angle == pytest.approx(blade.angle + turn * hit.fraction, abs=2.1)
            assert math.hypot(*hit.normal) == pytest.approx(1)
        elif not hit and delta == (0, 0):
            posed.cover = "center"
            for share in np.linspace(0, 1, 300):
                posed.angle = blade.angle + turn * share
                assert not posed.overlaps(target)
    assert hits > 20


def test_a_box_that_lands_on_a_flat_face_gets_its_normal():
    box, ledge = Mask.rect(8, 8), (0, 20, 30, 30)
    for x in range(-5, 28):
        assert Sprite(box, (x, 0)).sweep(ledge, (0, 30)).normal == (0, -1)


def test_a_sweep_moves_nothing_and_its_hit_never_changes():
    sprite, wall = Sprite(Mask.rect(2, 2), (0.5, 0.5)), Sprite(Mask.rect(1, 40), (9, -20))
    hit = sprite.sweep(wall, (20, 0))
    assert sprite.position == (0.5, 0.5)
    sprite.position = wall.position = (500, 500)
    assert (hit.point, hit.normal) == ((9, 0), (-1, 0))
    assert repr(hit) == "<Hit on Sprite at (9, 0), fraction 0.35>"


@pytest.mark.parametrize("side", [1, 2, 3, 4, 9, 30])
def test_a_ray_gets_the_normal_of_a_face_right_up_to_its_corners(side):
    box = Sprite(Mask.rect(side, side))
    for lane in np.arange(side) + 0.5:
        assert box.raycast((-9, lane), (9, lane)).normal == (-1, 0)
        assert box.raycast((lane, 99), (lane, 0)).normal == (0, 1)


def test_a_face_keeps_its_normal_at_45_degrees():
    for x in range(1, 30):
        assert Sprite(Mask.rect(1, 1), (x - 9, -9)).sweep((0, 0, 30, 30), (20, 20)).normal == (
            0,
            -1,
        )


@pytest.mark.parametrize("mask", [Mask.rect(16, 16), Mask.circle(16), Mask.rect(1, 1)])
@pytest.mark.parametrize("gap", range(6))
def test_a_face_keeps_its_normal_in_an_inside_corner(mask, gap):
    room = Terrain()
    room.fill((-99, 0, 200, 9))
    room.fill((0, -99, 9, 200))
    near = -mask.width - gap
    assert Sprite(mask, (-50, near)).sweep(room, (90, 0)).normal == (-1, 0)
    assert Sprite(mask, (near, -50)).sweep(room, (0, 90)).normal == (0, -1)


def test_a_buried_normal_leads_out_of_all_the_shapes_whatever_is_cached(chance):
    tiles, ground = World(), Terrain()
    for x, y in reference.rectangle(-8, 0, 16, 10):
        tiles.add((16 * x, 16 * y, 16, 16))
    ground.fill((-128, 0, 256, 160))
    for _ in range(30):
        sprite = Sprite(Mask.circle(9), np.add(chance.point(40), (0, 70)), angle=chance.angle())
        expected = copy.copy(sprite).contact(ground).normal
        assert tiles.sweep(sprite, (1, 0)).normal == expected
        sprite.footprint()
        assert tiles.sweep(sprite, (1, 0)).normal == expected


def test_a_spinning_sprite_lands_on_a_one_way_shape():
    world = World()
    world.add((-50, 20, 100, 2), one_way=True)
    for angle in range(0, 90, 2):
        crate = Sprite(Mask.rect(16, 16), pivot="center", angle=angle, cover="any")
        hit = world.sweep(crate, (0, 40), turn=180)
        crate.position, crate.angle = hit.position, hit.angle
        assert 18 <= crate.bounds.bottom <= 20
        assert hit.normal[1] < 0
        assert hit.distance == pytest.approx(40 * hit.fraction)
        crate.y = 50
        assert world.sweep(crate, (0, -60), turn=180) is None


def test_the_side_of_a_one_way_shape_never_blocks():
    world = World()
    world.add((10, -50, 50, 100), one_way=True)
    assert not any(world.sweep(Sprite(Mask.rect(4, 4)), (20, dy)) for dy in range(30))


@pytest.mark.parametrize("snap", ["floor", "trunc", "round"])
@pytest.mark.parametrize("turn", [0, 40])
def test_the_position_at_the_fraction_is_free_and_just_short_of_the_floor(chance, snap, turn):
    floor, disc = (-9999, 20, 19999, 1), Mask.circle(4)
    starts = [(chance.uniform(-9, 9), chance.uniform(-9, 15)) for _ in range(300)]
    deltas = [
        (chance.uniform(-1, 1) * chance.choice((9, 900)), chance.uniform(30, 50)) for _ in starts
    ]
    fractions = []
    for start, delta in zip(starts, deltas, strict=True):
        sprite = Sprite(disc, start, snap=snap, pivot="center")
        hit = sprite.sweep(floor, delta, turn=turn)
        sprite.position, sprite.angle = np.add(start, np.multiply(hit.fraction, delta)), hit.angle
        assert 18 <= sprite.bounds.bottom <= 20
        fractions.append(hit.fraction)
    if not turn:
        batch = Batch(disc, starts, snap=snap, pivot="center")
        assert (
            list(batch.sweep(floor, deltas))
            == list(batch.hits(floor, deltas).fraction)
            == fractions
        )


def test_a_normal_never_points_along_delta(chance):
    x = np.arange(400)
    hills = Terrain.from_mask(Mask.from_array(np.arange(99)[:, None] > 50 + 30 * np.sin(x / 25)))
    hits = 0
    for _ in range(1500):
        disc = Sprite(Mask.circle(16), (chance.uniform(9, 370), -20))
        disc.y = disc.sweep(hills, (0, 200)).position[1] + chance.random()
        angle = chance.uniform(0, math.tau)
        delta = math.cos(angle), math.sin(angle)
        if hit := disc.sweep(hills, delta):
            hits += 1
            assert np.dot(hit.normal, delta) < 0
    assert hits > 300


@pytest.mark.parametrize("turn", [90, -90])
def test_a_thin_line_that_turns_hops_over_nothing(turn):
    line = Sprite(Mask.from_array(np.eye(30)), pivot=(0, 0))
    posed, passed = copy.copy(line), set()
    for posed.angle in np.linspace(0, turn, 400):
        passed |= pixels_in(posed.footprint())
    hits = [line.sweep((*pixel, 1, 1), (0, 0), turn=turn) for pixel in passed]
    assert len(passed) > 1200
    assert sum(map(bool, hits)) >= 0.99 * len(passed)
    for hit in filter(None, hits):
        posed.angle = hit.angle
        assert hit.started_inside or not posed.overlaps(hit.other)


def test_sweeps_among_one_way_shapes_agree_with_the_reference(chance):
    hits = 0
    for _ in range(300):
        sprite, (plank, pixels) = chance.sprite(5, 14), chance.shape(20, 6)
        delta = np.multiply(sprite.position, -2) + chance.point(9)
        obstacles = reference.Obstacles(reference.footprint(sprite), set(), [pixels])
        stop = obstacles.walk(reference.path(sprite, delta))
        hit = world_of(one_way=[plank]).sweep(sprite, delta)
        assert bool(hit) == bool(stop)
        if hit:
            hits += 1
            assert hit.position == reference.plus(
                reference.snap(sprite.position, sprite.snap), stop[1]
            )
            assert (hit.point in stop[2], np.dot(hit.normal, delta) < 0) == (True, True)
    assert hits > 15


def test_raycast_all_gives_each_shapes_own_hit_nearest_first(chance):
    most = 0
    for _ in range(60):
        shapes = [chance.shape(14, 20)[0] for _ in range(12)]
        shapes = [Terrain.from_mask(Mask.rect(3, 3), chance.pair(200)), *shapes]
        world, start = world_of(*shapes[:9], one_way=shapes[9:]), chance.point(200)
        end = np.negative(start) + chance.point(9)
        alone = [hit for shape in world if (hit := world_of(shape).raycast(start, end))]
        alone.sort(key=lambda hit: hit.fraction)

        def facts(hits):
            return [(id(hit.other), hit.point, hit.normal, hit.distance) for hit in hits]

        assert facts(world.raycast_all(start, end)) == facts(alone)
        assert facts(world.raycast_all(start, end, ignore=[h.other for h in alone[:1]])) == facts(
            alone[1:]
        )
        most = max(most, len(alone))
    assert most >= 4
