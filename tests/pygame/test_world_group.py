"""A `WorldGroup` and its world agree, whatever is done to either."""

import random

import pytest

from hitmask import World

pygame = pytest.importorskip("pygame")

from actor_art import blob, block, pixels_of, random_pose  # noqa: E402

from hitmask import pygame as ours  # noqa: E402
from hitmask.pygame import Actor, WorldGroup  # noqa: E402


def layer_of(actor, world):
    return next((name for name in world.layers if actor in world.at((0, 0), against=name)), None)


@pytest.mark.parametrize("seed", range(10))
def test_no_group_lies(seed):
    rng, worlds = random.Random(seed), [World("a", "b"), World("a", "b")]
    groups = [WorldGroup(world, layer) for world in worlds for layer in "aab"]
    actors = [Actor(block(2, 2), (0, 0)) for _ in range(4)]
    for _ in range(300):
        actor, group = rng.choice(actors), rng.choice(groups)
        world, action = group.world, rng.randrange(8)
        if action < 3:
            joins = actor not in group
            group.add([actor]) if action else actor.add(group)
            assert actor in group
            assert actor.world is world or not joins
        elif action == 3:
            was_in = actor in group
            rng.choice([group.remove, lambda _, group=group: group.empty()])(actor)
            assert actor not in world or not was_in
        elif action == 4:
            world.remove(actor)
        elif action == 5:
            was_in = actor in group
            world.add(actor, group.layer)
            assert (actor in group) == was_in
        elif action == 6:
            actor.kill()
            assert not actor.alive()
            assert actor not in (actor.world or ())
        for each in actors:
            own = [group for group in groups if each in group]
            assert set(own) == set(each.groups())
            assert len({group.world for group in own}) == len(own)
            assert all(layer_of(each, group.world) == group.layer for group in own)


def test_joining_another_group_of_the_world_leaves_the_first():
    world, everything = World("foes", "dead"), pygame.sprite.Group()
    foes, dead = WorldGroup(world, "foes"), WorldGroup(world, "dead")
    foe = Actor(block(2, 2), (0, 0), everything, foes)
    dead.add(foes)
    assert (list(foes), list(dead), list(everything)) == ([], [foe], [foe])
    assert layer_of(foe, world) == "dead"


def test_a_world_takes_an_actor_without_a_group():
    world, actor = World(), Actor(block(2, 2), (0, 0))
    assert len(Actor(block(2, 2), (0, 0), world=world).world) == 0
    world.add(actor)
    assert actor.world is world
    actor.kill()
    assert len(world) == 0


def test_a_group_stands_for_its_layer():
    world = World("walls", "coins")
    walls, coins = WorldGroup(world, "walls"), WorldGroup(world, "coins")
    hero = Actor(block(2, 2), (0, 0), world=world)
    assert world.overlapping(hero, against=walls) == []
    coin, wall = Actor(block(2, 2), (5, 0), coins), Actor(block(2, 2), (9, 0), walls)
    hero.velocity.x = 20
    move = hero.glide(against=[walls], sense=coins)
    assert (move.wall.other, move.sensed) == (wall, (coin,))
    for other in pygame.sprite.Group(), WorldGroup(World("walls"), "walls"):
        with pytest.raises(TypeError, match="a WorldGroup of this world"):
            hero.glide(against=other)


def test_one_way():
    world = World()
    Actor(block(40, 2), (0, 0), WorldGroup(world, "default", one_way=True))
    hero = Actor(block(4, 4), (0, 20), world=world)
    for speed, y in (-40, -20), (40, -3):
        hero.velocity.y = speed
        hero.walk(against=None)
        assert hero.y == y


def test_a_copy_takes_no_member_away():
    group = WorldGroup(World(), "default")
    actor = Actor(block(2, 2), (0, 0), group)
    twin = group.copy()
    assert list(twin) == [actor]
    twin.empty()
    assert list(group) == list(group.world) == [actor]


def test_bad_input_changes_nothing():
    world = World("walls")
    with pytest.raises(ValueError, match="no layer 'wall' in this world, only 'walls'"):
        WorldGroup(world, "wall")
    with pytest.raises(TypeError, match=r"world must be a hitmask\.World"):
        WorldGroup("walls", world)
    with pytest.raises(TypeError, match="layer must be the name"):
        WorldGroup(world, None)
    group, plain = WorldGroup(world, "walls"), pygame.sprite.Sprite()
    for join in lambda: group.add([Actor(block(1, 1), (0, 0)), plain]), lambda: plain.add(group):
        with pytest.raises(TypeError, match=r"must be an Actor.*to_sprite"):
            join()
    assert (len(group), len(world), plain.groups()) == (0, 0, [])
    actor = Actor(block(1, 1), (0, 0), group)
    with pytest.raises(ValueError, match="no layer"):
        world.add(actor, "wall")
    assert list(group) == [actor]


@pytest.mark.parametrize("seed", range(8))
def test_our_collision_functions_see_the_pose_and_their_kills_reach_the_world(seed):
    rng, world = random.Random(seed), World("shots", "foes")
    shots, foes = WorldGroup(world, "shots"), WorldGroup(world, "foes")
    for group in [shots, foes] * 12:
        Actor(blob(rng), (rng.uniform(-50, 50), rng.uniform(-50, 50)), group, **random_pose(rng))
    pixels = {actor: pixels_of(actor) for actor in world}
    everyone, left, expected = list(world), list(foes), {}
    for shot in shots:
        touched = [foe for foe in foes if pixels[shot] & pixels[foe]]
        assert ours.spritecollide(shot, foes, False) == touched
        assert ours.spritecollideany(shot, foes) is next(iter(touched), None)
        assert [foe for foe in foes if ours.collide_mask(shot, foe)] == touched
        if hits := [foe for foe in touched if foe in left]:
            expected[shot], left = hits, [foe for foe in left if foe not in hits]
    assert ours.groupcollide(shots, foes, True, True) == expected != {}
    assert list(foes) == left
    assert set(world) == {*shots, *foes} == {*left, *(set(everyone[::2]) - set(expected))}


def test_a_group_is_spread_along_another_and_its_rects_follow():
    world = World("walls", "foes")
    walls, foes = WorldGroup(world, "walls"), WorldGroup(world, "foes")
    wall = Actor(block(10, 90), (-10, 0), walls)
    left, right = (Actor(block(10, 10), (x, 0), foes) for x in (0, 2))
    rects = left.rect, right.rect
    for _ in range(20):
        world.spread(foes, against=walls)
    assert (left.box.left, right.box.left) == (wall.box.right, left.box.right)
    assert [rect.centerx // 1 for rect in rects] == [left.x // 1, right.x // 1] == [0, 10]
    with pytest.raises(TypeError, match="WorldGroup of this world"):
        World("foes").spread(foes, against=None)
