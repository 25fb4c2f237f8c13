import copy
import math
import weakref
from decimal import Decimal
from fractions import Fraction

import numpy as np
import pygame
import pytest
import reference
from chance import PIVOTS, pixels_in

from hitmask import Batch, Mask, Sprite


def test_the_footprint_follows_the_rules(chance):
    for _ in range(600):
        sprite = Sprite(chance.mask(14), chance.point(50), **chance.pose())
        expected = reference.footprint(sprite)
        mask, position = sprite.footprint()
        assert pixels_in((mask, position)) == expected
        assert sprite.bounds == reference.bounds(expected)
        assert sprite.box == (*position, *mask.size)


def test_large_footprints(chance):
    for _ in range(12):
        pose = chance.pose() | {"cover": "center"}
        sprite = Sprite(Mask.from_array(chance.edge_picture()), chance.point(50), **pose)
        assert pixels_in(sprite.footprint()) == reference.footprint(sprite)


def test_a_new_pose_answers_as_its_footprint_does(chance):
    """A copy has no footprint yet, so it is sampled; the original is drawn after some use."""
    hits = 0
    for _ in range(500):
        side = chance.choice((6, 30, 150))
        a, b = chance.sprite(side, side // 3), chance.sprite(side, side // 3)
        own, other = (Sprite(*copy.copy(sprite).footprint()) for sprite in (a, b))
        expected = own.overlaps(other)
        hits += expected
        for first, second in ((a, b), (b, a), (a, other), (other, a)):
            assert copy.copy(first).overlaps(copy.copy(second)) is expected
        assert {a.overlaps(b) for _ in range(100)} == {expected}
        point, rect = chance.point(side // 2), chance.rect(side // 3, side // 2)
        assert copy.copy(a).contains(point) is own.contains(point)
        assert copy.copy(a).overlaps(rect) is own.overlaps(rect)
    assert 100 < hits < 400


def test_a_new_pose_misses_the_gaps_of_its_footprint_and_hits_one_pixel(chance):
    for _ in range(200):
        sprite = Sprite(chance.mask(90), chance.point(50), **chance.pose())
        mask, position = copy.copy(sprite).footprint()
        assert not copy.copy(sprite).overlaps(Sprite(~mask, position))
        if mask.count:
            gaps = ~mask.to_array()
            gaps[tuple(chance.choice(np.argwhere(~gaps)))] = True
            assert sprite.overlaps(Sprite(Mask.from_array(gaps), position))


def test_every_assignment_takes_effect(chance):
    sprite = chance.sprite()
    for _ in range(400):
        x, y = chance.point(20)
        values = chance.pose() | {"mask": chance.mask(10), "position": (x, y), "x": x, "y": y}
        name = chance.choice(list(values))
        setattr(sprite, name, values[name])
        assert getattr(sprite, name) == values[name] or len(set(values[name])) == 1
        assert pixels_in(sprite.footprint()) == reference.footprint(sprite)


@pytest.mark.parametrize("cover", ["center", "any"])
def test_flips_and_quarter_turns_only_rearrange_pixels(chance, cover):
    for _ in range(100):
        mask, quarters = chance.mask(9), chance.randint(-8, 8)
        pose = chance.pose() | {"angle": 90 * quarters, "scale": 1, "cover": cover}
        picture = mask.to_array()[:: 1 - 2 * pose["flip_y"], :: 1 - 2 * pose["flip_x"]]
        assert Sprite(mask, **pose).footprint()[0] == Mask.from_array(np.rot90(picture, quarters))


def test_moving_by_whole_pixels_changes_nothing(chance):
    for _ in range(100):
        sprite = Sprite(chance.mask(12), chance.point(9), **chance.pose() | {"snap": "floor"})
        before, by = pixels_in(sprite.footprint()), chance.pair(2**30 - 10)
        far = copy.copy(sprite)
        far.position = np.add(sprite.position, by)
        assert pixels_in(far.footprint()) == reference.moved(before, by)


def test_a_pose_is_good_to_a_small_part_of_a_pixel_at_the_largest_size():
    sprite = Sprite(Mask.rect(65_000, 1), angle=-0.25)
    mask, (left, top) = sprite.footprint()
    slope = math.tan(math.radians(0.25))
    for x in range(64_000, 64_900):
        assert mask.contains((x - left, math.ceil((x + 0.5) * slope - 0.5) - top))


def test_to_world_and_to_local(chance):
    for _ in range(100):
        sprite, point = chance.sprite(), chance.point(20)
        matrix, shift = reference.to_world(sprite)
        expected = matrix @ point + shift + reference.snap(sprite.position, sprite.snap)
        assert sprite.to_world(point) == pytest.approx(expected, abs=1e-9)
        assert sprite.to_local(expected) == pytest.approx(point, abs=1e-9)


@pytest.mark.parametrize(
    ("value", "floor", "trunc", "nearest"),
    [(2.5, 2, 2, 3), (-0.5, -1, 0, -1), (0.49999999999999994, 0, 0, 0), (-1e-300, -1, 0, 0)],
)
def test_snapping(value, floor, trunc, nearest):
    for rule, pixel in (("floor", floor), ("trunc", trunc), ("round", nearest)):
        assert Sprite(Mask.rect(1, 1), (value, value), snap=rule).bounds == (pixel, pixel, 1, 1)


@pytest.mark.parametrize("size", [(4, 6), (5, 7)])
def test_a_centred_sprite_sits_where_pygame_puts_it(size):
    rect = pygame.Rect((0, 0), size)
    rect.center = (20, -30)
    assert Sprite(Mask.rect(*size), rect.center, pivot="center").box == tuple(rect)


@pytest.mark.parametrize(
    "pair",
    [
        [3, 4],
        pygame.Vector2(3, 4),
        np.array([3, 4], "f4"),
        np.array([3, 4]),
        (Fraction(3), Decimal(4)),
    ],
)
def test_a_pair_is_any_two_real_numbers(pair):
    dot = Mask.rect(1, 1)
    sprite = Sprite(dot, pair, scale=pair, pivot=pair)
    assert sprite.position == sprite.scale == sprite.pivot == (3, 4)
    assert Mask.rect(9, 9).first_overlap(dot, pair) == (3, 4)


@pytest.mark.parametrize(
    "kind", [tuple, list, np.array, pygame.Rect, getattr(pygame, "FRect", list)]
)
def test_a_rectangle_is_a_shape(kind):
    sprite = Sprite(Mask.rect(4, 4))
    assert sprite.overlaps(kind((3, 3, 5, 5)))
    assert not sprite.overlaps(kind((4, 3, 5, 5)))
    assert not sprite.overlaps(kind((2, 2, 0, 5)))


@pytest.mark.parametrize("ours_first", [True, False])
def test_a_class_can_inherit_from_pygame_too(ours_first):
    bases = (Sprite, pygame.sprite.Sprite)

    class Player(*bases[:: 1 if ours_first else -1]):
        def __init__(self, group):
            Sprite.__init__(self, Mask.rect(2, 2))
            pygame.sprite.Sprite.__init__(self, group)

    group = pygame.sprite.Group()
    player = Player(group)
    assert player in group
    assert player.overlaps((1, 1, 1, 1))
    assert weakref.ref(player)() is player
    assert not {"rect", "image", "layer", "update"} & set(dir(Sprite))


@pytest.mark.parametrize("name", PIVOTS)
@pytest.mark.parametrize("size", [(6, 4), (7, 9)])
def test_a_named_pivot_places_the_frame_as_pygame_places_a_rect(name, size):
    rect = pygame.Rect((0, 0), size)
    setattr(rect, name, (10, -20))
    mask = Mask.union([(Mask.rect(2, 1), (0, 0))]).crop((0, 0, *size))
    sprite = Sprite(mask, (10, -20), pivot=name)
    assert (sprite.pivot, sprite.box, sprite.bounds) == (name, tuple(rect), (*rect.topleft, 2, 1))
    assert Batch(mask, [(10, -20)], pivot=name).overlapping((*rect.topleft, 1, 1)).tolist() == [0]
    sprite.flip_x = sprite.flip_y = True
    assert (sprite.box, sprite.bounds) == (tuple(rect), (rect.right - 2, rect.bottom - 1, 2, 1))
