import pytest
from stages import BODIES, Hero, Stage, hill, stages, under, whole_unit

from hitmask import LimitError, Mask, Sprite, World

BOX = BODIES["box"]
each_body = pytest.mark.parametrize("body", BODIES.values(), ids=BODIES)


def carry(stage, platform, delta, against="solid"):
    return stage.world.carry(platform, stage.vector(delta), riders="actors", against=against)


@each_body
@pytest.mark.parametrize("one_way", [False, True])
@pytest.mark.parametrize("delta", [(0, -1), (0, 1), (0.7, -1.3), (-0.35, 0), (9.5, 7.25), (3, -30)])
def test_a_lift_is_the_floor_in_every_frame_with_no_drift(body, one_way, delta):
    for stage in stages():
        lift = stage.rect(0, 0, 40, 3, one_way=one_way)
        hero = Hero(stage, body, 8, 0)
        for _ in range(150):
            assert carry(stage, lift, delta) == []
            assert hero.frame().floor.other is lift
            x, y = stage.pixel(lift)
            assert (stage.pixel(hero.sprite)[0], hero.feet) == (x + 8, y)
        assert stage.where(lift) == pytest.approx((150 * delta[0], 150 * delta[1]), abs=1e-3)


@each_body
@pytest.mark.parametrize("speed", [1, 0.4, 5])
def test_a_press_lists_him_and_his_feet_stay_put(body, speed):
    for stage in stages():
        stage.rect(-100, 0, 200, 8)
        press = stage.rect(-40, -65 - body.height, 100, 60)
        hero = Hero(stage, body, 0, 0)
        for _ in range(int(20 / speed)):
            crushed = carry(stage, press, (0, speed))
            assert crushed == [hero.sprite] * press.overlaps(hero.sprite)
            stage.world.walk(hero.sprite, (0, 0.5), against="solid")
            assert (hero.x, hero.feet) == (0, 0)
        assert crushed
        assert carry(stage, press, (0, -40)) == []
        assert hero.feet == 0


def test_a_door_pushes_a_row_and_crushes_it_against_a_wall():
    for stage in stages():
        stage.rect(100, -50, 9, 99)
        door = stage.rect(0, -5, 10, 30)
        row = [stage.sprite(BOX, (x, 0)) for x in (70, 20, 40)]
        assert carry(stage, door, (60, 0), against=None) == []
        assert [stage.pixel(each)[0] for each in row] == [86, 70, 78]
        assert carry(stage, door, (10, 0), against=None) == row
        assert [stage.pixel(each)[0] for each in (door, *row)] == [70, 92, 76, 84]


def test_a_fast_thin_door_misses_no_one():
    stage = Stage()
    door, hero = stage.rect(-(10**8), 0, 1, 30), stage.sprite(BOX, (0.5, 0))
    assert carry(stage, door, (10**8 + 50, 0)) == []
    assert hero.position == (51.5, 0)


def test_one_who_is_pushed_gives_way_up_a_slope():
    for stage in stages():
        stage.terrain(*under(hill(40)))
        door, hero = stage.rect(0, -200, 10, 200), Hero(stage, BOX, 20, 0)
        for _ in range(100):
            assert carry(stage, door, (1.5, 0)) == []
            assert hero.frame().floor
        assert stage.pixel(hero.sprite)[0] == 160


@each_body
@pytest.mark.parametrize("degrees", [54, 58, 62, 80])
@pytest.mark.parametrize("speed", [1.5, 40])
def test_one_who_is_pushed_against_a_cliff_is_crushed_at_its_foot(body, degrees, speed):
    for stage in stages():
        stage.terrain(*under(hill(degrees)))
        door, hero = stage.rect(0, -400, 10, 400), Hero(stage, body, 20, 0)
        assert any(carry(stage, door, (speed, 0)) for _ in range(int(80 / speed)))
        assert hero.feet >= -6 * whole_unit(body)


@each_body
@pytest.mark.parametrize(
    ("step", "high", "crushed"), [(2, 2, False), (2, 3, True), (4, 4, False), (4, 5, True)]
)
def test_one_who_is_pushed_takes_only_the_stairs_that_he_could_walk(body, step, high, crushed):
    for stage in stages():
        stage.rect(0, 0, 200, 9)
        stage.rect(60, -high, 140, high)
        door, hero = stage.rect(0, -40, 10, 40), Hero(stage, body, 20, 0, step=step)
        hero.frame()
        assert carry(stage, door, (70, 0)) == [hero.sprite] * crushed
        assert hero.feet == (0 if crushed else -high)


@pytest.mark.parametrize("one_way", [False, True])
@pytest.mark.parametrize("degrees", [14, 40, 50])
def test_a_row_is_pushed_up_a_slope(one_way, degrees):
    skyline = hill(degrees)
    for stage in stages():
        stage.terrain(*under(skyline, thickness=4), one_way=one_way)
        door = stage.rect(0, -400, 10, 400)
        row = [stage.sprite(BOX, (x, -16)) for x in (12, 24, 36)]
        for _ in range(40):
            assert carry(stage, door, (3, 0), against=None) == []
            for each in row:
                stage.call("walk", each, (0, 4))
        expected = [(x, skyline[x + 7] - 16) for x in (130, 138, 146)]
        assert [stage.pixel(each) for each in row] == expected


@each_body
@pytest.mark.parametrize("cliff_first", [False, True])
@pytest.mark.parametrize("moved", ["lift", "cliff"])
def test_he_goes_with_his_floor_and_not_with_a_cliff_that_he_leans_on(body, cliff_first, moved):
    mask, _ = under(hill(60, flat=0, length=50))
    for top in range(-64, -57):
        for stage in stages():
            parts = {"lift": (Mask.rect(90, 3), (0, 0)), "cliff": (mask, (50, top))}
            order = sorted(parts, reverse=not cliff_first)
            shapes = {name: stage.sprite(*parts[name], "solid") for name in order}
            hero = Hero(stage, body, 20, 0)
            stage.call("move", hero.sprite, (60, 0))
            assert hero.frame().floor.other is shapes["lift"]
            start = hero.x
            carry(stage, shapes[moved], (-10 if moved == "lift" else 10, 0))
            assert hero.x - start == (-10 if moved == "lift" else 0)


@pytest.mark.parametrize("against", ["solid", None])
@pytest.mark.parametrize("delta", [(5, 0), (0, -5), (-4, 7)])
def test_a_stack_goes_along(against, delta):
    stage = Stage()
    corners = (10, -48), (10, -16), (18, -16), (12, -32)
    stack = [stage.sprite(BOX, corner) for corner in corners]
    lift, bystander = stage.rect(0, 0, 40, 3), stage.sprite(BOX, (70, -16))
    assert carry(stage, lift, delta, against) == []
    assert [each.position for each in stack] == [(x + delta[0], y + delta[1]) for x, y in corners]
    assert bystander.position == (70, -16)


def test_a_wall_wipes_a_rider_off_and_does_not_crush_him():
    stage = Stage()
    lift, hero = stage.rect(0, 0, 40, 3), stage.sprite(BOX, (10, -16))
    stage.rect(25, -50, 9, 50)
    assert carry(stage, lift, (20, 0)) == []
    assert hero.position == (17, -16)


@pytest.mark.parametrize(("one_way", "crushed"), [(False, True), (True, False)])
def test_under_a_ceiling_only_a_solid_lift_crushes(one_way, crushed):
    stage = Stage()
    lift, hero = stage.rect(0, 0, 40, 3, one_way=one_way), stage.sprite(BOX, (10, -16))
    stage.rect(0, -30, 40, 9)
    assert carry(stage, lift, (0, -12)) == [hero] * crushed
    assert hero.position == (10, -21)


def test_a_one_way_platform_pushes_nothing_but_lifts_the_feet_that_it_meets():
    stage = Stage()
    stage.rect(-99, 0, 199, 8)
    plank, hero = stage.rect(-50, -8, 20, 3, one_way=True), stage.sprite(BOX, (0, -16))
    for delta in (45, 0), (0, -20), (0, 50):
        assert carry(stage, plank, delta) == []
        assert hero.position == (0, -16)
    carry(stage, plank, (0, -32))
    assert hero.position == (0, -26)


def test_on_two_platforms_he_is_carried_once():
    stage = Stage()
    halves, hero = [stage.rect(x, 0, 20, 3) for x in (0, 20)], stage.sprite(BOX, (16, -16))
    for _ in range(10):
        for half in reversed(halves):
            carry(stage, half, (1, 0))
    assert hero.position == (26, -16)


def test_a_rider_who_starts_just_inside_is_freed_and_carried():
    stage = Stage()
    lift, hero = stage.rect(0, 0, 40, 9), stage.sprite(BOX, (10, -14))
    assert carry(stage, lift, (3, 0)) == []
    assert hero.position == (13, -16)


def test_an_error_on_the_way_moves_nothing():
    world, door, hero = World(), Sprite(BOX, (2**30 - 40, 0)), Sprite(BOX, (2**30 - 20, 0))
    world.add(door)
    world.add(hero)
    with pytest.raises(LimitError):
        world.carry(door, (39, 0), riders=None, against=None)
    assert (door.x, hero.x) == (2**30 - 40, 2**30 - 20)


def test_only_sprites_ride():
    world, lift = World(), Sprite(Mask.rect(40, 3))
    for shape in lift, (5, -4, 4, 4):
        world.add(shape)
    assert world.carry(lift, (0, -9), riders=None, against=None) == []
    assert world.at((6, -3)) == [(5, -4, 4, 4)]


@each_body
@pytest.mark.parametrize("speed", [0.4, 1, 7])
@pytest.mark.parametrize(("lip", "climbs"), [(1, True), (2, True), (4, False)])
def test_a_ferry_takes_him_up_a_lip(body, speed, lip, climbs):
    for stage in stages():
        ferry, bank = stage.rect(0, 0, 60, 4), stage.rect(70, -lip, 200, 20)
        hero = Hero(stage, body, 40, 0)
        for _ in range(int(30 / speed)):
            hero.frame()
            assert carry(stage, ferry, (speed, 0)) == []
        assert hero.frame().floor.other is (bank if climbs else ferry)


def test_seen_from_above_a_block_pushes_but_takes_no_one_along():
    for stage in stages():
        block, hero = stage.rect(0, 0, 40, 16), stage.sprite(BOX, (10, -20))
        stage.call("glide", hero, (0, 9))
        for delta in (9, 0), (0, 5):
            carry(stage, block, delta)
            assert stage.where(hero) == (10, -16)
        carry(stage, block, (0, -12))
        assert stage.where(hero) == (10, -23)


@pytest.mark.parametrize("against", ["solid", None])
def test_what_stands_on_a_pushed_crate_goes_with_it(against):
    for stage in stages():
        stage.terrain(*under(hill(20)))
        door, crate = stage.rect(0, -90, 10, 80), stage.sprite(Mask.rect(16, 30), (20, -30))
        box = stage.sprite(Mask.rect(6, 6), (28, -36))
        assert carry(stage, door, (90, 0), against) == []
        x, y = stage.pixel(crate)
        assert (x, y, stage.pixel(box)) == (100, hill(20)[115] - 30, (x + 8, y - 6))


@pytest.mark.parametrize("one_way", [False, True])
@pytest.mark.parametrize("delta", [(1, 0), (0.7, -1.3), (-2, 3)])
def test_an_animated_rider_keeps_his_place(one_way, delta):
    for stage in stages():
        lift = stage.rect(0, 0, 40, 3, one_way=one_way)
        hero = Hero(stage, BOX, 8, 0)
        for frame in range(60):
            assert hero.frame().floor.other is lift
            hero.sprite.mask = Mask.rect(8, (16, 17, 14, 30, 6)[frame % 5])
            assert carry(stage, lift, delta) == []
            x, y = stage.pixel(lift)
            assert (stage.pixel(hero.sprite)[0], hero.feet) == (x + 8, y)


@each_body
@pytest.mark.parametrize("one_way", [False, True])
@pytest.mark.parametrize(("turn", "k"), [(0.1, 1), (0.5, 1), (5, 1), (1, 3)])
def test_he_keeps_his_spot_on_a_see_saw(body, one_way, turn, k):
    for x in -65, -30, 0, 60:
        world = World("solid", "actors")
        plank = Sprite(Mask.rect(160, 6), pivot="center", scale=k)
        hero = Sprite(body, (k * x + 0.5, -3 * k), pivot="midbottom", scale=k)
        world.add(plank, "solid", one_way=one_way)
        world.add(hero, "actors")
        for way in 1, -1, -1, 1:
            for _ in range(round(20 / turn)):
                crushed = world.carry(plank, (0, 0), turn=way * turn, riders="actors", against=None)
                move = world.walk(hero, (0, 0.5), against="solid")
                assert (crushed, move.floor.other, hero.angle) == ([], plank, 0)
                assert plank.to_local(hero.position)[0] - 80 == pytest.approx(x, abs=3)
        assert plank.angle == pytest.approx(0, abs=1e-9)


@pytest.mark.parametrize("one_way", [False, True])
@pytest.mark.parametrize("side", [1, -1])
@pytest.mark.parametrize(("size", "turn"), [(8, 12), (4, 30), (16, 2)])
def test_a_ball_stays_above_a_flipper(one_way, side, size, turn):
    for x in range(15, 50, 7):
        world = World("solid", "balls")
        flipper = Sprite(Mask.rect(60, 8), pivot=(0, 4), flip_x=side < 0, angle=-24 * side)
        ball = Sprite(Mask.circle(size), (x * side, -20), pivot="center")
        world.add(flipper, "solid", one_way=one_way)
        world.add(ball, "balls")
        world.move(ball, (0, 60), against="solid")
        for _ in range(60 // turn):
            assert (
                world.carry(flipper, (0, 0), turn=turn * side, riders="balls", against=None) == []
            )
            world.bounce(ball, (0, 0.3), against="solid", restitution=0.5)
            assert flipper.to_local(ball.position)[1] < 0


def test_a_turning_gate_pushes_and_then_crushes():
    world, gate = World("solid", "actors"), Sprite(Mask.rect(60, 4), pivot=(0, 2), angle=90)
    hero = Sprite(Mask.circle(10), (20, -30), pivot="center")
    for shape, layer in (gate, "solid"), (hero, "actors"), ((32, -99, 9, 199), "solid"):
        world.add(shape, layer)
    world.add((-99, 3, 199, 9), "solid")
    world.glide(hero, (0, 0), against="solid")
    assert world.carry(gate, (0, 0), turn=-50, riders="actors", against="solid") == []
    assert (hero.x > 20, hero.y > -30, world.overlapping(hero)) == (True, True, [])
    assert world.carry(gate, (0, 0), turn=-40, riders="actors", against="solid") == [hero]
    assert gate.angle == 0
