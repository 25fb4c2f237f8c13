"""The manual's recipes hold up over many frames, in every direction."""

import math
import random
from contextlib import chdir
from types import SimpleNamespace

import numpy as np
import pytest
from manual import ROOT, block, blocks

from hitmask import Mask, Rect, Sprite, Terrain, World, sheets, tiled

pygame = pytest.importorskip("pygame")

FRAMES = 600
both_ways = pytest.mark.parametrize("way", [-1, 1])
each_rate = pytest.mark.parametrize("rate", [30, 60, 240])
all_round = pytest.mark.parametrize("degrees", range(0, 360, 15))


@pytest.fixture(scope="module")
def recipes():
    names = {}
    others = ("motion.md", "def dig"), ("tiled.md", "def build_level"), ("tiled.md", "load_csv")
    with chdir(ROOT):
        exec("".join([*blocks("recipes.md"), *(block(*other) for other in others)]), names)
    return SimpleNamespace(**names)


def placed(kind, position, world, width=8):
    return kind(pygame.Surface((width, 16)), position, world=world, pivot="midbottom")


def room(*solids):
    """Closed, from -300 to 300 across, with its floor at 0."""
    world = World("solid", "hero", "crates")
    walls = (-310, -9000, 10, 9010), (300, -9000, 10, 9010)
    for shape in (-300, 0, 600, 10), (-300, -9000, 600, 10), *walls, *solids:
        world.add(shape, "solid")
    return world


def hill(height):
    return Sprite(Mask.polygon([(0, height), (80, 0), (120, 0), (200, height)]), (-100, -height))


def heading(degrees, speed):
    return speed * math.cos(math.radians(degrees)), speed * math.sin(math.radians(degrees))


@both_ways
@each_rate
def test_every_jump_is_as_high(recipes, way, rate):
    hero, tops = placed(recipes.Hero, (0, 0), room()), []
    for frame in range(10 * rate):
        move = hero.act(1 / rate, way if frame < 5 * rate else -way, jump=True)
        if move.floor:
            tops.append(0)
        tops[-1] = min(tops[-1], hero.y)
    assert len(tops) > 10
    assert tops[:-1] == pytest.approx([-96] * (len(tops) - 1), abs=0.5)


@both_ways
@each_rate
@pytest.mark.parametrize("height", [20, 40, 80])
def test_a_hero_never_hops_on_a_hill(recipes, way, rate, height):
    hero = placed(recipes.Hero, (-150 * way, 0), room(hill(height)))
    for frame in range(10 * rate):
        move = hero.act(1 / rate, way if frame / rate % 4 < 2 else -way, jump=False)
        assert move.floor
        assert not move.wall


@each_rate
@pytest.mark.parametrize(("held", "height"), [(1 / 30, 26), (0.9, 96)])
def test_a_tap_gives_one_low_jump_and_a_hold_one_high_one(recipes, rate, held, height):
    hero = placed(recipes.Jumper, (0, 0), room())
    hero.act(1 / rate, 0, jump=False)
    for _ in range(10):
        moves = [hero.act(1 / rate, 0, frame < round(held * rate)) for frame in range(rate)]
        assert min(move.position[1] for move in moves) == pytest.approx(-height, abs=1)
        assert all(move.floor for move in moves[rate * 5 // 6 :])


@both_ways
@each_rate
@pytest.mark.parametrize(("late", "jumps"), [(1 / 30, True), (0.2, False)])
def test_a_jump_may_come_just_after_a_ledge(recipes, way, rate, late, jumps):
    hero = placed(recipes.Jumper, (0, -500), room((-20, -500, 40, 10)))
    while hero.act(1 / rate, way, jump=False).floor:
        assert abs(hero.x) < 30
    for _ in range(round(late * rate)):
        hero.act(1 / rate, way, jump=False)
    assert (hero.act(1 / rate, way, jump=True).velocity[1] < 0) == jumps


@each_rate
@pytest.mark.parametrize("steer", [-1, 0, 1])
@pytest.mark.parametrize("slope", [-1, -0.5, 0, 0.25, 1])
def test_one_tap_drops_through_one_plank(recipes, monkeypatch, rate, steer, slope):
    world, planks = room(), Terrain()
    for x in range(-300, 300):
        for y in -400, -360:
            planks.fill((x, y + math.floor(slope * x), 1, 4))
    world.add(planks, "solid", one_way=True)
    hero, keys = placed(recipes.Dropper, (0, -414), world), {}
    monkeypatch.setitem(recipes.dig.__globals__, "planks", [planks])
    monkeypatch.setattr(pygame.key, "get_pressed", lambda: keys)
    for level in -400, -360:
        for frame in range(rate * 3 // 4):
            keys[pygame.K_DOWN] = level == -360 and frame == 0
            move = hero.act(1 / rate, steer, jump=False)
        assert move.floor
        assert hero.y - slope * hero.x == pytest.approx(level, abs=5)


@both_ways
@each_rate
@pytest.mark.parametrize("width", [20, 31, 48])
def test_wall_jumps_climb_a_shaft(recipes, way, rate, width):
    world = room((-10, -9000, 10, 9000), (width, -9000, 10, 9000))
    hero = placed(recipes.Climber, (width / 2, 0), world)
    for _ in range(10 * rate):
        hero.act(1 / rate, hero.kick or way, jump=True)
        assert 0 <= hero.bounds.left < hero.bounds.right <= width
    assert hero.y < -600


@both_ways
@each_rate
@pytest.mark.parametrize("height", [20, 40, 60])
def test_a_crate_goes_over_a_hill_to_the_wall(recipes, way, rate, height):
    world = room(hill(height))
    hero = placed(recipes.Pusher, (-140 * way, 0), world)
    crate = placed(recipes.Crate, (-120 * way, 0), world, width=16)
    world.add(hero, "hero")
    world.add(crate, "crates")
    for _ in range(5 * rate):
        hero.act(1 / rate, way, jump=False)
        crate.update(1 / rate)
        assert not world.overlapping(crate)
    assert (crate.bounds.x + 8, hero.x) == (292 * way, 280 * way)


def test_two_movers_end_free_of_each_other(recipes):
    rng, disc, hits = random.Random(1), Mask.circle(9), 0

    def point(reach):
        return rng.uniform(-reach, reach), rng.uniform(-reach, reach)

    for _ in range(200):
        a, b = Sprite(disc, (-9, 0.3)), Sprite(disc, (9.5, 0))
        for _ in range(20):
            hits += bool(recipes.advance(a, point(9), b, point(9)))
            assert not a.overlaps(b)
    assert hits > 50


@all_round
def test_a_ship_wraps_without_entering_a_wall(recipes, degrees):
    size, rocks = (recipes.WIDTH, recipes.HEIGHT), Terrain()
    for corner in (0, 0), (296, 70), (120, 176):
        rocks.fill(Sprite(Mask.circle(24), corner))
    walls = rocks.region((0, 0, *size))
    world, ship, wraps = World(), Sprite(Mask.circle(12), (150, 70)), 0
    world.add(recipes.repeated(walls))
    for _ in range(FRAMES):
        move = world.glide(ship, heading(degrees, 3.3), against=None)
        recipes.wrap(ship)
        wraps += ship.position != move.position
        assert not world.overlapping(ship)
    assert wraps


def test_sprites_meet_across_every_edge(recipes):
    rng, disc, sides = random.Random(1), Mask.circle(30), (recipes.WIDTH, recipes.HEIGHT)
    for _ in range(FRAMES):
        a, b = (Sprite(disc, (rng.uniform(-25, 25), rng.uniform(-25, 25))) for _ in sides)
        expected = a.overlaps(b)
        recipes.wrap(a)
        recipes.wrap(b)
        assert recipes.meet(a, b) == expected


def test_digging_erases_only_the_pixels_that_it_carves(recipes):
    rng, ground = random.Random(1), Terrain.from_mask(Mask.rect(900, 600))
    scenery = pygame.Surface((900, 600), pygame.SRCALPHA)
    scenery.fill("peru")
    for _ in range(FRAMES):
        point = rng.uniform(-40, 940), rng.uniform(-40, 640)
        recipes.dig(ground, scenery, point, rng.randint(1, 60))
    left = pygame.mask.from_threshold(scenery, pygame.Color("peru"), (1, 1, 1))
    assert Mask.from_image(scenery) == ground.region(scenery.get_rect())
    assert 0 < left.count() == ground.count < 400_000


def test_no_layer_is_solid_unless_the_map_says_so():
    level = tiled.load(ROOT / "examples" / "level" / "hills.tmx")
    code, names = block("tiled.md", 'get("solid")'), {"level": level}
    exec(code, names)
    assert names["ground"].count == 0
    level.layers[1].properties["solid"] = True
    exec(code, names)
    assert names["ground"].count == level.terrain("Planks").count


@pytest.mark.parametrize(
    "saved",
    [
        lambda rows: "\n".join(map(",".join, rows)),
        lambda rows: "\ufeff" + "".join(", ".join(row) + ",\r\n" for row in rows) + "\r\n",
        lambda rows: "\n".join(",".join(row).replace("-1", "").rstrip(",") for row in rows),
    ],
    ids=["plain", "with a mark, spaces and spare commas", "ragged, with blanks"],
)
def test_a_csv_level_is_solid_where_it_is_drawn(recipes, tmp_path, saved):
    rng = np.random.default_rng(0)
    art = rng.integers(1, 256, (32, 384, 4), np.uint8)
    art[..., 3] = 255 * (rng.random((32, 384)) < 0.5)
    cells = rng.integers(-1, 12, (20, 30))
    (tmp_path / "level.csv").write_bytes(saved(cells.astype(str).tolist()).encode())
    sheet = pygame.image.frombytes(art.tobytes(), (384, 32), "RGBA")
    pictures = [sheet.subsurface(x, 0, 32, 32) for x in range(0, 384, 32)]
    ground, scenery = recipes.load_csv(tmp_path / "level.csv", pictures, 32)
    tiles = [*np.split(art[..., 3] > 0, 12, axis=1), np.zeros((32, 32), bool)]
    expected = Mask.from_array(np.block([[tiles[cell] for cell in row] for row in cells]))
    assert ground.count == expected.count
    assert ground.region((0, 0, 960, 640)) == expected
    assert Mask.from_image(scenery).crop((0, 0, 960, 640)) == expected


def test_a_cell_with_no_tile_is_named(recipes):
    with pytest.raises(KeyError, match="0;0"):
        recipes.build_level([["0;0"]], {}, 16)


@both_ways
@each_rate
def test_a_hero_runs_over_a_level_of_text(recipes, way, rate):
    from hitmask.pygame import to_surface

    ramp = to_surface(Mask.polygon([(0, 16), (16, 0), (16, 16)]).to_image())
    tiles = {
        "#": pygame.Surface((16, 16)),
        "/": ramp,
        ">": pygame.transform.flip(ramp, True, False),
    }
    rows, world = ["#    /#>    #", "# L /###> R #", "#############"], World("solid")
    ((x, y),) = recipes.places(rows, "L" if way > 0 else "R", 16)
    hero = placed(recipes.Hero, (x, y + 8), world)
    world.add(recipes.build_level(rows, tiles, 16, skip=("", "L", "R"))[0], "solid")
    assert all(hero.act(1 / rate, way, jump=False).floor for _ in range(4 * rate))
    assert (round(hero.x), round(hero.y)) == (104 + 84 * way, 32)


@pytest.mark.parametrize("as_actor", [False, True])
@pytest.mark.parametrize(("flip_x", "reached"), [(False, 106), (True, 92)])
def test_a_punch_lands_where_its_slice_is_and_leaves_the_hero_alone(as_actor, flip_x, reached):
    from hitmask.pygame import Actor

    names, body = {}, Mask.rect(8, 8)
    exec(block("art.md", "def punches"), names)
    fist = {"fist": sheets.Slice(Rect(7, 0, 1, 1), None, body.size)}
    make, art = (Actor, pygame.Surface((8, 8))) if as_actor else (Sprite, body)
    hero = make(art, (100, 16), pivot="midbottom", scale=2, flip_x=flip_x)
    frame, xs = sheets.Frame("0", 0, body, slices=fist), range(80, 120, 2)
    assert [x for x in xs if names["punches"](hero, frame, (x, 0, 2, 2))] == [reached]
    assert not names["punches"](hero, sheets.Frame("1", 1, body), (reached, 0, 2, 2))
    assert hero.mask == body
