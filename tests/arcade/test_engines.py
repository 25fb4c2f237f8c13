"""Our physics engines beside arcade's own, on plain boxes."""

import inspect
import random

import pytest

arcade = pytest.importorskip("arcade")

from arcade_scenes import block, sprite_list  # noqa: E402

from hitmask import arcade as ours  # noqa: E402


def alike(play, within=2):
    """Each frame of `play(library)` is the hero's x and y, and anything else that must be equal."""
    frames = list(play(ours))
    for number, (mine, theirs) in enumerate(zip(frames, play(arcade), strict=True)):
        assert mine[:2] == pytest.approx(theirs[:2], abs=within), number
        assert mine[2:] == theirs[2:], number
    return frames


def room(*more):
    sides = block(-400, -32, 800, 32), block(-432, 0, 32, 900), block(400, 0, 32, 900)
    return sprite_list(*sides, *more)


@pytest.mark.parametrize(
    "name", ["PhysicsEngineSimple", "PhysicsEnginePlatformer", "has_line_of_sight"]
)
def test_the_arguments_are_arcades(name):
    def arguments(library):
        found = inspect.signature(getattr(library, name)).parameters.values()
        return [(each.name, each.default) for each in found]

    assert arguments(ours) == arguments(arcade)


@pytest.mark.parametrize("seed", range(4))
def test_a_maze_seen_from_above(seed):
    def play(library):
        rng = random.Random(seed)
        cells = [(x, y) for x in range(-5, 6) for y in range(-5, 6) if max(abs(x), abs(y)) > 1]
        walls = sprite_list(*(block(32 * x, 32 * y, 32, 32) for x, y in rng.sample(cells, 60)))
        hero = block(0, 0, rng.choice([20, 31]), 26)
        engine = library.PhysicsEngineSimple(hero, walls)
        for frame in range(150):
            if frame % 15 == 0:
                velocity = rng.choice([-5, 0, 3]), rng.choice([-3, 0, 5])
            hero.velocity = velocity
            hits = engine.update()
            yield *hero.position, hero.velocity, bool(hits)

    assert any(frame[3] for frame in alike(play))


@pytest.mark.parametrize("gravity", [0.5, 1])
@pytest.mark.parametrize("speed", [-5, 3.5])
def test_jumping_over_a_crate_to_the_wall(gravity, speed):
    def play(library):
        hero, walls = block(-10, 40, 20, 30), room(block(150, 0, 40, 40), block(-190, 0, 40, 40))
        engine = library.PhysicsEnginePlatformer(hero, gravity_constant=gravity, walls=walls)
        for frame in range(180):
            hero.change_x = speed
            if frame == 60 and engine.can_jump():
                engine.jump(13)
            engine.update()
            yield hero.position

    assert abs(alike(play, within=5)[-1][0]) == 390


@pytest.mark.parametrize(("height", "climbs"), [(3, True), (5, True), (6, False)])
@pytest.mark.parametrize("way", [-1, 1])
def test_a_kerb_no_higher_than_her_speed_is_climbed(height, climbs, way):
    def play(library):
        hero = block(-10, 0, 20, 30)
        walls = room(block(40, 0, 360, height), block(-400, 0, 360, height))
        engine = library.PhysicsEnginePlatformer(hero, walls=walls)
        for _ in range(30):
            hero.change_x = 5 * way
            engine.update()
            yield hero.position

    assert alike(play)[-1] == ((150 * way, 15 + height) if climbs else (30 * way, 15))


@pytest.mark.parametrize(("size", "gap"), [(63.36, 64), (50.7, 51.2), (38.02, 38.4)])
@pytest.mark.parametrize("way", [(1, 0), (0, -1)])
def test_a_corridor_with_less_than_a_pixel_to_spare(size, gap, way):
    def square(side, along, aside):
        x, y = along * way[0] + aside * way[1], along * way[1] + aside * way[0]
        sprite = block(0, 0, 8, 8)
        sprite.scale, sprite.position = side / 8, (x + shift, y + shift)
        return sprite

    for shift in (tenths / 10 for tenths in range(10)):
        hero = square(size, 0, 0)
        walls = sprite_list(square(gap, 70, gap), square(gap, 70, -gap))
        engine = ours.PhysicsEngineSimple(hero, walls)
        for _ in range(30):
            hero.velocity = 5 * way[0], 5 * way[1]
            assert engine.update() == [], shift
        assert hero.position == pytest.approx(square(size, 150, 0).position, abs=2)


@pytest.mark.parametrize("left", [-19.6, -20, 39.6, 39.4, 40])
def test_standing_on_a_fraction_of_a_pixel(left):
    def play(library):
        hero = block(left, 3, 20, 30)
        engine = library.PhysicsEnginePlatformer(hero, walls=sprite_list(block(0, -9, 40, 9)))
        for _ in range(9):
            hits = engine.update()
        yield *hero.position, len(hits), engine.can_jump()

    assert alike(play)[0][3] == (-20 < left < 40)


def test_multi_jump_and_a_ceiling():
    def play(library):
        hero = block(0, 0, 20, 30)
        engine = library.PhysicsEnginePlatformer(hero, room(block(-99, 200, 200, 9)), 1)
        engine.enable_multi_jump(3)
        for frame in range(120):
            if (allowed := engine.can_jump()) and frame % 8 == 1:
                engine.jump(12)
            engine.update()
            yield *hero.position, allowed, engine.jumps_since_ground

    frames = alike(play)
    assert max(frame[1] for frame in frames) == 185
    assert {frame[2:] for frame in frames} >= {(True, 0), (True, 2), (False, 3)}


def test_a_ladder():
    def play(library):
        hero, ladders = block(0, 0, 20, 30), sprite_list(block(50, 0, 20, 150))
        engine = library.PhysicsEnginePlatformer(hero, ladders=ladders, walls=room())
        for frame in range(120):
            hero.change_x = 4 if frame < 12 or frame > 70 else 0
            if held := engine.is_on_ladder():
                hero.change_y = 3 if frame < 50 else 0
            engine.update()
            yield *hero.position, held

    frames = alike(play)
    assert frames[55] == frames[70]
    assert (frames[70][1] > 100, frames[-1][1]) == (True, 15)


@pytest.mark.parametrize("velocity", [(2, 0), (-0.5, 0), (0, 1), (0, -2), (1, 1)])
def test_riding_a_platform_between_its_boundaries(velocity):
    def play(library):
        hero, lift = block(30, 110, 20, 30), block(0, 100, 80, 10)
        lift.velocity, lift.boundary_left, lift.boundary_right = velocity, -40, 150
        lift.boundary_bottom, lift.boundary_top = 50, 180
        engine = library.PhysicsEnginePlatformer(hero, sprite_list(lift, hashed=False), 1)
        for _ in range(300):
            engine.update()
            yield *hero.position, lift.position, lift.velocity, engine.can_jump()

    frames = alike(play, within=4)  # arcade's hero is left behind for a moment when a lift turns
    assert all(can_jump for *_, can_jump in frames)
    assert len({frame[3] for frame in frames}) > 1


def test_update_lists_what_she_has_run_into():
    def play(library):
        tiles = [block(0, -9, 20, 9), block(20, -9, 20, 9), block(40, 0, 9, 99), block(99, 0, 9, 9)]
        hero = block(10, 3, 25, 30)
        engine = library.PhysicsEnginePlatformer(
            hero, walls=sprite_list(*tiles), gravity_constant=2
        )
        for speed in 0, 0, 0, 9, 9:
            hero.change_x = speed
            yield *hero.position, sorted(map(tiles.index, engine.update()))

    assert [frame[2] for frame in alike(play)] == [[], [0, 1], [0, 1], [0, 1, 2], [0, 1, 2]]


@pytest.mark.parametrize("kind", ["PhysicsEngineSimple", "PhysicsEnginePlatformer"])
def test_turning(kind):
    hero, walls = block(-30, 0, 60, 10), room()
    engine = getattr(ours, kind)(hero, walls=walls)
    hero.change_angle = 3
    hits = [engine.update() for _ in range(30)]
    assert (hero.angle, hits[0]) == (90, [walls[0]])
    assert hero.bottom == pytest.approx(0, abs=1)


def test_no_room_to_turn():
    hero = block(-30, 0, 60, 10)
    engine = ours.PhysicsEngineSimple(hero, room(block(-400, 16, 800, 200)))
    hero.change_angle = 2
    for _ in range(30):
        engine.update()
    assert 0 < hero.angle <= 6
    assert -1 < hero.bottom < hero.top < 17


@pytest.mark.parametrize("depth", [3, 40, 500])
def test_she_gets_out_of_walls_from_any_depth(depth):
    hero = block(0, -depth, 20, 30)
    ours.PhysicsEngineSimple(hero, sprite_list(block(-2000, -2000, 4000, 2000))).update()
    assert (hero.left, hero.bottom) == (0, 0)


@pytest.mark.parametrize("count", [0, 40])
def test_it_follows_its_lists_and_their_sprites(count):
    walls = sprite_list(*(block(1000 + 9 * i, 0, 9, 9) for i in range(count)))
    hero, door = block(0, 0, 10, 10), block(20, 0, 10, 10)
    engine = ours.PhysicsEngineSimple(hero, walls)

    def reach():
        hero.position, hero.velocity = (5, 5), (30, 0)
        engine.update()
        return hero.right

    walls.extend([door, hero])
    assert reach() == 20
    door.center_x += 3
    assert reach() == 23
    door.width = 20
    assert reach() == 18
    door.remove_from_sprite_lists()
    assert reach() == 40
    engine.walls.append(sprite_list(door))
    assert reach() == 18
    walls.remove(hero)
    engine.player_sprite = hero = block(0, 10, 10, 4)
    assert reach() == 18
    del engine.walls
    assert reach() == 40


def test_nothing_is_tunnelled_and_falling_has_no_end():
    hero = block(0, 5000, 10, 10)
    engine = ours.PhysicsEnginePlatformer(hero, walls=sprite_list(block(0, 0, 10, 1)))
    hero.change_y = -9000
    engine.update()
    assert hero.bottom == 1
    hero.center_x, hero.change_y = 50, -(2**28)
    assert [(engine.update(), engine.can_jump()) for _ in range(9)] == [([], False)] * 9
    assert hero.center_y < -(2**31)


def test_bad_input():
    hero = block(0, 0, 9, 9)
    with pytest.raises(TypeError, match=r"player_sprite must be an arcade\.Sprite"):
        ours.PhysicsEngineSimple(room(), hero)
    for walls in hero, [hero], 5:
        with pytest.raises(TypeError, match="walls must be a SpriteList, or a list of them"):
            ours.PhysicsEnginePlatformer(hero, walls=walls)
    hero.change_x = float("nan")
    with pytest.raises(ValueError, match="velocity must be finite"):
        ours.PhysicsEngineSimple(hero, room()).update()
    assert hero.position == (4.5, 4.5)
