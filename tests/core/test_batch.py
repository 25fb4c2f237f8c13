import itertools
import math

import numpy as np
import pytest
from chance import PIVOTS
from rows import posed

from hitmask import Batch, Mask, Sprite


def crowd(chance, count, place):
    """A batch, and the same as sprites."""
    masks = [chance.mask(chance.choice((4, 20, 20, 150))) for _ in range(6)]
    return posed(chance, masks, [place() for _ in range(count)], chance.choice((None, 9)))


def layouts(chance):
    centres = [chance.pair(2**30 - 100) for _ in range(4)]
    yield lambda: chance.point(150)
    yield lambda: np.add(chance.choice(centres), chance.point(40))
    yield lambda: (chance.point(900)[0], 0)
    yield lambda: (0, chance.point(900)[0])


def test_pairs_are_those_of_sprites(chance):
    for _ in range(4):
        for place in layouts(chance):
            (batch, sprites), (other, others) = crowd(chance, 200, place), crowd(chance, 50, place)
            within = itertools.combinations(enumerate(sprites), 2)
            across = itertools.product(enumerate(sprites), enumerate(others))
            for found, tried in ((batch.pairs(), within), (batch.pairs(other), across)):
                assert found.tolist() == [[i, j] for (i, a), (j, b) in tried if a.overlaps(b)]


def test_overlaps_and_sweeps_are_those_of_sprites(chance):
    for _ in range(30):
        (batch, sprites), (shape, _) = crowd(chance, 40, lambda: chance.point(60)), chance.shape(30)
        deltas = [chance.point(90) for _ in sprites]
        hits = [sprite.sweep(shape, delta) for sprite, delta in zip(sprites, deltas, strict=True)]
        assert batch.sweep(shape, deltas).tolist() == [h.fraction if h else math.inf for h in hits]
        assert np.array_equal(batch.sweep(shape, (9, 4)), batch.sweep(shape, [(9, 4)] * 40))
        expected = [i for i, sprite in enumerate(sprites) if sprite.overlaps(shape)]
        assert batch.overlapping(shape).tolist() == expected


@pytest.mark.parametrize("copies", [1, 40], ids=["own poses", "shared poses"])
def test_flipped_rows_have_the_pixels_of_sprites(chance, copies):
    for pivot, snap in itertools.product((None, *PIVOTS, (2.25, -1)), ("floor", "trunc", "round")):
        mask = chance.mask(14)
        pose = chance.choice(((0, 1), (90, 1), (0, 1.5), (chance.angle(), chance.uniform(0.4, 2))))
        flips = list(itertools.product((False, True), repeat=2)) * copies
        positions = [np.add((99 * i - 200, 0), chance.point(2)) for i in range(len(flips))]
        options, (angle, scale) = {"pivot": pivot, "snap": snap}, pose
        arrays = dict(zip(("flip_x", "flip_y"), np.transpose(flips), strict=True))
        batch = Batch(mask, positions, angles=angle, scales=scale, **arrays, **options)
        sprites = [
            Sprite(mask, at, angle=angle, scale=scale, flip_x=x, flip_y=y, **options)
            for at, (x, y) in zip(positions, flips, strict=True)
        ]
        footprints, corners = zip(*(sprite.footprint() for sprite in sprites), strict=True)
        areas = [each.count for each in footprints if each.count]
        for other in Batch(footprints, corners, range(len(flips))), (-999, -99, 99_999, 199):
            assert batch.contacts(other).area.tolist() == areas


@pytest.mark.parametrize("flip", [True, np.True_, 1, [True] * 2, np.ones(4, "f4")[::2]])
def test_a_flip_is_one_for_all_or_an_array_of_any_type(flip):
    corner, positions = Mask.from_text(["# ", "  "]), [(0, 0), (0, 0)]
    assert Batch(corner, positions, flip_x=flip).overlapping((1, 0, 1, 1)).tolist() == [0, 1]
    assert Batch(corner, positions, flip_y=flip).overlapping((0, 1, 1, 1)).tolist() == [0, 1]


def test_a_crowd_that_is_shared_between_threads_has_the_same_pairs():
    from scipy.spatial import cKDTree

    positions = np.random.default_rng(1).integers(0, 6000, (70_000, 2))
    expected = cKDTree(positions).query_pairs(15, p=math.inf, output_type="ndarray")
    found = Batch(Mask.rect(16, 16), positions).pairs()
    assert np.array_equal(found, expected[np.lexsort(expected.T[::-1])])


@pytest.mark.parametrize("dtype", ["i1", "u2", ">i4", "u8", "f2", "f4", ">f8", np.longdouble])
def test_arrays_of_any_type_and_layout(dtype):
    table = np.array([[0, 0, 1, 0], [50, 50, 0, 0], [3, 0, 0, 90], [9, 0, 0, 0]]).astype(dtype)
    masks = [Mask.rect(2, 2), Mask.rect(10, 1)]
    for rows in (table, np.asfortranarray(table), table[::-1].copy()[::-1]):
        batch = Batch(masks, rows[:, :2], rows[:, 2], angles=rows[:, 3])
        assert batch.pairs().tolist() == [[0, 3]]


def test_a_batch_keeps_its_own_copy():
    positions = np.zeros((2, 2))
    batch = Batch(Mask.rect(2, 2), positions)
    positions[1] = 50
    assert batch.pairs().tolist() == [[0, 1]]


def test_a_batch_may_be_empty():
    empty, one = Batch([], []), Batch(Mask.rect(2, 2), [(0, 0)])
    assert len(empty) == 0
    assert empty.pairs().shape == empty.pairs(one).shape == one.pairs(empty).shape == (0, 2)
    assert empty.overlapping((0, 0, 5, 5)).shape == empty.sweep((0, 0, 5, 5), []).shape == (0,)
