import gc
import operator
import random
from types import SimpleNamespace

import numpy as np
import pytest

from hitmask import Mask, Sprite
from hitmask._core import Collider

pygame = pytest.importorskip("pygame")

from hitmask import pygame as ours  # noqa: E402

theirs = pygame.sprite
RECTS = [pygame.Rect, *([pygame.FRect] if hasattr(pygame, "FRect") else [])]
KINDS = ["pygame", "hitmask", "image", "mixed"]


class Actor(theirs.Sprite):
    def __init__(self, mask, position=(0, 0), name=None, rect=pygame.Rect):
        super().__init__()
        self.mask, self.name = mask, name
        self.rect = rect(position, (3, 3))  # pygame ignores its size


def block(width=4, height=4):
    return pygame.Mask((width, height), fill=True)


def noise(rng, side):
    shape = rng.randint(1, side), rng.randint(1, side)
    density = rng.choice([0.02, 0.1, 0.9])
    return Mask.from_array(np.random.default_rng(rng.getrandbits(32)).random(shape) < density)


def dress(actor, kind):
    """Gives an actor the same pixels in another form."""
    if kind == "hitmask":
        actor.mask = ours.from_pygame_mask(actor.mask)
    elif kind == "image":
        actor.image = actor.mask.to_surface(setcolor=(9, 9, 9, 128), unsetcolor=(9, 9, 9, 127))
        del actor.mask
    return actor


def scene(seed, kind, count, *, side=40, room=120, actor=Actor):
    """The same pixels and places for any `kind`."""
    rng, wardrobe = random.Random(seed), random.Random(seed)
    masks = [ours.to_pygame_mask(noise(rng, side)) for _ in range(12)]
    actors = []
    for name in range(count):
        position = rng.randint(-room, room), rng.randint(-room, room)
        actors.append(actor(rng.choice(masks), position, name, rng.choice(RECTS)))
        dress(actors[-1], wardrobe.choice(KINDS) if kind == "mixed" else kind)
    return actors


def names(result):
    if isinstance(result, dict):
        return [(key.name, names(hits)) for key, hits in result.items()]
    return [each.name for each in result]


@pytest.mark.parametrize("kind", KINDS)
def test_collide_mask_finds_pygames_pixel(kind):
    plain, dressed = (scene(1, each, 60, side=200, room=70) for each in ("pygame", kind))
    expected = [theirs.collide_mask(a, b) for a in plain for b in plain]
    assert [ours.collide_mask(a, b) for a in dressed for b in dressed] == expected
    assert 500 < expected.count(None) < 3100


@pytest.mark.parametrize("kind", KINDS)
@pytest.mark.parametrize("dokill", [False, True])
def test_one_against_a_group(kind, dokill):
    def play(library, kind, collided):
        actors = scene(2, kind, 120)
        group = theirs.Group(actors[10:])
        for actor in actors[:40]:
            first = library.spritecollideany(actor, group, collided)
            yield first and first.name
            yield names(library.spritecollide(actor, group, dokill, collided)), names(group)

    assert list(play(ours, kind, None)) == list(play(theirs, "pygame", theirs.collide_mask))


class Tough(Actor):
    """Survives its first hit, and is knocked aside."""

    hurt = False

    def kill(self):
        if self.hurt:
            super().kill()
        self.hurt = True
        self.rect.x += 15


class Splitter(Actor):
    """Leaves a small one behind, and pushes the others."""

    def kill(self):
        place = self.rect.topleft
        for group in self.groups():
            for other in group:
                other.rect.y += 2
            group.add(Actor(block(9, 9), place, f"part of {self.name}"))
        super().kill()


def sometimes(special):
    return lambda mask, at, name, rect: (Actor if name % 4 else special)(mask, at, name, rect)


class Jostling(theirs.Group):
    def remove_internal(self, sprite):
        super().remove_internal(sprite)
        for other in self:
            other.rect.x += 1


@pytest.mark.parametrize("kind", KINDS)
@pytest.mark.parametrize("dokilla", [False, True])
@pytest.mark.parametrize("dokillb", [False, True])
@pytest.mark.parametrize(
    ("actor", "group"),
    [
        (Actor, theirs.Group),
        (Actor, theirs.LayeredUpdates),
        (Actor, Jostling),
        (sometimes(Tough), theirs.Group),
        (sometimes(Splitter), theirs.Group),
    ],
)
@pytest.mark.parametrize("cut", ["apart", "shared", "same", "lopsided"])
def test_group_against_group(kind, dokilla, dokillb, actor, group, cut):
    def play(library, kind, collided):
        actors = scene(3, kind, 100, room=90, actor=actor)
        first = group(actors[: 90 if cut == "lopsided" else 60])
        start = {"apart": 60, "shared": 30, "lopsided": 90}.get(cut)
        second = group(actors[start:]) if start else first
        result = library.groupcollide(first, second, dokilla, dokillb, collided)
        return names(result), names(first), names(second), [each.rect for each in actors]

    expected = play(theirs, "pygame", theirs.collide_mask)
    assert play(ours, kind, None) == expected
    assert expected[0]


@pytest.mark.parametrize("dokill", [False, True])
def test_collided_is_called_as_pygame_calls_it(dokill):
    def play(library):
        calls = []

        def collided(a, b):
            calls.append((a.name, b.name))
            return (a.name + b.name) % 7 == 0

        actors = scene(4, "pygame", 30)
        first, second = theirs.Group(actors[:20]), theirs.Group(actors[10:])
        one = library.spritecollideany(actors[0], second, collided).name
        some = names(library.spritecollide(actors[1], second, dokill, collided))
        every = names(library.groupcollide(first, second, dokill, dokill, collided))
        return one, some, every, calls, names(first), names(second)

    assert play(ours) == play(theirs)


@pytest.mark.parametrize("collided", [theirs.collide_mask, ours.collide_mask])
def test_either_collide_mask_means_the_pixel_test(collided):
    a, b = Actor(Mask.rect(4, 4)), Actor(block(), (3, 3))
    assert ours.groupcollide([a], [b], False, False, collided) == {a: [b]}
    assert ours.spritecollide(a, [b], False, collided=collided) == [b]


def test_ours_serves_as_pygames_collided():
    a, b = Actor(Mask.rect(4, 4)), Actor(block())
    assert theirs.spritecollide(a, [b], False, ours.collide_mask) == [b]


@pytest.mark.parametrize("container", [list, tuple, iter])
@pytest.mark.parametrize("actor", [Actor, Splitter])
def test_lists_as_groups(container, actor):
    a, b, target = (actor(block()) for _ in range(3))
    first, second = [a, b], [target]
    collide = ours.groupcollide
    assert collide(container(first), container(second), True, False) == {a: second, b: second}
    assert collide(container(first), container(second), False, True) == {a: second, b: second}
    assert ours.spritecollide(a, container(first), True) == [a, b]
    assert ours.spritecollideany(a, container([])) is None
    assert collide(container([]), container(second), True, True) == {}


@pytest.mark.parametrize(
    ("left", "right", "hit"), [(0.9, 4.1, False), (-0.9, 3.9, True), (-4.9, -0.5, False)]
)
def test_each_top_left_is_truncated_on_its_own(left, right, hit):
    a, b = (SimpleNamespace(mask=block(), rect=(x, 0, 4, 4)) for x in (left, right))
    assert (ours.collide_mask(a, b) is not None) == hit


@pytest.mark.parametrize("kind", ["pygame", "image"])
def test_changes_are_seen_at_once(kind):
    a, b = dress(Actor(block()), kind), Actor(block(1, 1), (2, 2))
    for solid in True, False, True:
        if kind == "image":
            a.image.set_at((2, 2), (0, 0, 0, 255 * solid))
        else:
            a.mask.set_at((2, 2), solid)
        assert bool(ours.collide_mask(a, b)) == solid
        assert bool(ours.spritecollideany(b, [a])) == solid
        assert bool(ours.groupcollide([a], [b], False, False)) == solid


def test_a_colour_key_and_a_mask_of_none():
    a, b = Actor(None), Actor(block())
    a.image = pygame.Surface((4, 4))
    a.image.set_at((3, 1), "red")
    a.image.set_colorkey("black")
    assert ours.collide_mask(a, b) == (3, 1)


@pytest.mark.parametrize("size", [(0, 0), (0, 500), (500, 0)])
def test_masks_of_no_size(size):
    a, b = Actor(pygame.Mask(size)), Actor(block(99, 99), (-9, -9))
    assert ours.collide_mask(a, b) is ours.collide_mask(b, a) is None
    assert ours.groupcollide([a, b], [a], False, False) == {}


def test_a_rect_that_is_computed():
    class Follower(theirs.Sprite):
        mask = block()
        rect = property(lambda self: pygame.Rect(50, 50, 4, 4))

    class Intercepting(Actor):
        def __getattribute__(self, name):
            return Follower().rect if name == "rect" else super().__getattribute__(name)

    actors = [Follower(), Actor(block()), Intercepting(block())]
    target = Actor(block(), (52, 52))
    assert list(ours.groupcollide(actors, [target], False, False)) == [actors[0], actors[2]]


class Both(Sprite, theirs.Sprite):
    def __init__(self, *args, **options):
        Sprite.__init__(self, *args, **options)
        theirs.Sprite.__init__(self)
        self.rect = pygame.Rect(999, 999, 1, 1)


@pytest.mark.parametrize("kind", KINDS)
def test_our_sprites_have_their_footprints(kind):
    rng = random.Random(5)
    posed = [
        Both(noise(rng, 40), (rng.uniform(-99, 99), rng.uniform(-99, 99)), angle=rng.uniform(0, 99))
        for _ in range(40)
    ]
    for name, sprite in enumerate(posed):
        sprite.name = f"posed {name}"
    everyone = posed + scene(5, kind, 40)
    found = ours.groupcollide(everyone, everyone, False, False)
    twins = [
        Actor(ours.to_pygame_mask(each.footprint()[0]), each.box[:2], each.name) for each in posed
    ]
    twins += scene(5, "pygame", 40)
    assert names(found) == names(theirs.groupcollide(twins, twins, 0, 0, theirs.collide_mask))
    assert [ours.collide_mask(a, b) for a in everyone for b in everyone] == [
        theirs.collide_mask(a, b) for a in twins for b in twins
    ]


def test_our_sprites_can_be_killed():
    blade, target = Sprite(Mask.rect(30, 2), angle=-90), Both(Mask.rect(4, 4), (-3, 20))
    group = theirs.Group(target)
    assert ours.groupcollide([blade], group, False, True) == {blade: [target]}
    assert not group


def test_a_mask_remade_while_the_sprites_are_read():
    victim = Actor(block(3000, 3000))

    class Vandal:
        rect = (2000, 2000, 4, 4)

        @property
        def mask(self):
            victim.mask.__init__((0, 3000))
            return block()

    assert ours.groupcollide([victim], [Vandal()], False, False) == {}
    victim.mask = block(3000, 3000)
    assert ours.spritecollide(victim, [Vandal()], False) == []


def test_a_subclass_cannot_misstate_a_masks_size():
    class Boastful(pygame.mask.Mask):
        def get_size(self):
            return 5000, 5000

    a = Actor(Boastful((4, 4), fill=True))
    assert ours.collide_mask(a, Actor(block(), (3, 3))) == (3, 3)
    assert ours.collide_mask(a, Actor(block(), (3000, 3000))) is None


def test_masks_in_words_of_32_bits_as_on_windows():
    class Narrow(np.ndarray):
        get_size = operator.attrgetter("mask_size")

    def narrow(mask):
        bits = mask.crop((0, 0, -(-mask.width // 32) * 32, mask.height)).to_array()
        words = np.packbits(bits, axis=1, bitorder="little").view("<u4").T.copy().view(Narrow)
        words.mask_size = mask.size
        return words

    collider = Collider(Narrow, pygame.Surface, None, None)
    wide, actors = (tuple(scene(6, "hitmask", 60, side=150)) for _ in range(2))
    for actor in actors[::3] + actors[1::3]:
        actor.mask = narrow(actor.mask)
    found = collider.hits(actors, actors, actors)
    assert names(found) == names(ours.groupcollide(wide, wide, 0, 0))


@pytest.mark.parametrize(
    ("change", "error", "message"),
    [
        ({"rect": None}, TypeError, r"Actor\.rect must be a pygame\.Rect"),
        ({"rect": (float("nan"), 0, 1, 1)}, ValueError, "rect must be finite"),
        ({"mask": "ship.png"}, TypeError, r"Actor\.mask must be a hitmask\.Mask or"),
        ({"mask": None}, TypeError, r"Actor\.image must be a pygame\.Surface"),
    ],
)
def test_bad_sprites(change, error, message):
    good, bad = Actor(block()), Actor(block())
    for name, value in change.items():
        setattr(bad, name, value)
    group = theirs.Group(good, bad)
    with pytest.raises(error, match=message):
        ours.collide_mask(good, bad)
    with pytest.raises(error, match=message):
        ours.spritecollide(good, group, False)
    with pytest.raises(error, match=message):
        ours.groupcollide(group, group, True, True)
    assert len(group) == 2
    assert gc.isenabled()


@pytest.mark.parametrize("kind", KINDS)
@pytest.mark.parametrize("far", [2**30, 2**31 - 200, -(2**30), 200 - 2**31])
def test_sprites_that_have_left_the_world_collide_as_in_pygame(kind, far):
    plain, dressed = (scene(3, each, 60, room=40) for each in ("pygame", kind))
    for actor in plain + dressed:
        x, y, _, _ = map(int, actor.rect)
        actor.rect = pygame.Rect(x, y + far * (actor.name % 3) // 2, 1, 1)
    expected = names(theirs.groupcollide(plain, plain, False, False, theirs.collide_mask))
    assert names(ours.groupcollide(dressed, dressed, False, False)) == expected
    assert [(a.name, names(ours.spritecollide(a, dressed, False))) for a in dressed] == [
        (a.name, dict(expected).get(a.name, [])) for a in plain
    ]


@pytest.mark.parametrize("kind", ["pygame", "hitmask"])
def test_a_rect_of_floats_may_be_any_distance_away(kind):
    actors = [dress(Actor(block()), kind) for _ in range(4)]
    for actor, y in zip(actors, [0, 2.0**32, 1e30, -1e30], strict=True):
        actor.rect = (0.0, y, 4.0, 4.0)
    assert ours.groupcollide(actors, actors, False, False) == {each: [each] for each in actors}


@pytest.mark.parametrize("kind", ["pygame", "image"])
def test_a_level_may_be_wider_than_our_own_masks(kind):
    level, hero = Actor(pygame.Mask((70_000, 3))), Actor(block(), (69_990, 0))
    level.mask.set_at((69_992, 1))
    assert ours.collide_mask(dress(level, kind), hero) == (69_992, 1)
    assert ours.groupcollide([hero], [level], False, False) == {hero: [level]}


def test_bad_arguments():
    actor = Actor(block())
    with pytest.raises(TypeError, match="groupb must be a Group or a list"):
        ours.groupcollide([actor], actor, False, False)
    with pytest.raises(TypeError, match="collided must be a function"):
        ours.spritecollideany(actor, [actor], True)
    with pytest.raises(TypeError, match=r"call hitmask\.Sprite\.__init__"):
        ours.collide_mask(actor, Both.__new__(Both))
