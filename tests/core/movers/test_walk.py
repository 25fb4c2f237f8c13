import numpy as np
import pytest
from stages import BODIES, Hero, Stage, degrees_between, direction, hill, stages, under, whole_unit

from hitmask import Mask, Sprite, World

BOX = BODIES["box"]
each_body = pytest.mark.parametrize("body", BODIES.values(), ids=BODIES)


@each_body
@pytest.mark.parametrize("degrees", [0, 3, 8, 14, 27, 38, 45, 50])
@pytest.mark.parametrize(("speed", "step"), [(2, 2), (0.7, 0), (5.25, 4)])
def test_a_slope_is_floor_and_costs_no_speed(body, degrees, speed, step):
    for stage in stages():
        ground = stage.terrain(*under(hill(degrees)))
        hero = Hero(stage, body, 10, 0, step=step)
        for way in speed, -speed:
            start, frames = hero.x, int(270 / speed)
            for _ in range(frames):
                move = hero.frame(way)
                assert (move.floor.other, move.wall, move.ceiling) == (ground, None, None)
                assert stage.vector(move.velocity) == (way, 0)
                if 75 < hero.x < 225:
                    normal = stage.vector(move.floor.normal)
                    assert degrees_between(normal, direction(-90 - degrees)) < 10
            assert hero.x == pytest.approx(start + frames * way, abs=1e-3)
        assert hero.feet == 0


@each_body
@pytest.mark.parametrize("degrees", [56, 65, 80, 89])
@pytest.mark.parametrize("step", [2, 4])
def test_a_cliff_is_neither_climbed_nor_stood_on(body, degrees, step):
    for stage in stages():
        skyline = hill(degrees, flat=120, length=300, height=380)
        stage.terrain(*under(skyline))
        hero = Hero(stage, body, 80, 0, step=step)
        for frame in range(400):
            hero.frame(2, jump=frame > 50)
            assert hero.feet >= -75

        x = np.argmax(skyline < -300) - body.width
        dropped = Hero(stage, body, x, -400, step=step)
        moves = [dropped.frame() for _ in range(90)]
        assert dropped.feet >= -6 * whole_unit(body)
        assert moves[-1].floor
        assert any(move.wall for move in moves)


@pytest.mark.parametrize(
    ("max_slope", "floor", "wall"),
    [(0, 0, 8), (10, 10, 16), (30, 30, 36), (45, 45, 51), (70, 70, 76)],
)
def test_max_slope_parts_floor_from_wall(max_slope, floor, wall):
    for degrees in floor, wall:
        stage = Stage()
        skyline = hill(degrees)
        stage.terrain(*under(skyline))
        hero = Hero(stage, BOX, 10, 0, max_slope=max_slope)
        for _ in range(140):
            hero.frame(2)
        assert hero.feet == skyline[-1] if degrees == floor else hero.feet > -12


@each_body
@pytest.mark.parametrize(("high", "deep"), [(6, 10), (3, 3), (2, 30), (9, 12)])
def test_stairs_are_climbed_up_to_step_and_followed_down(body, high, deep):
    skyline = -high * np.clip((np.arange(160 + 6 * deep) - 60) // deep + 1, 0, 6)
    for stage in stages():
        stage.terrain(*under(skyline))
        short, tall = (Hero(stage, body, 10, 0, step=step) for step in (high - 1, high))
        for _ in range(35 + 3 * deep):
            move = short.frame(2)
            assert tall.frame(2).floor
        assert (short.feet, move.on_wall, tall.feet) == (0, True, -6 * high)
        assert all(tall.frame(-2).floor for _ in range(35 + 3 * deep))
        assert (tall.x, tall.feet) == (10, 0)


@pytest.mark.parametrize("step", [0, 2, 8])
@pytest.mark.parametrize(("high", "reached"), [(60, True), (61, False), (66, False)])
def test_step_adds_nothing_to_a_jump(step, high, reached):
    for stage in stages():
        stage.rect(-50, 0, 200, 8)
        stage.rect(8, -high, 200, high)
        hero = Hero(stage, BOX, 0, 0, step=step)
        for frame in range(60):
            hero.frame(2, jump=frame == 0)
        assert hero.feet == (-high if reached else 0)


@each_body
def test_a_stair_snags_no_one_who_is_just_off_the_ground(body):
    for stage in stages():
        stage.rect(-50, 0, 200, 8)
        stage.rect(30, -4, 100, 4)
        hero = Hero(stage, body, 0, -1, step=4)
        move, _ = stage.call("walk", hero.sprite, (50, 0), step=4)
        assert (hero.x, hero.feet, move.wall) == (50, -4, None)


@each_body
def test_floor_and_wall_never_flicker(body):
    for stage in stages():
        floor, wall = stage.rect(0, 0, 200, 8), stage.rect(100, -50, 8, 50)
        hero = Hero(stage, body, 100 - body.width, 0)
        for _ in range(40):
            move = hero.frame(0.4)
            assert (move.floor.other, move.wall.other, move.velocity) == (floor, wall, (0, 0))
            assert (move.on_floor, move.on_wall, move.on_ceiling) == (True, True, False)
            assert stage.where(hero.sprite) == (100 - body.width, -body.height)


@each_body
def test_the_edge_of_a_ledge_is_floor(body):
    for stage in stages():
        stage.rect(0, 0, 50, 80)
        for x in range(50 - body.width, 50):
            hero = Hero(stage, body, x, -5)
            assert stage.vector(hero.land().floor.normal) == (0, -1)
            assert hero.x == x


@pytest.mark.parametrize(("columns", "rise"), [(0, 60), (1, 60), (2, 60), (3, 16), (8, 16)])
@pytest.mark.parametrize("gap", [16, 21])  # the second is where a frame of the jump ends
def test_a_jump_is_shifted_past_the_corner_of_a_ceiling(columns, rise, gap):
    for stage in stages():
        stage.rect(-50, 0, 100, 8)
        ceiling = stage.rect(8 - columns, -16 - gap - 10, 40, 10)
        hero = Hero(stage, BOX, 0, 0)
        trace = [(hero.frame(jump=frame == 0), hero.feet) for frame in range(40)]
        assert -min(feet for _, feet in trace) == (rise if rise == 60 else gap)
        assert hero.x == (-columns if rise == 60 else 0)
        assert any(move.ceiling and move.ceiling.other is ceiling for move, _ in trace) == (
            rise < 60
        )


def test_nudge_is_counted_in_columns_of_a_round_body_too():
    for columns, nudge, passes in (2, 2, True), (3, 2, False), (5, 5, True), (1, 0, False):
        stage = Stage()
        stage.rect(16 - columns, -20, 40, 10)
        ball = stage.sprite(BODIES["round"], (0, 0))
        move, _ = stage.call("walk", ball, (0, -60), nudge=nudge)
        assert (move.position == (-columns, -60)) == passes


@each_body
@pytest.mark.parametrize("degrees", [14, 27, 45])
@pytest.mark.parametrize("speed", [2, 0.6])
def test_a_one_way_slope_is_walked_up_and_down(body, degrees, speed):
    for stage in stages():
        skyline = hill(degrees)
        stage.rect(0, 0, 400, 8)
        stage.terrain(*under(skyline, thickness=4), one_way=True)
        hero = Hero(stage, body, 10, 0)
        for way, end in (speed, skyline[-1]), (-speed, 0):
            moves = [hero.frame(way) for _ in range(int(270 / speed))]
            assert all(move.floor and not move.wall for move in moves)
            assert hero.feet == end


def test_a_one_way_slope_is_passed_under_and_jumped_onto():
    for stage in stages():
        stage.rect(0, 0, 400, 8)
        stage.terrain(*under(hill(14), thickness=4), one_way=True)
        hero = Hero(stage, BOX, 250, 0)
        for _ in range(110):
            hero.frame(-2)
            assert hero.feet == 0
        for start in range(100, 200, 7):
            hero = Hero(stage, BOX, start, 0)
            for frame in range(52):
                move = hero.frame(2, jump=frame == 0)
            assert move.floor
            assert hero.feet < -30


@each_body
def test_one_terrain_holds_all_the_planks(body):
    planks = Mask.union([(Mask.rect(60, 3), (0, y)) for y in (0, 12, 24)])
    for stage in stages():
        terrain = stage.terrain(planks, (0, -24), one_way=True)
        hero = Hero(stage, body, 10, 0)
        for _ in range(20):
            floor = hero.frame(0.5).floor
            assert (hero.feet, floor.other, floor.point[1] - stage.origin[1]) == (0, terrain, 0)
        hero.frame(jump=True)
        assert not any(hero.frame().ceiling for _ in range(40))
        assert hero.feet == -24


def test_there_is_no_floor_on_the_way_up():
    stage = Stage()
    stage.rect(0, 0, 50, 8)
    hero = stage.sprite(BOX, (10, -15.5))
    move, velocity = stage.call("walk", hero, (0, -0.25))
    assert (move.floor, move.on_floor, velocity) == (None, False, (0, -0.25))


def test_the_first_added_of_two_floors_counts():
    for order in (0, 1), (1, 0):
        stage = Stage()
        tiles = [stage.rect(16 * i, 0, 16, 8) for i in order]
        move = Hero(stage, BOX, 12, 0).frame()
        assert move.floor.other is tiles[0]
        assert tiles[0].contains(move.floor.point)


@each_body
def test_seams_between_tiles_snag_nothing(body):
    for stage in stages():
        for i in range(30):
            stage.rect(8 * i, 0, 8, 8)
        hero = Hero(stage, body, 0, 0)
        for _ in range(80):
            move = hero.frame(2.5)
            assert (move.floor.normal, move.wall, hero.feet) == ((0, -1), None, 0)


@each_body
@pytest.mark.parametrize(("left", "right"), [(60, 60), (80, 58), (90, 70)])
def test_the_bottom_of_a_steep_pit_is_floor(body, left, right):
    left_side = hill(min(left, 89.9), flat=0, length=100, height=200)[::-1]
    for stage in stages():
        stage.terrain(*under([*left_side, *hill(right, flat=0, length=100, height=200)]))
        hero = Hero(stage, body, 108, -220)
        hero.land()
        assert len({(hero.frame().on_floor, hero.x, hero.feet) for _ in range(20)}) == 1


@pytest.mark.parametrize("degrees", [10, 27, 45])
def test_the_wall_is_the_crate_and_not_the_slope_under_it(degrees):
    skyline = hill(degrees)
    for stage in stages():
        stage.terrain(*under(skyline))
        for x in range(120, 128):
            crate = stage.rect(x, skyline[x] - 30, 16, 30)
            hero = Hero(stage, BOX, 40, 0)
            for _ in range(50):
                move = hero.frame(2)
            assert move.wall.other is crate
            assert crate.contains(move.wall.point)
            stage.world.remove(crate)


@pytest.mark.parametrize("degrees", range(60, 89, 2))
def test_the_foot_of_a_cliff_is_no_stair(degrees):
    stage = Stage()
    stage.terrain(*under(hill(degrees, height=90)))
    hero = Hero(stage, BOX, 30, 0)
    for _ in range(30):
        move = hero.frame(1.7)
    assert hero.feet >= (-1 if degrees > 70 else -4)
    assert degrees_between(move.floor.normal, (0, -1)) < 50


def test_a_cliff_one_pixel_thick_is_still_a_wall():
    stage, line = Stage(), np.zeros((200, 50), bool)
    line[np.arange(200), (199 - np.arange(200)) // 4] = True
    stage.terrain(Mask.from_array(line), (0, -200))
    stage.rect(-100, 0, 200, 8)
    hero = Hero(stage, BOX, 30, -210)
    hero.land()
    assert hero.feet == 0


def test_long_ways_through_the_air_or_into_a_floor_take_no_time():
    world, hero = World(), Sprite(BOX, (0, -(10**9)))
    world.add((-99, 0, 199, 5))
    assert world.walk(hero, (30, 2e9), against=None).position == (30, -16)
