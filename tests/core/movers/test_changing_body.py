"""Sprites that animate, on floors that change."""

import numpy as np
import pytest
from chance import world_of
from stages import BODIES, Hero, hill, stages, under

from hitmask import Mask, Sprite, Terrain

BOX = BODIES["box"]
each_floor = pytest.mark.parametrize("one_way", [False, True], ids=["solid", "one-way"])
each_verb = pytest.mark.parametrize("verb", ["walk", "glide", "bounce", "move"])


@each_floor
@pytest.mark.parametrize("thickness", [1, 2, 20])
@pytest.mark.parametrize(
    "sizes", [(8, 16, 8, 17), (16, 16, 16, 32), (16, 4, 16, 16), (8, 40, 9, 3)]
)
@pytest.mark.parametrize("assigns_y", [False, True])
def test_feet_stay_on_the_floor_when_the_frame_changes(one_way, thickness, sizes, assigns_y):
    for stage in stages():
        floor = stage.rect(-100, 0, 300, thickness, one_way=one_way)
        stage.rect(-100, -3, 300, 1, one_way=True)  # which must not lift him
        hero = Hero(stage, Mask.rect(*sizes[:2]), 0, 0)
        hero.frame()
        hero.sprite.mask = Mask.rect(*sizes[2:])
        hero.sprite.y += assigns_y * (sizes[1] - sizes[3])
        for frame in range(1, 4):
            assert (hero.frame(2).floor.other, hero.x, hero.feet) == (floor, 2 * frame, 0)


@each_floor
@pytest.mark.parametrize("pivot", [None, "center", "midbottom", (3, 5)])
def test_feet_stay_on_the_floor_when_the_pose_changes(chance, one_way, pivot):
    world, hero = world_of(), Sprite(BODIES["real"], (0, -40), pivot=pivot)
    world.add((-999, 0, 1999, 1), one_way=one_way)
    world.walk(hero, (0, 99), against=None)
    for _ in range(100):
        hero.angle, hero.scale, hero.flip_y = (
            chance.angle(),
            chance.uniform(0.5, 3),
            chance.pair(1)[0],
        )
        assert world.walk(hero, (1, 0.5), against=None).floor
        assert hero.bounds.bottom == 0


@each_verb
@pytest.mark.parametrize(("gap", "growth"), [(0, 1), (1, 2), (3, 16), (2, 2)])
def test_feet_that_grow_through_a_one_way_edge_land_on_it(verb, gap, growth):
    for stage in stages():
        plank, sprite = stage.rect(-50, 0, 99, 2, one_way=True), stage.sprite(BOX, (0, -16 - gap))
        stage.call(verb, sprite, (0, 0))
        sprite.mask = Mask.rect(8, 16 + growth)
        move, _ = stage.call(verb, sprite, (0, 0))
        assert (move.floor.other, stage.pixel(sprite)[1]) == (plank, -16 - growth)


def legs(height, foot):
    """A figure 12 wide that stands on one foot."""
    return Mask.union([(Mask.rect(12, height - 2), (0, 0)), (Mask.rect(3, 2), (foot, height - 2))])


@each_floor
@pytest.mark.parametrize("speed", [0.3, 2, 5])
def test_a_walk_cycle_has_floor_in_every_frame_on_hills(one_way, speed):
    x = np.arange(400)
    ground = under(30 * np.sin(x / 45) + 3 * np.sin(x / 11), thickness=5)
    frames = [legs(14, 0), legs(15, 9), legs(17, 4), legs(16, 9), legs(17, 0)]
    for stage in stages():
        stage.terrain(*ground, one_way=one_way)
        hero = Hero(stage, frames[0], 10, -40)
        hero.land()
        for way in speed, -speed:
            for frame in range(min(int(300 / speed), 300)):
                hero.sprite.mask = frames[frame // 2 % 5]
                start = hero.x
                assert hero.frame(way).floor
                assert hero.x - start == pytest.approx(way, abs=4)


@each_verb
@pytest.mark.parametrize("thickness", [1, 16])
@pytest.mark.parametrize("k", [1, 4])
def test_a_sword_that_turns_into_a_wall_is_pushed_back_to_its_own_side(verb, thickness, k):
    knight = Mask.union([(Mask.rect(12, 24), (0, 0)), (Mask.rect(20, 3), (12, 10))])
    for side in 1, -1:
        world = world_of((0 if side > 0 else -thickness, -500, thickness, 999), (-999, 0, 1999, 5))
        hero = Sprite(knight, (-6 * k * side, 0), pivot=(6, 24), flip_x=side > 0, scale=k)
        getattr(world, verb)(hero, (0, 0), against=None)
        hero.flip_x = not hero.flip_x
        move = getattr(world, verb)(hero, (0, 0), against=None)
        assert (move.stuck, move.position) == (False, (-26 * k * side, 0))


@each_floor
@pytest.mark.parametrize(("thickness", "tile"), [(1, 200), (16, 200), (16, 10)])
@pytest.mark.parametrize("speed", [2, 0.3])
def test_one_who_stands_up_in_a_duct_walks_on_and_is_free_at_its_mouth(
    one_way, thickness, tile, speed
):
    for stage in stages():
        floor = stage.rect(-200, 0, 400, thickness, one_way=one_way)
        for x in range(-160, 40, tile):
            stage.rect(x, -10 - thickness, tile, thickness)
        hero = Hero(stage, Mask.rect(8, 8), 0, 0)
        hero.frame()
        hero.sprite.mask = BOX
        stuck = []
        for _ in range(int(50 / speed)):
            move = stage.world.walk(hero.sprite, stage.vector((speed, 0.5)), against="solid")
            assert (move.floor.other, hero.feet, move.velocity[1]) == (floor, 0, 0)
            stuck.append(move.stuck)
        assert (stuck[0], stuck[-1], stuck == sorted(stuck, reverse=True)) == (True, False, True)
        assert hero.x >= 49


@each_floor
@pytest.mark.parametrize(("k", "rise"), [(1, 1), (1, 4), (1, -4), (3, 12), (3, -12)])
def test_he_follows_a_floor_that_is_assigned_higher_or_lower(one_way, k, rise):
    for stage in stages():
        floor = stage.rect(0, 0, 200, 1, one_way=one_way)
        hero = Hero(stage, Mask.rect(8 * k, 16 * k), 0, 0)
        for frame in range(30):
            assert (hero.frame(1).floor.other, hero.feet) == (floor, -rise * frame)
            floor.y -= rise


@each_verb
def test_he_stays_on_a_one_way_floor_whose_own_frame_grows(verb):
    cloud, hero = Sprite(Mask.rect(60, 4), (0, 4), pivot="midbottom"), Sprite(BOX, (0, -16))
    world = world_of(one_way=[cloud])
    for height in range(5, 12):
        getattr(world, verb)(hero, (0, 0), against=None)
        cloud.mask = Mask.rect(60, height)
        assert getattr(world, verb)(hero, (0, 0), against=None).floor.other is cloud
        assert hero.bounds.bottom == 4 - height


def test_he_falls_after_a_floor_that_has_sunk_further():
    floor, hero = Sprite(Mask.rect(60, 4)), Sprite(BOX, (0, -16))
    world = world_of(floor)
    for step, follows in (None, False), (5, True):
        world.walk(hero, (0, 99), against=None, step=step)
        floor.y += 5
        assert world.walk(hero, (0, 0), against=None).on_floor is follows


@each_floor
@pytest.mark.parametrize("above", [1, 2, 4])
def test_he_falls_when_his_floor_goes_and_is_not_lifted_onto_a_plank(one_way, above):
    for stage in stages():
        stage.rect(0, -above, 50, 1, one_way=True)
        floor, hero = stage.rect(0, 0, 50, 5, one_way=one_way), Hero(stage, BOX, 9, 0)
        hero.frame()
        stage.world.remove(floor)
        assert not any(hero.frame().floor for _ in range(9))
        assert hero.feet > 9


@pytest.mark.parametrize("how", ["against", "ignore", "y"])
@pytest.mark.parametrize("growth", [0, 1, -1])
def test_he_can_still_drop_through_a_plank(how, growth):
    plank, hero = (0, 0, 50, 2), Sprite(BOX, (9, 0), pivot="bottomleft")
    world = world_of(one_way=[plank])
    world.walk(hero, (0, 0), against=None)
    hero.mask = Mask.rect(8, 16 + growth)
    hero.y += how == "y"
    options = {
        "against": () if how == "against" else None,
        "ignore": plank if how == "ignore" else None,
    }
    world.walk(hero, (0, 1), **options)
    assert not any(world.walk(hero, (0, 1), against=None).floor for _ in range(9))
    assert hero.y >= 10


@each_floor
@pytest.mark.parametrize("height", [12, 16, 20])
def test_a_jump_is_as_high_if_the_frame_changes_with_it(one_way, height):
    for stage in stages():
        stage.rect(0, 0, 50, 2, one_way=one_way)
        hero = Hero(stage, BOX, 9, 0)
        hero.frame(jump=True)
        hero.sprite.mask = Mask.rect(8, height)
        assert min((hero.frame(), hero.feet)[1] for _ in range(40)) == -60


def test_assigning_x_alone_keeps_him_on_the_ground():
    skyline = hill(40)
    world, hero = world_of(Terrain.from_mask(*under(skyline))), Sprite(BOX, (10, -16))
    for way in 3, -3:
        for _ in range(90):
            assert world.walk(hero, (0, 0.5), against=None).floor
            assert hero.bounds.bottom == skyline[int(hero.x) + 7]
            hero.x += way


@each_verb
def test_every_mover_lands_on_planks_in_one_terrain(verb):
    planks = Mask.union([(Mask.rect(60, 3), (0, y)) for y in (0, 20, 40)])
    for stage in stages():
        terrain = stage.terrain(planks, (0, 0), one_way=True)
        sprite = stage.sprite(Mask.rect(8, 24), (9, 10))
        hit = stage.world.sweep(sprite, (0, 30), against="solid")
        move, _ = stage.call(
            verb, sprite, (0, 30), **{"restitution": 0} if verb == "bounce" else {}
        )
        assert (stage.pixel(sprite), hit.position) == ((9, 16), move.position)
        for each in hit, move.floor, *move.hits:
            assert (each.other, each.normal) == (terrain, (0, -1))
            assert each.point[1] - stage.origin[1] == 40


@each_verb
@pytest.mark.parametrize("mask", [BOX, Mask.circle(8), Mask.rect(1, 1)], ids=["box", "ball", "dot"])
@pytest.mark.parametrize("degrees", [14, 30, 45])
def test_no_mover_passes_down_through_a_one_way_ramp(chance, verb, mask, degrees):
    skyline = hill(degrees, flat=300)
    for stage in stages()[:2]:
        stage.terrain(*under(skyline, thickness=3), one_way=True)
        sprite = stage.sprite(mask, (380, skyline[400] - 30))
        for _ in range(60):
            stage.call(verb, sprite, (chance.uniform(-5, 6), chance.uniform(0, 6)))
            x, y = stage.pixel(sprite)
            assert y + mask.height <= skyline[x + mask.width // 2]


def striding(frame):
    """A figure 20 by 40, whose feet part and whose toe and arm swing out."""
    reach, arm = (0, 2, 5, 3)[frame % 4], (0, 0, 3, 6)[frame % 4]
    feet = [(6 - reach, 38), (10 + reach, 37 + frame % 2)]
    parts = [(Mask.rect(10, 37), (5, 0)), (Mask.rect(1 + arm, 3), (14, 24))]
    return Mask.union([*parts, *((Mask.rect(4, 2), foot) for foot in feet)]).crop((0, 0, 22, 40))


def stride_for(frames, world, hero, speed, **options):
    """Each move of an animated hero."""
    hero.flip_x = speed < 0
    for frame in range(frames):
        hero.mask = striding(frame // 3)
        yield world.walk(hero, (speed, 1), against="default", **options)


@pytest.mark.parametrize("side", [1, -1])
@pytest.mark.parametrize("high", [3, 5, 10, 14, 16])
def test_a_new_frame_lifts_him_onto_no_block_higher_than_step(side, high):
    world, hero = world_of((-200, 0, 400, 9)), Sprite(striding(0), pivot="midbottom")
    world.add((50 * side - 20, -high, 40, high))
    for move in stride_for(60, world, hero, 2 * side, step=2):
        assert (hero.bounds.bottom, move.on_floor, move.stuck) == (0, True, False)
    assert 15 < hero.x * side < 30


@pytest.mark.parametrize("degrees", [14, 27, 45])
@pytest.mark.parametrize("tile", [16, 400])
def test_an_animated_hero_keeps_his_speed_on_a_one_way_ramp_of_tiles(degrees, tile):
    skyline = hill(degrees, flat=50, length=100)
    mask, (_, top) = under(skyline, thickness=12)
    tiles = [Sprite(mask.crop((x, 0, tile, mask.height)), (x, top)) for x in range(0, 200, tile)]
    for start in range(14, 20):
        world, hero = world_of(one_way=tiles), Sprite(striding(0), (start, 0), pivot="midbottom")
        for speed, end in (2, skyline[-1]), (-2, 0):
            assert all(move.floor for move in stride_for(82, world, hero, speed))
            assert (hero.x, hero.bounds.bottom) == (start + 164 * (speed > 0), end)


@pytest.mark.parametrize("speed", [2, -2])
@pytest.mark.parametrize("gap", [0, 3, 8])
def test_a_solid_beside_him_never_pushes_him_through_a_one_way_slope(speed, gap):
    skyline = hill(20, flat=0, length=300)
    x = 150 + 25 * speed
    for high in range(6, 40, 4):
        world = world_of((x - 15, skyline[x] - gap - high, 30, high))
        world.add(Terrain.from_mask(*under(skyline, thickness=4)), one_way=True)
        hero = Sprite(striding(0), (150, -90), pivot="midbottom")
        world.walk(hero, (0, 99), against=None)
        for _ in stride_for(50, world, hero, speed):
            assert hero.bounds.bottom <= skyline[hero.bounds.left]


@each_floor
def test_when_his_floor_goes_he_is_not_put_on_the_next_one_down(one_way):
    for delta in (0, -8), (0, 1):
        enemy, hero = Sprite(Mask.rect(32, 14), (0, -14)), Sprite(Mask.rect(32, 64), (0, -78))
        world = world_of(enemy)
        world.add((-99, 0, 199, 9), one_way=one_way)
        world.walk(hero, (0, 1), against=None)
        assert world.walk(hero, delta, against=None, ignore=enemy).position == (0, delta[1] - 78)
