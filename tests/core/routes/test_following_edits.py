"""After any change to the world, a navigator answers as a new one does."""

import gc
import weakref

import numpy as np
import pygame
import pytest
from chance import world_of

from hitmask import Mask, Sprite, Terrain, World
from hitmask.pygame import Actor, WorldGroup

DOT = Sprite(Mask.rect(1, 1))
WATCHED = ("ground", "things")


class Game:
    """A world, with one method for each kind of edit."""

    def __init__(self, chance):
        self.chance, self.world = chance, World(*WATCHED, "ghosts")
        sizes = (200, 140), (129, 65), (64, 64), (1200, 40), (40, 1200)
        self.window = (*chance.pair(300), *chance.choice(sizes))
        body = chance.choice((Mask.rect(1, 1), Mask.circle(9), Mask.rect(70, 3)))
        self.hero = Sprite(body, pivot=chance.choice((None, "center", (-80, 70))))
        self.grounds = [Terrain(), Terrain.from_mask(Mask.circle(60), self.place())]
        self.sprites = [Sprite(chance.mask(40), self.place()) for _ in range(4)]
        self.rects = [pygame.Rect(self.rect()), list(self.rect())]
        self.shapes = [*self.grounds, *self.sprites, *self.rects, self.rect(), self.hero]
        for shape in self.shapes:
            self.world.add(shape, chance.choice(WATCHED))
        self.goal = self.place()
        self.guide = self.new_guide()

    def new_guide(self):
        return self.world.navigator(self.hero, against=WATCHED, within=self.window)

    def place(self):
        """Where the body can reach, or a little further."""
        x, y, width, height = self.window
        dx, dy = np.subtract(self.hero.box[:2], self.hero.position).astype(int).tolist()
        return (
            x + dx + self.chance.randint(-30, width + 30),
            y + dy + self.chance.randint(-30, height + 30),
        )

    def rect(self):
        return (*self.place(), *(self.chance.choice((1, 3, 20, 64, 150)) for _ in "xy"))

    def brush(self):
        return self.chance.choice((self.rect(), Sprite(self.chance.mask(50), self.place())))

    def carve(self):
        self.chance.choice(self.grounds).carve(self.brush())

    def fill(self):
        self.chance.choice(self.grounds).fill(self.brush())

    def grow(self):
        far = self.chance.pair(self.chance.choice((1000, 10**5, 10**9)))
        self.chance.choice(self.grounds).fill((*far, 3, 3))

    def empty(self):
        ground = self.chance.choice(self.grounds)
        ground.carve(ground.bounds or ground)

    def flood(self):
        """Whole nodes of the quadtree become solid, and then a hole is dug."""
        ground = self.chance.choice(self.grounds)
        ground.fill((-4096, -4096, 8192, 8192))
        ground.carve((*self.place(), 150, 150))

    def add(self):
        """It may be there already, on that layer or another."""
        shape, layer = self.chance.choice(self.shapes), self.chance.choice(self.world.layers)
        self.world.add(shape, layer, one_way=self.chance.random() < 0.3)

    def remove(self):
        self.world.remove(self.chance.choice(self.shapes))

    def replace(self):
        """The old sprite is freed, and the new one may get its address."""
        self.world.remove(self.sprites[0])
        self.sprites[0] = self.shapes[2] = None
        self.sprites[0] = self.shapes[2] = Sprite(self.chance.mask(40), self.place())
        self.world.add(self.sprites[0], "things")

    def switch_one_way(self):
        layer = self.chance.choice(WATCHED)
        for shape in self.world.overlapping((-9999, -9999, 20_000, 20_000), against=layer):
            self.world.add(shape, layer, one_way=self.chance.random() < 0.5)

    def move(self):
        sprite = self.chance.choice(self.sprites)
        nudged = np.add(sprite.position, self.chance.point(2))
        sprite.position = self.chance.choice((self.place(), nudged, (9000, 9000)))

    def glide(self):
        self.world.glide(self.chance.choice(self.sprites), self.chance.point(30), against="ground")

    def pose(self):
        setattr(
            self.chance.choice(self.sprites), *self.chance.choice([*self.chance.pose().items()])
        )

    def new_mask(self):
        self.chance.choice(self.sprites).mask = self.chance.mask(60)

    def new_body_mask(self):
        body_mask = self.chance.choice((None, Mask.circle(self.chance.randint(1, 90))))
        self.chance.choice(self.sprites).body_mask = body_mask

    def change_a_rect(self):
        self.chance.choice(self.rects)[:] = self.rect()

    def check(self, members="free nearest route directions"):
        """In any order, as each member must catch up by itself."""
        points = [
            np.add(self.window[:2], (self.chance.random() * self.window[2], y)) for y in (0, 39)
        ]
        x, y, width, height = self.window
        grid = np.mgrid[x : x + width : 9j, y : y + height : 9j].T
        asks = {
            "free": lambda guide: guide.free,
            "nearest": lambda guide: [guide.nearest(point) for point in points],
            "route": lambda guide: [guide.route(point, self.goal) for point in points],
            "directions": lambda guide: guide.directions(grid, self.goal).tolist(),
        }
        new, names = self.new_guide(), members.split()
        for name in self.chance.sample(names, len(names)):
            assert asks[name](self.guide) == asks[name](new), name


EDITS = [
    *("carve", "fill", "grow", "empty", "flood", "add", "remove", "replace", "switch_one_way"),
    *("move", "glide", "pose", "new_mask", "new_body_mask", "change_a_rect"),
]


@pytest.mark.parametrize("edit", EDITS)
def test_one_kind_of_edit(chance, edit):
    for _ in range(5):
        game = Game(chance)
        for _ in range(8):
            game.check()
            getattr(game, edit)()
        game.check()


def test_any_edits_between_any_questions(chance):
    for _ in range(25):
        game = Game(chance)
        for _ in range(30):
            for edit in chance.choices(EDITS, k=chance.choice((1, 2, 3, 12))):
                getattr(game, edit)()
            game.check(chance.choice(("free", "nearest", "route", "directions")))
        game.check()


def test_a_layer_that_is_compacted(chance):
    game = Game(chance)
    for _ in range(4):
        crowd = [Sprite(Mask.rect(2, 2), game.place()) for _ in range(400)]
        for sprite in crowd:
            game.world.add(sprite, "things")
        chance.shuffle(crowd)
        while len(crowd) > 5:
            game.check()
            for _ in range(min(chance.choice((1, 40, 300)), len(crowd) - 5)):
                game.world.remove(crowd.pop())
            crowd[0].position = game.place()
            game.world.at((0, 0))
    game.check()


def test_one_pixel_is_seen_wherever_it_lies_among_the_tiles():
    ground, body = Terrain(), Sprite(Mask.rect(3, 3), pivot="center")
    ground.fill((-20, -20, 1, 1))
    guide = world_of(ground).navigator(body, against=None, within=(-64, -64, 128, 128))
    before = guide.free
    near = (-66, -65, -64, -2, -1, 0, 1, 63, 64, 65)
    for x, y in ((x, y) for x in near for y in near):
        ground.fill((x, y, 1, 1))
        assert guide.free == before - Mask.rect(3, 3).crop((-63 - x, -63 - y, 128, 128))
        ground.carve((x, y, 1, 1))
        assert guide.free == before


def test_a_way_opens_and_closes():
    wall = Terrain.from_mask(Mask.rect(4, 200), (100, 0))
    guide = world_of(wall).navigator(Sprite(Mask.rect(5, 5)), against=None, within=(0, 0, 200, 196))
    for edit, is_open in (wall.carve, True), (wall.fill, False), (wall.carve, True):
        edit((100, 150, 4, 5))
        assert bool(guide.route((0, 0), (199, 0))) == is_open
        assert guide.directions((0, 0), (199, 0)).any() == is_open


def test_navigators_of_one_world_each_catch_up_by_themselves(chance):
    game = Game(chance)
    guides = [game.new_guide() for _ in range(3)]
    for _ in range(60):
        getattr(game, chance.choice(EDITS))()
        game.guide = chance.choice(guides)
        game.check("free")


def test_a_mask_from_free_is_not_changed_by_later_edits(chance):
    game, kept = Game(chance), []
    for _ in range(40):
        free = game.guide.free
        kept.append((free, free.to_array().copy()))
        getattr(game, chance.choice(("fill", "carve", "move")))()
    del game
    assert len({free for free, _ in kept}) > 1
    assert all(np.array_equal(free.to_array(), picture) for free, picture in kept)


def test_a_dropped_navigator_is_freed_at_once(chance):
    game = Game(chance)
    game.check()
    guide = weakref.ref(game.guide)
    del game.guide
    assert guide() is None


def test_a_cycle_through_an_actor_is_freed():
    world = World("walls", "actors")
    actor = Actor(pygame.Surface((4, 4)), (0, 0))
    world.add(actor, "actors")
    actor.guide = world.navigator(actor, against=WorldGroup(world, "walls"), within=(0, 0, 9, 9))
    assert actor.guide.free.count == 81
    references = [weakref.ref(each) for each in (actor.guide, actor, world)]
    del actor, world
    gc.collect()
    assert [each() for each in references] == [None] * 3


def test_a_cycle_through_a_sprites_data_is_freed():
    """The collector clears weak references even to what it then fails to free."""

    class Witness:
        pass

    sprite = Sprite(DOT.mask)
    sprite.data = world_of(sprite).navigator(sprite, against=None, within=(0, 0, 9, 9)), Witness()
    assert sprite.data[0].free.count == 81
    del sprite
    gc.collect()
    assert not any(type(each) is Witness for each in gc.get_objects())


def test_it_outlives_the_users_world_and_sprite():
    wall = Terrain.from_mask(Mask.rect(1, 9), (4, 0))
    guide = world_of(wall).navigator(Sprite(DOT.mask), against=None, within=(0, 0, 9, 9))
    gc.collect()
    assert guide.route((0, 0), (8, 0)) is None
    wall.carve((4, 0, 1, 1))
    assert guide.free.count == 73
