import copy

import pytest
import reference
from stages import BODIES, Hero, Stage, hill, stages, under

from hitmask import LimitError, Mask, Sprite, World

BOX, CRATE = BODIES["box"], Mask.rect(16, 16)
each_pusher = pytest.mark.parametrize("verb", ["walk", "glide"])
each_senser = pytest.mark.parametrize("verb", ["walk", "glide", "bounce"])


@each_pusher
@pytest.mark.parametrize("speed", [0.15, 2, 90])
def test_three_crates_close_up_at_a_wall_and_he_stops(verb, speed):
    for stage in stages():
        stage.rect(-50, 0, 300, 9)
        stage.rect(120, -50, 9, 50)
        hero, *crates = (
            stage.sprite(mask, (x, -16))
            for mask, x in ((BOX, 0), (CRATE, 12), (CRATE, 60), (CRATE, 35))
        )
        for frame in range(1, int(90 / speed) + 1):
            move, velocity = stage.call(verb, hero, (speed, 0), push="actors")
            assert stage.where(hero)[0] == pytest.approx(min(frame * speed, 64), abs=1)
            assert stage.world.pairs() == []
        assert [stage.pixel(each)[0] for each in (hero, *crates)] == [64, 72, 104, 88]
        assert (move.wall.other, velocity) == (crates[0], (0, 0))


@pytest.mark.parametrize("degrees", [0, 20, -20])
def test_a_box_on_a_crate_rides_along(degrees):
    skyline = hill(degrees, flat=50, length=60)
    for stage in stages():
        stage.terrain(*under(skyline))
        hero = Hero(stage, BOX, 0, 0, push="actors")
        crate, box = (
            stage.sprite(Mask.rect(16, 24), (12, -24)),
            stage.sprite(Mask.rect(6, 6), (17, -30)),
        )
        for _ in range(64):
            assert stage.vector(hero.frame(2).velocity) == (2, 0)
            x, y = stage.pixel(crate)
            assert (stage.pixel(box), stage.world.pairs()) == ((x + 5, y - 6), [])
        assert (x, y) == (136, skyline[-1] - 24)


def test_he_stands_on_what_he_could_push():
    stage = Stage()
    crate, hero = stage.sprite(CRATE, (0, 0)), Hero(stage, BOX, 0, -30, push="actors")
    assert hero.land().floor.other is crate
    assert (hero.frame(2).floor.other, crate.position) == (crate, (0, 0))


@pytest.mark.parametrize("delta", [(1, 0), (-1, 0), (0, 1), (0, -1)])
def test_seen_from_above_only_what_is_in_the_way_is_pushed(delta):
    world, hero, (dx, dy) = World(), Sprite(CRATE), delta
    crate = Sprite(CRATE, (16 * dx, 16 * dy))
    beside = [Sprite(CRATE, (16 * (dx + side * dy), 16 * (dy + side * dx))) for side in (1, -1)]
    starts = [each.position for each in beside]
    for each in crate, *beside:
        world.add(each)
    move = world.glide(hero, (30 * dx, 30 * dy), against=(), push="default")
    assert (move.position, crate.position) == ((30 * dx, 30 * dy), (46 * dx, 46 * dy))
    assert [each.position for each in beside] == starts


@each_pusher
def test_a_ring_of_crates_that_push_each_other_ends(verb):
    """They are combs whose teeth interlock, so that each is behind the other."""
    world, hero = World(), Sprite(Mask.rect(4, 9), (-4, 0))
    comb = Mask.from_text(["# # #", "# # #", "# # #", "#####"])
    pair = Sprite(comb, (0, 1)), Sprite(comb, (1, 0), flip_y=True)
    for each in pair:
        world.add(each)
    getattr(world, verb)(hero, (20, 0), against=(), push="default")
    assert (hero.x, pair[0].x, pair[1].x, world.pairs()) == (16, 20, 21, [])


@each_pusher
def test_pushing_never_leaves_anything_inside_anything(chance, verb):
    pushes = 0
    for _ in range(12):
        world = World("solid", "crates")
        world.add((-99, 30, 199, 9), "solid")
        hero = Sprite(chance.choice([*BODIES.values()]))
        world.add(hero, "crates")
        for layer in ["solid"] * 3 + ["crates"] * 14:
            if not world.overlapping(shape := chance.sprite(14, 30)):
                world.add(shape, layer)
        for _ in range(40):
            before = [each.position for each in world if each is not hero and type(each) is Sprite]
            move = getattr(world, verb)(hero, chance.point(12), against="solid", push="crates")
            assert (move.stuck, world.pairs()) == (False, [])
            pushes += before != [s.position for s in world if s is not hero and type(s) is Sprite]
    assert pushes > 30


@each_pusher
def test_rectangles_and_ignored_sprites_are_not_pushed(verb):
    world, hero, ghost = World(), Sprite(BOX), Sprite(CRATE, (10, 0))
    for shape in ghost, (40, 0, 16, 16):
        world.add(shape)
    getattr(world, verb)(hero, (60, 0), against=(), push="default", ignore=ghost)
    assert (hero.x, ghost.x) == (32, 10)


@each_pusher
def test_an_error_while_pushing_moves_nothing(verb):
    world, hero, crate = World(), Sprite(BOX, (2**30 - 40, 0)), Sprite(BOX, (2**30 - 20, 0))
    world.add(crate)
    with pytest.raises(LimitError):
        getattr(world, verb)(hero, (39, 0), against=(), push="default")
    assert (hero.x, crate.x) == (2**30 - 40, 2**30 - 20)


@each_senser
def test_a_fast_ball_senses_every_line_that_it_crosses(verb):
    world, lines = World("solid", "lines"), [(x, -500, 2, 999) for x in (130, 100, 107)]
    for line in lines:
        world.add(line, "lines")
    for start in range(40):
        ball = Sprite(Mask.circle(4), (start, 0))
        world.add(ball, "lines")
        moves = [
            getattr(world, verb)(ball, (40, 9), against="solid", sense="lines") for _ in range(4)
        ]
        assert list(dict.fromkeys(each for move in moves for each in move.sensed)) == sorted(lines)
        world.remove(ball)


@each_senser
def test_what_is_sensed_in_the_open_is_what_the_reference_passes(chance, verb):
    sensed = 0
    for _ in range(60):
        world, shapes = World("solid", "things"), [chance.shape(9, 30) for _ in range(8)]
        for shape, _ in shapes:
            world.add(shape, "things", one_way=chance.random() < 0.3)
        sprite = Sprite(chance.mask(8), chance.pair(30), snap="round")
        delta = chance.pair(50)
        own, steps = reference.footprint(sprite), reference.path(sprite, delta)
        stops = [
            ((-1,) if own & pixels else reference.Obstacles(own, pixels).walk(steps), shape)
            for shape, pixels in shapes
        ]
        move = getattr(world, verb)(sprite, delta, against="solid", sense="things")
        when = {id(shape): stop[0] for stop, shape in stops if stop}
        if verb == "walk":  # which goes round a corner by its side
            assert when.keys() <= set(map(id, move.sensed))
        else:
            assert [when[id(shape)] for shape in move.sensed] == sorted(when.values())
        sensed += len(when)
    assert sensed > 10


def test_the_way_that_it_really_took_is_sensed():
    world, ball = World("solid", "coins"), Sprite(Mask.circle(4))
    world.add((50, -99, 5, 199), "solid")
    near, behind, beyond = (45, 22, 2, 4), (20, 36, 4, 4), (70, 35, 4, 4)
    for coin in behind, beyond, near:
        world.add(coin, "coins")
    move = world.bounce(ball, (80, 40), against="solid", sense="coins")
    assert move.sensed == copy.deepcopy(move).sensed == (near, behind)
    assert world.bounce(ball, (0, 0), against="solid").sensed == ()


@pytest.mark.parametrize("body_mask", [None, Mask.rect(2, 2)])
def test_the_mask_senses_as_it_turns(body_mask):
    world, sword = (
        World("solid", "foes"),
        Sprite(Mask.rect(40, 4), pivot=(0, 2), body_mask=body_mask),
    )
    first, second, missed = (20, -20, 3, 3), (-20, -20, 3, 3), (0, 20, 3, 3)
    for foe in missed, second, first:
        world.add(foe, "foes")
    move = world.glide(sword, (0, 0), against="solid", turn=180, sense="foes")
    assert (move.sensed, sword.angle) == ((first, second), 180)


@each_senser
def test_a_way_across_the_world_senses_one_pixel(verb):
    world, dot = World("solid", "things"), Sprite(Mask.rect(2, 2), (-(10**9), -(10**9)))
    for shape in (5, 5, 1, 1), (10**8, 0, 1, 1):
        world.add(shape, "things")
    move = getattr(world, verb)(dot, (2e9, 2e9), against="solid", sense="things")
    assert move.sensed == ((5, 5, 1, 1),)
