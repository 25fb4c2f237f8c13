"""The vector kernels sample a pose exactly as the portable one does, also where they are unsure."""

import copy
import math

import numpy as np
import pytest
from chance import pixels_in, world_of

from hitmask import Batch, Mask, Sprite, _core

# At these, whole rows of centres lie on or very near the borders of mask pixels.
NEAR = (0, 1e-13, -1e-9, 1e-5, -0.003, 0.3)
EXACT = (0, 30, 45, *(math.degrees(math.atan(slope)) for slope in (1 / 2, 3 / 4)))
# On both sides of where a board, and a quarter of one, stops fitting its source.
SCALES = (1, 1, 2, 0.5, 0.25, 0.66, 0.665, 0.47, 0.28, 0.29, 0.2, 0.05, 5)


def hard_angle(chance):
    if chance.random() < 0.2:
        return chance.uniform(-1, 1) * 10 ** chance.randint(2, 300)
    return 90 * chance.randint(-4, 4) + chance.choice(EXACT) + chance.choice(NEAR)


def hard_sprite(chance, side):
    pose = chance.pose() | {"angle": hard_angle(chance), "cover": "center"}
    pose["scale"] = chance.choice((chance.choice(SCALES), chance.choices(SCALES, k=2)))
    return Sprite(chance.mask(side), chance.point(side // 2), **pose)


def defined(sprite, kernel):
    """The footprint that the portable kernel gives, which leaves the sprite itself only sampled."""
    _core.use_kernel("portable")
    try:
        return copy.copy(sprite).footprint()
    finally:
        _core.use_kernel(kernel)


def test_footprints_near_borders_and_at_huge_angles(chance, kernel):
    for _ in range(600):
        sprite = hard_sprite(chance, chance.choice((9, 40, 140)))
        assert defined(sprite, kernel) == sprite.footprint()


def test_a_single_shared_pixel_is_found_and_no_other(chance, kernel):
    for _ in range(300):
        sprite = hard_sprite(chance, 30)
        mask, corner = defined(sprite, kernel)
        if not mask.count:
            continue
        x, y = np.subtract(chance.choice(sorted(pixels_in((mask, corner)))), corner)
        for around, meets in (
            (~mask, False),
            (~mask | Mask.union([(Mask.rect(1, 1), (x, y))]).crop((0, 0, *mask.size)), True),
        ):
            upside_down = Mask.from_array(around.to_array()[::-1])
            for other in Sprite(around, corner), Sprite(upside_down, corner, flip_y=True):
                assert copy.copy(sprite).overlaps(other) is meets


def test_convex_sprites_meet_at_their_first_touch(chance, kernel):
    """Their 8-DOPs are tight, so clipping the window to those must not lose a pixel."""
    tiny, far = Mask.rect(1, 1), Mask.rect(3, 2).crop((-65_000, -300, 65_003, 302))
    beam, touches = Mask.rect(60_000, 2000), 0
    for _ in range(1500):
        a, b = (hard_sprite(chance, 9) for _ in range(2))
        a.mask, b.mask = Mask.rect(chance.randint(1, 40), chance.randint(1, 40)), Mask.circle(25)
        if chance.random() < 0.2:
            b.mask, b.scale = tiny, (chance.uniform(1, 60), chance.uniform(0.5, 60))
        elif chance.random() < 0.1:
            a.scale, a.mask, a.pivot = 2**-10, beam, "center"
        twins = [Sprite(*defined(each, kernel)) for each in (a, b)]
        if chance.random() < 0.02:
            a = Sprite(far, angle=chance.choice((90, 180)), pivot=(65_001, 301))
            twins[0] = Sprite(far.crop(far.bounds), angle=a.angle, pivot=(1, 1))
        way = chance.point(400)
        twins[1].position = np.subtract(twins[1].position, way).round()
        if hit := twins[1].sweep(twins[0], way):
            start = np.subtract(hit.position, b.box[:2]) // 1 + np.floor(b.position)
            for step in (0, 0), (1, 0), (-1, 0), (0, 1), (0, -1):
                moved = copy.copy(b)
                moved.snap, moved.position = "floor", start + step
                twins[1].position = moved.box[:2]
                expected = twins[0].overlaps(twins[1])
                assert copy.copy(a).overlaps(moved) is expected
                touches += expected
    assert touches > 1000


def test_worlds_and_batches_of_hard_poses(chance, kernel):
    for _ in range(20):
        masks, pivot = [chance.mask(50) for _ in range(40)], chance.choice(("center", (2.5, -3)))
        rows = [(chance.point(70), hard_angle(chance), chance.choice(SCALES)) for _ in masks]
        sprites = [
            Sprite(mask, at, angle=angle, scale=scale, pivot=pivot, data=i)
            for i, (mask, (at, angle, scale)) in enumerate(zip(masks, rows, strict=True))
        ]
        drawn = world_of(*(Sprite(*defined(each, kernel), data=each.data) for each in sprites))
        expected = [[a.data, b.data] for a, b in drawn.pairs()]
        assert [[a.data, b.data] for a, b in world_of(*sprites).pairs()] == expected
        positions, angles, scales = zip(*rows, strict=True)
        batch = Batch(masks, positions, range(40), angles=angles, scales=scales, pivot=pivot)
        assert batch.pairs().tolist() == expected


def test_threads_find_the_pairs_of_many_turning_sprites():
    random, mask = np.random.default_rng(0), Mask.polygon([(0, 0), (30, 4), (9, 14)])
    positions, angles = random.uniform(0, 3000, (12_000, 2)), random.uniform(0, 360, 12_000)
    sprites = [Sprite(mask, at, angle=angles[i], data=i) for i, at in enumerate(positions)]
    found = [[a.data, b.data] for a, b in world_of(*sprites).pairs()]
    assert Batch(mask, positions, angles=angles).pairs().tolist() == found
    masks, corners = zip(*(sprite.footprint() for sprite in sprites), strict=True)
    assert Batch(masks, corners, range(len(masks))).pairs().tolist() == found


def test_the_first_bad_row_is_named_whichever_thread_meets_it():
    angles = np.ones(50_000)
    angles[[20_001, 20_700, 49_999]] = math.nan
    with pytest.raises(ValueError, match=r"angles\[20001\]"):
        Batch(Mask.rect(2, 2), np.zeros((50_000, 2)), angles=angles)
