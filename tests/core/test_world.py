import copy
import gc
import itertools
import math
import weakref

import numpy as np
import pygame
import pytest
import reference

from hitmask import Mask, Sprite, Terrain, World

LAYERS = ("a", "b", "c")


class Model:
    """A world beside what it should hold: a [shape, layer, pixels] for each, in order."""

    def __init__(self, chance, reach):
        self.chance, self.reach, self.world, self.members = chance, reach, World(*LAYERS), []

    def some(self, kind=object):
        found = [member for member in self.members if isinstance(member[0], kind)]
        return self.chance.choice(found) if found else None

    def on(self, against):
        return [member for member in self.members if against is None or member[1] in against]

    def against(self):
        return self.chance.choice((None, "a", "b", ["c", "a"], ()))

    def add(self):
        (shape, pixels), layer = self.chance.shape(9, self.reach), self.chance.choice(LAYERS)
        if shape not in self.world:
            self.world.add(shape, layer)
            self.members.append([shape, layer, pixels])

    def add_again(self):
        if member := self.some():
            layer = self.chance.choice(LAYERS)
            self.world.add(member[0], layer)
            if layer != member[1]:
                self.members.remove(member)
                self.members.append([member[0], layer, member[2]])

    def remove(self):
        if member := self.some():
            self.world.remove(member[0])
            self.members.remove(member)
            assert member[0] not in self.world

    def assign(self):
        for _ in range(self.chance.choice((1, 1, 12))):
            if member := self.some(Sprite):
                x, y = self.chance.point(self.reach)
                values = self.chance.pose() | {"mask": self.chance.mask(9), "x": x, "y": y}
                setattr(member[0], *self.chance.choice(list(values.items())))
                member[2] = reference.footprint(member[0])

    def edit(self):
        if member := self.some(Terrain):
            shape, pixels = self.chance.shape(9, self.reach)
            filling = self.chance.random() < 0.5
            (member[0].fill if filling else member[0].carve)(shape)
            member[2] = member[2] | pixels if filling else member[2] - pixels

    def pairs(self):
        layers = self.chance.choice(((), ("a",), ("b", "b"), ("b", "a"), ("a", "c")))
        if len(set(layers)) == 2:
            tried = itertools.product(*map(self.on, layers))
        else:
            tried = itertools.combinations(self.on(layers or None), 2)
        assert self.world.pairs(*layers) == [(a[0], b[0]) for a, b in tried if a[2] & b[2]]

    def overlapping(self):
        if member := self.some():
            against = self.against()
            expected = [m[0] for m in self.on(against) if m is not member and m[2] & member[2]]
            assert self.world.overlapping(member[0], against=against) == expected

    def at(self):
        point, against = self.chance.point(self.reach), self.against()
        expected = [m[0] for m in self.on(against) if reference.snap(point) in m[2]]
        assert self.world.at(point, against=against) == expected[::-1]

    def sweep(self):
        if member := self.some(Sprite):
            delta, against = self.chance.point(self.reach), self.against()
            hit = self.world.sweep(member[0], delta, against=against)
            others = [m for m in self.on(against) if m is not member]
            self.check_hit(hit, member[2], others, reference.path(member[0], delta))

    def raycast(self):
        start, end = self.chance.point(self.reach), self.chance.point(self.reach)
        ignored, against = self.chance.sample(self.members, len(self.members) // 4), self.against()
        hit = self.world.raycast(start, end, against=against, ignore=[m[0] for m in ignored])
        others = [m for m in self.on(against) if m not in ignored]
        steps = [step for _, step in reference.crossings(start, end)]
        self.check_hit(hit, {reference.snap(start)}, others, steps)

    def check_hit(self, hit, own, others, steps):
        obstacles = reference.Obstacles(own, set().union(*(m[2] for m in others)))
        stop = obstacles.walk([(0, 0), *steps])
        assert bool(hit) is bool(stop)
        if hit:
            assert hit.point == reference.nearest_to_centroid(stop[2])
            assert hit.other is next(m[0] for m in others if hit.point in m[2])


@pytest.mark.parametrize(("reach", "start"), [(12, 0), (30, 20), (90, 120)])
def test_any_sequence_of_calls_agrees_with_the_reference(chance, reach, start):
    model = Model(chance, reach)
    for _ in range(start):
        model.add()
    changes = ["add", "add", "add_again", "remove", "assign", "assign", "edit"]
    for _ in range(500):
        getattr(
            model, chance.choice([*changes, "pairs", "overlapping", "at", "sweep", "raycast"])
        )()
        assert list(model.world) == [member[0] for member in model.members]
        assert len(model.world) == len(model.members)


def test_a_sprite_can_be_in_several_worlds_and_outlive_them():
    sprite, worlds = Sprite(Mask.rect(2, 2)), [World() for _ in range(3)]
    for world in worlds:
        world.add(sprite)
    del worlds[1]
    sprite.x = 50
    assert [world.at((50, 0)) for world in worlds] == [[sprite], [sprite]]
    del world, worlds
    sprite.x = 9
    assert sprite.bounds == (9, 0, 2, 2)


def test_the_world_may_change_during_a_loop_over_it():
    world = World()
    for _ in range(30):
        world.add(Sprite(Mask.rect(2, 2)))
    for sprite in world:
        world.remove(sprite)
        world.add(Sprite(sprite.mask))
    for a, b in world.pairs():
        world.remove(a)
        world.remove(b)
    assert len(world) == 0


class Wall(pygame.Rect):
    pass


class Lying(pygame.Rect):
    """Its numbers are not those that pygame keeps."""

    shift = 0

    def __setitem__(self, index, value):
        self.shift = value

    def __getitem__(self, index):
        return super().__getitem__(index) + self.shift * (index == 0)


RECTANGLES = [pygame.Rect, getattr(pygame, "FRect", Wall), Wall, Lying, list, np.array]


@pytest.mark.parametrize("kind", RECTANGLES)
@pytest.mark.parametrize(
    "meets",
    [
        lambda world, x: world.at((x + 1, 1)),
        lambda world, x: world.overlapping((x, 0, 2, 2)),
        lambda world, x: world.raycast((x + 1, -9), (x + 1, 9)),
        lambda world, x: world.raycast_all((x + 1, -9), (x + 1, 9)),
        lambda world, x: world.raycasts([(x + 1, -9)], (x + 1, 9)).hit.any(),
        lambda world, x: world.walk(Sprite(Mask.rect(1, 1), (x, -9)), (0, 20), against=None).floor,
        lambda world, x: (
            world.glide(
                Sprite(Mask.rect(1, 1), (x, -9)), (0, 20), against=(), sense="default"
            ).sensed
        ),
    ],
)
def test_a_rectangle_that_changes_is_followed(kind, meets):
    world, rect = World(), kind((0, 0, 4, 4))
    world.add(rect)
    for before, x in (50, 0), (0, 20), (20, 30), (20, 30):
        rect[0] = x
        assert meets(world, x)
        assert not meets(world, before)
    world.remove(rect)
    assert not meets(world, 30)


def test_many_rectangles_are_followed_as_they_come_and_go(chance):
    world, rects = World("a", "b"), []
    for _ in range(300):
        rects.append(chance.choice((pygame.Rect, list))((*chance.pair(20), 5, 5)))
        world.add(rects[-1], chance.choice("ab"))
        world.add(chance.choice(rects), chance.choice("ab"))
        chance.choice(rects)[chance.randrange(4)] = chance.randint(1, 20)
        if len(rects) > 12:
            world.remove(rects.pop(chance.randrange(12)))
        if chance.random() < 0.1:
            world, rects = copy.deepcopy((world, rects))
        pairs = itertools.combinations(map(pygame.Rect, rects), 2)
        assert len(world.pairs()) == sum(a.colliderect(b) for a, b in pairs)


@pytest.mark.parametrize(
    ("kind", "width", "cause"),
    [(pygame.Rect, -4, "negative size"), (list, -4, "negative size"), (list, math.nan, "finite")],
)
def test_a_rectangle_that_has_gone_bad_is_named_and_can_be_mended(kind, width, cause):
    world, rect, hero = World("walls", "other"), kind((9, 0, 4, 4)), Sprite(Mask.rect(2, 2))
    world.add(rect, "walls")
    world.at((0, 0))
    rect[2] = width
    for _ in range(2):
        with pytest.raises(ValueError, match=f"a rectangle on the layer 'walls' .*{cause}"):
            world.move(hero, (20, 0), against=None)
    assert (hero.x, world.at((0, 0), against="other")) == (0, [])
    rect[2] = 4
    assert world.move(hero, (20, 0), against=None).wall.other is rect


def test_equal_tuples_are_one_rectangle():
    world = World()
    world.add((0, 0, 4, 4))
    world.add((0.0, 0.0, 4.0, 4.0))
    assert len(world) == 1
    assert world.raycast((9, 1), (-9, 1), ignore=(0, 0, 4, 4.0)) is None
    world.remove((0, 0, 4.0, 4))
    assert len(world) == 0


def test_sprites_are_known_by_identity_even_if_they_compare_equal():
    class Alike(Sprite):
        def __eq__(self, other):
            return True

    world = World()
    for _ in range(2):
        world.add(Alike(Mask.rect(1, 1)))
    assert len(world.pairs()) == 1


def test_shapes_of_very_different_sizes_are_paired():
    world, dot = World(), Sprite(Mask.rect(1, 1), (10**9, 10**9))
    everything, column = (-(2**30), -(2**30), 2**31, 2**31), (10**9, 0, 1, 2**30)
    for shape in (dot, everything, column):
        world.add(shape)
    assert world.pairs() == [(dot, everything), (dot, column), (everything, column)]


def test_cycles_through_data_are_collected():
    world, sprite = World(), Sprite(Mask.rect(2, 2))
    world.add(sprite)
    world.add((0, 5, 9, 9))
    sprite.data = (world, world.at((0, 0)), world.raycast((0, -5), (0, 5)))
    sprite.data += (world.move(sprite, (0, 9), against=None),)
    refs = weakref.ref(world), weakref.ref(sprite)
    del world, sprite
    gc.collect()
    assert not any(ref() for ref in refs)
    assert not any(isinstance(thing, World) and len(thing) == 2 for thing in gc.get_objects())


def test_pairs_with_shapes_taller_than_any_mask(chance):
    world = World("a", "b")
    for _ in range(60):
        tall = (*chance.pair(40), chance.randint(1, 9), chance.choice((65_536, 65_537, 10**8)))
        world.add(chance.choice((tall, chance.sprite(12, 40))), chance.choice("ab"))
    shapes, everywhere = list(world), (-999, -999, 2000, 2000)
    meets = [(a, b) for a in shapes for b in world.overlapping(a)]
    assert world.pairs() == [(a, b) for a, b in meets if shapes.index(a) < shapes.index(b)]
    first, second = (world.overlapping(everywhere, against=name) for name in "ab")
    assert world.pairs("a", "b") == [(a, b) for a, b in meets if a in first and b in second]


@pytest.mark.parametrize("count", [3, 31, 32, 33, 500])
def test_a_ray_passes_any_number_of_ignored_shapes(count):
    dots = [Sprite(Mask.rect(1, 1), (x, 0)) for x in range(count + 1)]
    world = World()
    for dot in dots:
        world.add(dot)
    assert world.raycast((-5, 0.5), (999, 0.5), ignore=dots[-2::-1]).other is dots[-1]
