import pytest
import reference
from chance import world_of

from hitmask import Mask, Sprite


def test_moves_agree_with_the_reference(chance):
    for _ in range(80):
        solids = [chance.shape(14, 20) for _ in range(5)]
        floors = [chance.shape(14, 20) for _ in range(chance.randint(0, 3))]
        world = world_of(*(s for s, _ in solids), one_way=[s for s, _ in floors])
        solid = set().union(*(pixels for _, pixels in solids))
        sprite = chance.sprite(4, 15)
        world.add(sprite)
        for _ in range(15):
            delta = chance.choice((chance.point(4), chance.point(30), (chance.pair(9)[0], 1)))
            gait = {"slide": chance.random() < 0.7, "step": chance.choice((0, 1, 3))}
            gait["stick"] = chance.choice((0, 0, 2, 5)) if not -1 < delta[1] < 0 else 0
            if world.move(sprite, (0, 0), against=None).stuck:
                sprite.position = chance.point(15)
                continue
            own, start = reference.footprint(sprite), reference.snap(sprite.position, sprite.snap)
            obstacles = reference.Obstacles(own, solid, [pixels for _, pixels in floors])
            at = obstacles.move(reference.path(sprite, delta), **gait)

            move = world.move(sprite, delta, against="default", **gait)
            assert move.position == sprite.position
            assert reference.snap(move.position, sprite.snap) == reference.plus(start, at)
            assert not reference.footprint(sprite) & solid
            assert move.on_floor is bool(obstacles.shared(at, (0, 1)))
            assert move.on_ceiling is bool(obstacles.shared(at, (0, -1)))
            assert move.on_wall is any(obstacles.shared(at, (side, 0)) for side in (-1, 1))
            assert all(hit.other in world and hit.other is not sprite for hit in move.hits)
            if max(map(abs, sprite.position)) > 30:
                sprite.position = chance.point(15)


def test_sliding_keeps_the_fraction_of_the_open_axis_only():
    floor, sprite = (-50, 10, 100, 5), Sprite(Mask.rect(2, 2), (0.25, 0.25))
    move = world_of(floor).move(sprite, (20.5, 20.5), against="default")
    assert move.position == (20.75, 8)
    assert [(hit.other, hit.normal) for hit in move.hits] == [(floor, (0, -1))]
    assert repr(move) == "<Move to (20.75, 8.0), on_floor, hits: 1>"


def test_without_sliding_it_stops_where_a_sweep_does():
    world, sprite = world_of((-50, 10, 100, 5)), Sprite(Mask.rect(2, 2))
    hit = world.sweep(sprite, (30, 20))
    assert world.move(sprite, (30, 20), against=None, slide=False).position == hit.position


def test_nothing_snags_on_the_seams_between_tiles():
    tiles = [Sprite(Mask.rect(8, 8), (8 * i, 10)) for i in range(40)]
    world, sprite = world_of(*tiles), Sprite(Mask.rect(6, 10))
    for _ in range(50):
        move = world.move(sprite, (5, 3), against="default")
        assert (move.on_floor, move.on_wall) == (True, False)
    assert sprite.position == (250, 0)


def test_a_one_way_platform_is_passed_from_below_and_stood_on():
    platform, sprite = (-10, 0, 30, 3), Sprite(Mask.rect(4, 4), (0, 20))
    world = world_of(one_way=[platform])
    assert world.move(sprite, (0, -21), against="default").position == (0, -1)
    assert world.overlapping(sprite) == [platform]
    assert world.move(sprite, (0, 1), against="default").position == (0, 0)
    assert world.move(sprite, (0, -30), against="default").hits == ()
    assert world.sweep(sprite, (0, 90)).position == (0, -4)
    assert world.move(sprite, (0, 90), against="default").on_floor
    assert world.raycast((0, 20), (0, -20)).other == platform


@pytest.mark.parametrize(("stick", "y"), [(0, 0), (2, 0), (3, 3)])
def test_stick_follows_a_drop_that_is_low_enough(stick, y):
    world, sprite = world_of((0, 2, 5, 9), (5, 5, 50, 9)), Sprite(Mask.rect(2, 2))
    assert world.move(sprite, (9, 0), against="default", stick=stick).position == (9, y)


@pytest.mark.parametrize(("step", "end"), [(2, (3, 3)), (3, (9, 0))])
def test_step_climbs_a_rise_that_is_low_enough(step, end):
    world, sprite = world_of((0, 5, 5, 9), (5, 2, 50, 9)), Sprite(Mask.rect(2, 2), (0, 3))
    assert world.move(sprite, (9, 0), against="default", step=step).position == end


def test_a_move_across_the_world_stops_at_a_wall():
    world, sprite = world_of((10**9, -5, 1, 10)), Sprite(Mask.rect(2, 2), (-(10**9), 0))
    assert world.move(sprite, (2.05e9, 0), against="default").position == (10**9 - 2, 0)


def test_a_billion_dropped_steps_take_no_time():
    world, sprite = world_of((5, -99, 1, 999)), Sprite(Mask.rect(2, 2))
    assert world.move(sprite, (2**30, 35.5), against="default").position == (3, 35.5)


def test_shapes_that_block_one_step_each_get_a_hit():
    ground, spring = (-9, 9, 12, 5), (3, 9, 5, 5)
    move = world_of(ground, spring).move(Sprite(Mask.rect(4, 4)), (0, 20), against="default")
    assert [(hit.other, hit.point) for hit in move.hits] == [(ground, (1, 9)), (spring, (3, 9))]
    assert {hit.normal for hit in move.hits} == {(0, -1)}


@pytest.mark.parametrize(
    ("delta", "step", "velocity"),
    [((0.4, 0.5), 0, (0, 0)), ((0.4, 0.5), 1, (0.4, 0)), ((-1, -2), 0, (-1, -2))],
)
def test_velocity_loses_what_heads_into_a_surface(delta, step, velocity):
    world, sprite = world_of((-9, 2, 50, 9), (2, 1, 50, 9)), Sprite(Mask.rect(2, 2))
    move = world.move(sprite, delta, against=None, step=step)
    assert (move.velocity, move.stuck) == (velocity, False)


def test_of_several_shapes_the_first_added_is_touched():
    shapes = [(-5, -9, 5, 20), (4, -9, 5, 20), (2, 4, 2, 5), (0, 4, 2, 5)]
    for added, wall, floor in (shapes, 0, 2), (shapes[::-1], 1, 3):
        move = world_of(*added).move(Sprite(Mask.rect(4, 4)), (0, 0), against=None)
        assert (move.wall.other, move.floor.other) == (shapes[wall], shapes[floor])
        assert (move.floor.point, move.ceiling) == ((shapes[floor][0], 4), None)
