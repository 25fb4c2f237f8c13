"""The way out, and what a sprite does that has none."""

import math

import numpy as np
import pytest
import reference
from chance import world_of
from stages import BODIES, Hero, direction, stages

from hitmask import Mask, Sprite, Terrain

BOX = BODIES["box"]
each_verb = pytest.mark.parametrize("verb", ["walk", "glide", "bounce", "move"])


@each_verb
def test_the_way_out_agrees_with_the_reference(chance, verb):
    outcomes = set()
    for _ in range(100):
        solids = [chance.shape(16, 9) for _ in range(chance.randint(2, 6))]
        planks = [chance.shape(14, 9) for _ in range(chance.randint(0, 1))]
        world = world_of(*(shape for shape, _ in solids), one_way=[shape for shape, _ in planks])
        sprite = chance.sprite(6, 6)
        own = reference.footprint(sprite)
        out = reference.way_out(own, *([pixels for _, pixels in each] for each in (solids, planks)))
        move = getattr(world, verb)(sprite, (0, 0), against=None)
        assert move.stuck is (out is None)
        assert reference.footprint(sprite) == reference.moved(own, out or (0, 0))
        outcomes.add(out and out != (0, 0))
    assert outcomes == {None, False, True}


@each_verb
@pytest.mark.parametrize(("depth", "stuck"), [(1, False), (16, False), (17, True)])
def test_the_way_out_is_at_most_the_size_of_the_body(verb, depth, stuck):
    hero = Sprite(BOX, (0.5, depth - 16))
    move = getattr(world_of((-99, 0, 199, 50)), verb)(hero, (0, 0), against=None)
    assert (move.stuck, hero.position) == (stuck, (0.5, depth - 16 if stuck else -16))
    assert ("stuck" in repr(move)) is stuck


@pytest.mark.parametrize("tree", [Mask.rect(45, 45), Mask.circle(45), Mask.circle(200)])
def test_an_enemy_that_spawns_in_a_tree_walks_off(chance, tree):
    world = world_of(Sprite(tree, pivot="center"))
    for _ in range(20):
        enemy = Sprite(Mask.rect(60, 40), chance.point(20), pivot="center")
        heading = 4 * direction(chance.uniform(0, 360))
        moves = [world.glide(enemy, heading, against=None) for _ in range(60)]
        assert (moves[-1].stuck, world.overlapping(enemy)) == (False, [])


@each_verb
@pytest.mark.parametrize("mask", [Mask.rect(16, 16), Mask.circle(16)], ids=["box", "disc"])
def test_bodies_that_spawn_on_one_point_in_a_corner_part_inside_the_room(verb, mask):
    for stage in stages(upside_down=verb != "walk"):
        for wall in (-1, -1, 302, 1), (-1, 300, 302, 1), (-1, 0, 1, 300), (300, 0, 1, 300):
            stage.rect(*wall)
        crowd = [stage.sprite(mask, (0, 0)) for _ in range(6)]
        for _ in range(60):
            for number, body in enumerate(crowd):
                delta = stage.vector(2 * direction(5 + 16 * number))
                getattr(stage.world, verb)(body, delta, against=None)
                assert min(stage.pixel(body)) >= 0
        assert stage.world.pairs() == []


@pytest.mark.parametrize("pinches", [False, True])
@pytest.mark.parametrize("mask", [Mask.circle(8), Mask.rect(8, 8)], ids=["disc", "box"])
def test_a_ball_that_a_paddle_is_assigned_into_keeps_its_speed_and_stays_in(chance, pinches, mask):
    walls = (-1, -1, 202, 1), (-1, 100, 202, 1), (-1, 0, 1, 100), (200, 0, 1, 100)
    paddle, was_inside = Sprite(Mask.rect(60, 30 if pinches else 12), (0, 64)), 0
    world = world_of(*walls, paddle)
    for _ in range(12):
        ball, velocity = Sprite(mask, (100, 20)), 3 * direction(chance.uniform(20, 160))
        for frame in range(250):
            paddle.x = abs(8 * frame % 288 - 144) - 2
            was_inside += paddle.overlaps(ball)
            velocity = world.bounce(ball, velocity, against=None).velocity
            assert math.hypot(*velocity) == pytest.approx(3)
            assert ball.bounds.intersection((0, 0, 200, 100)) == ball.bounds
    assert was_inside > 10


@pytest.mark.parametrize("one_way", [False, True])
@pytest.mark.parametrize("thickness", [1, 20])
@pytest.mark.parametrize("speed", [1, 5])
def test_a_press_that_covers_him_catches_him_where_he_is(one_way, thickness, speed):
    for stage in stages():
        floor = stage.rect(-100, 0, 200, thickness, one_way=one_way)
        press, hero = stage.rect(-1, -77, 10, 60), Hero(stage, BOX, 0, 0)
        hero.frame()
        for _ in range(15 // speed):
            press.y += speed
            move = stage.world.walk(hero.sprite, (0, 0.5), against="solid")
            assert (move.stuck, move.floor.other) == (press.overlaps(hero.sprite), floor)
            assert (hero.x, hero.feet) == (0, 0)
        assert move.stuck


@each_verb
@pytest.mark.parametrize("thickness", [1, 8])
def test_one_who_is_too_tall_for_a_corridor_stays_in_it(verb, thickness):
    for stage in stages():
        stage.rect(-100, 0, 200, thickness)
        stage.rect(-100, -15 - thickness, 200, thickness)
        hero = stage.sprite(BOX, (0, -16))
        for frame in range(1, 20):
            move = getattr(stage.world, verb)(hero, stage.vector((2, 3)), against="solid")
            assert (move.stuck, stage.pixel(hero)) == (True, (2 * frame, -16))
            assert stage.vector(move.velocity) == (2, 3 if verb == "bounce" else 0)
            assert (move.hits, move.wall, move.on_floor) == ((), None, verb == "walk")


@each_verb
def test_one_who_is_stuck_does_not_burrow_through_a_thin_wall(verb):
    ground = Terrain()
    for rect in (-99, -40, 199, 25), (-99, 0, 199, 25), (20, -15, 1, 15):
        ground.fill(rect)
    world, hero = world_of(ground), Sprite(BOX, (0, -16))
    for _ in range(40):
        assert getattr(world, verb)(hero, (3, 0), against=None).stuck
    assert hero.x == 12


@each_verb
def test_most_of_a_crowd_on_one_spot_is_stuck(verb):
    discs = [Sprite(Mask.circle(16)) for _ in range(200)]
    world = world_of(*discs)
    free = [disc for disc in discs if not getattr(world, verb)(disc, (0, 0), against=None).stuck]
    assert 1 <= len(free) <= 8
    assert not any(map(world.overlapping, free))


@each_verb
@pytest.mark.parametrize("side", [8, 3000])
def test_a_body_of_any_size_that_is_buried_deep_is_stuck(verb, side):
    ground, sprite = Terrain(), Sprite(Mask.rect(side, side))
    ground.fill((-(10**6), -(10**6), 2 * 10**6, 2 * 10**6))
    move = getattr(world_of(ground), verb)(sprite, (2, 0), against=None)
    assert (move.stuck, move.position) == (True, (2, 0))


@pytest.mark.heavy
def test_the_search_gives_up_in_noise():
    noise = np.random.default_rng(0).random((2000, 2000)) < 0.01
    sprite = Sprite(Mask.from_array(noise[:600, :600]), (700, 700))
    assert world_of(Sprite(Mask.from_array(noise))).move(sprite, (0, 0), against=None).stuck
