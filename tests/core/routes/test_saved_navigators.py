"""Pickles and copies of a navigator."""

import copy
import pickle
from pathlib import Path

import numpy as np
import pygame
import pytest

from hitmask import FormatError, Mask, Navigator, Sprite, Terrain, World
from hitmask.pygame import Actor

FIXTURE = Path(__file__).parents[2] / "fixtures/navigator-version-4.pickle"
DUPLICATES = [copy.deepcopy, *(lambda x, p=p: pickle.loads(pickle.dumps(x, p)) for p in (0, 2, 5))]
WINDOW = (-20, -10, 90, 70)


class Foe(Sprite):
    """Unlike an Actor it has no surface, so it can be pickled."""


def sample():
    """A navigator, its ground and its sprite. The fixture holds these."""
    world, ground = World("ground", "actors", "ghosts"), Terrain.from_mask(Mask.circle(30), (9, 9))
    hook = Mask.from_text(["####", "#   ", "## #"])
    sprite = Sprite(hook, (50, 0), scale=2, flip_x=True, pivot="midbottom", snap="round")
    world.add(ground, "ground")
    world.add((0, -10, 2, 30), "ground")
    world.add((40, 40, 20, 2), "ground", one_way=True)
    world.add(sprite, "actors")
    world.add(Sprite(Mask.rect(9, 9), (-9, 40), body_mask=(2, 2, 3, 3)), "actors")
    world.add((55, 9, 9, 9), "ghosts")
    guide = world.navigator(sprite, against=["ground", "actors"], within=WINDOW)
    sprite.scale = 3  # which the navigator does not follow
    return guide, ground, sprite


def answers(guide):
    directions = guide.directions(np.mgrid[-25:75:7, -15:65:7].T, (60, 0)).tolist()
    route = guide.route((-15, 0), (60, 0))
    return repr(guide), guide.free, guide.nearest((-15.4, 0.5)), route, directions


@pytest.mark.parametrize("duplicate", [copy.copy, *DUPLICATES])
def test_a_navigator_survives_a_round_trip(duplicate):
    guide, ground, _ = sample()
    unasked, expected = duplicate(guide), answers(guide)
    assert (type(unasked), answers(unasked)) == (Navigator, expected)
    ground.carve((0, 20, 50, 12))
    assert answers(duplicate(guide)) == answers(guide) != expected


def test_a_shallow_copy_follows_the_same_world():
    guide, ground, _ = sample()
    twin, before = copy.copy(guide), answers(guide)
    ground.carve((0, 20, 50, 12))
    assert answers(twin) == answers(guide) != before


@pytest.mark.parametrize("duplicate", DUPLICATES)
def test_a_deep_copy_follows_the_copied_world(duplicate):
    guide, ground, sprite = sample()
    before = answers(guide)
    twin, twin_ground, twin_sprite = duplicate((guide, ground, sprite))
    ground.carve((0, 20, 50, 12))
    twin_sprite.position = 0, 55
    assert answers(twin) == before
    twin_ground.carve((0, 20, 50, 12))
    assert answers(twin) == answers(guide) != before


@pytest.mark.parametrize(
    ("kind", "duplicate"), [(Actor, copy.deepcopy), *((Foe, each) for each in DUPLICATES)]
)
@pytest.mark.parametrize("first", ["world", "actor", "guide"])
def test_a_world_whose_actor_holds_one(kind, duplicate, first):
    """Whichever is saved first is still unfinished when the others are loaded."""
    world, wall = World(), pygame.Rect(20, 0, 5, 30)
    actor = kind(pygame.Surface((4, 6)) if kind is Actor else Mask.rect(4, 6), (5, 5))
    world.add(actor)
    world.add(wall)
    actor.guide = world.navigator(actor, against=None, within=WINDOW)
    before = answers(actor.guide)
    cycle = {"world": world, "actor": actor, "guide": actor.guide}
    _, twins = duplicate((cycle[first], cycle))
    twin_actor, twin_wall = twins["world"]
    assert (twin_actor, twin_actor.guide) == (twins["actor"], twins["guide"])
    assert answers(twin_actor.guide) == before
    twin_wall.x += 9
    assert answers(actor.guide) == before
    wall.x += 9
    assert answers(twin_actor.guide) == answers(actor.guide) != before


def test_a_pickle_of_format_version_4_opens():
    (saved, saved_ground, _), (guide, ground, _) = pickle.loads(FIXTURE.read_bytes()), sample()
    assert answers(saved) == answers(guide)
    for each in saved_ground, ground:
        each.carve((0, 20, 50, 12))
    assert answers(saved) == answers(guide)


def test_what_was_worked_out_is_not_saved():
    guide, *_ = sample()
    before = pickle.dumps(guide)
    answers(guide)
    assert pickle.dumps(guide) == before


def test_a_damaged_header_is_a_format_error():
    restore, (version, state) = sample()[0].__reduce__()[:2]
    with pytest.raises(FormatError, match="format version 99"):
        restore(99, state)
    for bad in None, (0,):
        with pytest.raises(FormatError, match="damaged"):
            restore(version, bad)


def test_damaged_contents_are_a_format_error():
    restore, arguments, (contents, own), _, _, set_state = sample()[0].__reduce__()
    changes = [(i, value) for i in range(len(contents)) for value in ({0: 0}, 1.5)]
    changes += [(0, None), (0, World()), (1, None), (2, Sprite(~Mask.rect(2, 2))), (3, ("lava",))]
    changes += [(4, (0, 0, 0, 9)), (4, (0, 0, 9)), (4, (0, 0, 10**5, 10**5))]
    damaged = [(*contents[:i], value, *contents[i + 1 :]) for i, value in changes]
    for bad in None, contents[1:], (*contents, 0), *damaged:
        blank = restore(*arguments)
        with pytest.raises(FormatError, match="Navigator is damaged"):
            set_state(blank, (bad, own))
        with pytest.raises(TypeError, match="comes from"):
            blank.nearest((0, 0))


def test_a_navigator_cannot_be_loaded_over():
    guide, *_ = sample()
    before = answers(guide)
    other = World().navigator(Sprite(Mask.rect(1, 1)), against=None, within=(0, 0, 1, 1))
    _, _, state, _, _, set_state = other.__reduce__()
    with pytest.raises(FormatError, match="twice"):
        set_state(guide, state)
    assert answers(guide) == before
