"""The pixels that collide, against those that arcade draws. Arrays here have y up."""

import numpy as np
import pytest

from hitmask import Mask

pytest.importorskip("arcade")

import arcade_scenes as scenes

from hitmask.arcade import check_for_collision, contact


def footprint(sprite):
    solid = np.zeros((scenes.SIDE, scenes.SIDE), bool)
    found = contact(sprite, sprite)
    for x, y in found.pixels() if found else []:
        solid[y, x] = True
    return solid


def widened(pixels):
    rows = pixels | np.roll(pixels, 1, axis=0) | np.roll(pixels, -1, axis=0)
    return rows | np.roll(rows, 1, axis=1) | np.roll(rows, -1, axis=1)


@pytest.mark.parametrize("scene", ["right_angles", "other_kinds"])
def test_equal_at_right_angles(frames, scene):
    assert frames[scene].any()
    for sprite, drawn in zip(getattr(scenes, scene)(), frames[scene], strict=True):
        assert Mask.from_array(footprint(sprite)) == Mask.from_array(drawn)


def test_an_edge_through_the_centres_of_pixels(frames):
    for sprite, drawn in zip(scenes.on_borders(), frames["on_borders"], strict=True):
        assert contact(sprite, sprite).bounds.lbwh == Mask.from_array(drawn).bounds


@pytest.mark.parametrize(("scene", "share"), [("any_angles", 0.002), ("smooth", 0.15)])
def test_within_a_pixel_at_any_angle(frames, scene, share):
    differing = 0
    for sprite, drawn in zip(scenes.any_angles(), frames[scene], strict=True):
        solid = footprint(sprite)
        edge = widened(solid) & widened(~solid)
        assert not ((solid != drawn) & ~edge).any()
        differing += (solid != drawn).sum()
    assert differing < frames[scene].sum() * share


def test_sprites_collide_where_their_pictures_do(frames):
    sprites, drawn = list(scenes.right_angles())[:40], frames["right_angles"][:40]
    expected = [bool((a & b).any()) for a in drawn for b in drawn]
    assert [check_for_collision(a, b) for a in sprites for b in sprites] == expected
    assert set(expected) == {True, False}


def test_a_mask_follows_update_texture_image(frames):
    assert frames["repainted"].tolist() == [[True] * 3, [False] * 3]
