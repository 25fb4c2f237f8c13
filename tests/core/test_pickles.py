import copy
import pickle
from pathlib import Path

import numpy as np
import pytest

from hitmask import Batch, Change, FormatError, Mask, Rect, Sprite, Terrain, World

FIXTURES = Path(__file__).parents[1] / "fixtures"
DUPLICATES = [copy.deepcopy, *(lambda x, p=p: pickle.loads(pickle.dumps(x, p)) for p in (0, 2, 5))]
FIELDS = [
    "mask",
    "position",
    "angle",
    "scale",
    "flip_x",
    "flip_y",
    "pivot",
    "snap",
    "cover",
    "body_mask",
]


class Ship(Sprite):
    __slots__ = ("__dict__", "fuel")

    def __init__(self, fuel):
        super().__init__(Mask.circle(9), data={"crew": 3})
        self.fuel, self.name = fuel, "Heron"


class Picky(Sprite):
    """Leaves its picture out, as a class that holds a Surface has to."""

    def __getstate__(self):
        return {"name": self.name}


class Level(World):
    def __getstate__(self):
        return [self.hero]

    def __setstate__(self, state):
        (self.hero,) = state


def samples():
    """One of each type. The fixtures hold these, as each format version saved them."""
    mask = Mask.from_text(["## #" * 20, " ###" * 20, "#   " * 20])
    options = {"flip_x": True, "pivot": (1, 2.5), "snap": "round", "cover": "any", "data": [1]}
    sprite = Sprite(mask, (3.5, -2.25), angle=33, scale=(2, 0.5), **options)
    terrain = Terrain.from_mask(Mask.circle(150), (-70, -9))
    terrain.fill((-(10**6), 10**5, 10**7, 10**4))
    world = World("ground", "actors")
    world.add(sprite, "actors")
    world.add(terrain, "ground")
    world.add((-9, -9, 20, 8), "ground", one_way=True)
    positions = [(0, 0), (3.5, 1), (-30, 0), (900, 0)]
    batch = Batch(
        [mask, Mask.circle(8)], positions, [0, 1, 1, 0], angles=[5, 0, 9, 0], pivot="center"
    )
    scaled = Batch(Mask.circle(8), positions, angles=20, scales=[1, 0.5, 6, 2])
    values = Rect(1, 2, 3, 4), Change(1, Rect(0, 0, 1, 1))
    flips = {"flip_x": [False, True, False, True], "flip_y": [False, False, True, True]}
    flipped = Batch(mask, [(0, 0), (0, 9), (0, 18), (0, 27)], pivot=(1, 2.5), **flips)
    level = hero_on_a_rising_plank()
    return [mask, sprite, terrain, world, batch, *values, scaled, level, flipped]


def hero_on_a_rising_plank():
    """He knows it by its serial number, which is not its place in the list."""
    level, plank = World(), Sprite(Mask.rect(40, 2))
    hero = Sprite(Mask.rect(9, 20), (5, 0), pivot="midbottom", body_mask=(2, 4, 5, 16))
    hero.mask = Mask.rect(14, 23)
    for shape in (0, 0, 1, 1), plank, hero:
        level.add(shape, one_way=True)
    level.remove((0, 0, 1, 1))
    level.walk(hero, (0, 0), against=None, step=6)
    plank.y -= 6
    return level


def described(thing):
    if isinstance(thing, Sprite):
        return [getattr(thing, name) for name in [*FIELDS, "data"]], thing.body().bounds
    if isinstance(thing, Terrain):
        return thing.count, thing.bounds, thing.region((-99, -99, 300, 300))
    if isinstance(thing, World):
        lift = thing.sweep(Sprite(Mask.rect(1, 1), (-8, 0)), (0, -50), against=thing.layers[0])
        on = [thing.overlapping((-99, -99, 199, 199), against=name) for name in thing.layers]
        return thing.layers, [list(map(described, shapes)) for shapes in (thing, *on)], repr(lift)
    if isinstance(thing, Batch):
        sweeps = thing.sweep((-50, 30, 999, 1), (0, 99))
        return thing.pairs().tolist(), sweeps.tolist(), thing.overlapping((9, -9, 9, 99)).tolist()
    return thing


@pytest.mark.parametrize("duplicate", [copy.copy, *DUPLICATES])
def test_everything_survives_a_round_trip(duplicate):
    for thing in samples():
        twin = duplicate(thing)
        assert type(twin) is type(thing)
        assert described(twin) == described(thing)


@pytest.mark.parametrize(
    ("name", "count"),
    [
        ("version-1.pickle", 7),
        ("version-2.pickle", 8),
        ("version-3.pickle", 9),
        ("version-4.pickle", 10),
    ],
)
def test_pickles_of_every_format_version_open(name, count):
    saved = pickle.loads((FIXTURES / name).read_bytes())
    assert list(map(described, saved)) == list(map(described, samples()[:count]))


def test_a_saved_sprite_remembers_its_floor():
    level = pickle.loads((FIXTURES / "version-3.pickle").read_bytes())[8]
    plank, hero = level
    assert (level.walk(hero, (0, 1), against=None).floor.other, hero.y) == (plank, -6)


@pytest.mark.parametrize("duplicate", DUPLICATES)
def test_subclasses_and_cycles(duplicate):
    level, ship, picky = Level(), Ship(7), Picky(Mask.rect(2, 2), (4, 4), data=5)
    level.hero, ship.level, picky.name, picky.image = ship, level, "Wren", lambda: None
    level.add(ship)
    level.add(picky)
    for twin in (duplicate(level), duplicate(ship).level):
        hero, other = twin
        assert (type(twin), twin.hero, hero.level) == (Level, hero, twin)
        assert (hero.fuel, hero.name, hero.data, other.name) == (7, "Heron", {"crew": 3}, "Wren")
        assert (twin.pairs(), other.data) == ([(hero, other)], 5)
        hero.x = 50
        assert twin.pairs() == []
        assert level.pairs() == [(ship, picky)]


def test_results_can_be_kept_in_state_that_is_copied():
    world, hero, floor = World(), Sprite(Mask.rect(2, 2)), Sprite(Mask.rect(9, 9), (0, 5))
    world.add(floor)
    hero.data = world.move(hero, (0, 9), against=None), floor.contact(floor)
    twin_world, twin = copy.deepcopy((world, hero))
    move, contact = twin.data
    assert (repr(move), contact.area) == (repr(hero.data[0]), 81)
    assert [(hit.other, hit.point) for hit in move.hits] == [(*twin_world, (0, 5))]


def test_a_copy_is_in_no_world_and_edits_reach_no_copy():
    _, sprite, terrain, world, *_ = samples()
    assert copy.copy(sprite) not in world
    twins, count = [terrain.copy(), copy.copy(terrain), copy.deepcopy(terrain)], terrain.count
    terrain.carve((0, 0, 9, 9))
    assert [twin.count for twin in twins] == [count] * 3


@pytest.mark.parametrize("number", [*range(5), 9])
def test_damaged_state_is_a_format_error(number):
    restore, (*kind, version, state) = samples()[number].__reduce__()[:2]
    with pytest.raises(FormatError, match="format version 99"):
        restore(*kind, 99, state)
    damaged = [(*state[:i], {0: 0}, *state[i + 1 :]) for i in range(len(state))]
    for bad in (None, state[1:], *damaged):
        with pytest.raises(FormatError, match="damaged"):
            restore(*kind, version, bad)


def test_a_saved_member_that_is_no_shape_is_a_format_error():
    with pytest.raises(FormatError, match="each member must be a shape"):
        World()._hitmask_restore(([(1.5, "default", False, (0, 0, 1, 1), 1)], 1))


def test_terrain_that_is_cut_off_or_changed_is_never_half_loaded():
    terrain = Terrain.from_mask(Mask.circle(150))
    restore, (kind, version, (saved,)), _ = terrain.__reduce__()
    whole = pickle.loads(pickle.dumps(saved))
    for end in range(1, len(whole)):
        with pytest.raises(FormatError, match="damaged"):
            restore(kind, version, (whole[:end],))
    for place in np.random.default_rng(0).integers(len(whole), size=500):
        changed = whole[:place] + bytes([whole[place] ^ 0x81]) + whole[place + 1 :]
        try:
            loaded = restore(kind, version, (changed,))
        except FormatError:
            continue
        assert loaded.copy().carve(loaded) == (loaded.count, loaded.bounds)
