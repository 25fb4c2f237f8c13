"""Sprites and groups as games really write them: whatever pygame's own functions accept."""

import copy
import functools
import itertools
import random
from dataclasses import dataclass
from types import SimpleNamespace

import pytest

from hitmask import Mask, Sprite

pygame = pytest.importorskip("pygame")

from hitmask import pygame as ours  # noqa: E402

theirs = pygame.sprite


class Plain(theirs.Sprite):
    def __init__(self, name, position):
        super().__init__()
        self.name, self.rect = name, pygame.Rect(position, (9, 9))
        self.mask = pygame.Mask((9, 9), fill=True)


class Shadowing(Plain):
    def __init__(self, *args):
        super().__init__(*args)
        self.groups = self.alive = self.remove = self.add = self.update = ("taken", "over")


class Falsy(Plain):
    def __len__(self):
        return 0


class Armoured(Plain):
    @functools.wraps(theirs.Sprite.kill)
    def kill(self):
        if self.name % 2:
            super().kill()


class Decoy(Plain):
    def __init__(self, *args):
        super().__init__(*args)
        self.kill = theirs.Sprite().kill


class Duck:
    """No pygame sprite at all, with a list for a rect."""

    __slots__ = "mask", "name", "rect"

    def __init__(self, name, position):
        self.name, self.rect, self.mask = name, list(position), pygame.Mask((9, 9), fill=True)

    def kill(self):
        self.rect[0] += 500


class View:
    """A live view of a group, as a camera or a spatial index might be."""

    def __init__(self, sprites):
        self.group = theirs.Group(sprites)

    def __iter__(self):
        return iter(self.group.sprites())

    def sprites(self):
        return list(self)


class Paged(theirs.Group):
    """Killing one brings another into view."""

    def sprites(self):
        return super().sprites()[:20]


class Listed(list):
    sprites = list.copy


def unowned(sprites):
    group = copy.copy(theirs.Group())
    group.spritedict = dict.fromkeys(sprites)
    return group


def play(library, kind, container, dokilla, dokillb):
    rng = random.Random(1)
    everyone = [kind(name, (rng.randrange(60), rng.randrange(60))) for name in range(90)]
    a, b = container(everyone[:50]), container(everyone[40:])
    found = library.groupcollide(a, b, dokilla, dokillb, theirs.collide_mask)
    first = library.spritecollideany(everyone[0], b, theirs.collide_mask)
    hits = library.spritecollide(everyone[1], b, dokillb, theirs.collide_mask)
    groups = [*found, *found.values(), a, b, hits]
    assert found
    return [
        getattr(first, "name", None),
        *(each.name if hasattr(each, "name") else [one.name for one in each] for each in groups),
    ]


CONTAINERS = [theirs.Group, theirs.LayeredUpdates, View, Paged, Listed, unowned]
KINDS = [Plain, Shadowing, Falsy, Armoured, Decoy]


@pytest.mark.parametrize(("dokilla", "dokillb"), list(itertools.product([False, True], repeat=2)))
@pytest.mark.parametrize(
    ("kind", "container"), [*itertools.product(KINDS, CONTAINERS), (Duck, Listed)]
)
def test_the_result_is_pygames(kind, container, dokilla, dokillb):
    expected = play(theirs, kind, container, dokilla, dokillb)
    assert play(ours, kind, container, dokilla, dokillb) == expected


def test_a_sprite_that_hits_nothing_need_not_be_hashable():
    @dataclass
    class Bullet:
        rect: pygame.Rect
        mask: pygame.Mask

    wall = Plain(0, (0, 0))
    assert ours.groupcollide([Bullet(pygame.Rect(50, 0, 9, 9), wall.mask)], [wall], 1, 1) == {}


def test_a_group_with_only_a_sprites_method():
    wall = Plain(0, (0, 0))
    assert ours.spritecollide(wall, SimpleNamespace(sprites=lambda: [wall]), True) == [wall]


@pytest.mark.parametrize("more", [{}, {"image": "wall.png"}, {"mask": 0b101}])
def test_a_wall_with_no_pixels_gets_the_way_forward(more):
    hero, wall = Plain(0, (0, 0)), SimpleNamespace(rect=pygame.Rect(0, 0, 5, 5), **more)
    with pytest.raises(TypeError, match=r"pass collided=pygame\.sprite\.collide_rect"):
        ours.spritecollideany(hero, [wall])
    assert ours.spritecollideany(hero, [wall], collided=theirs.collide_rect) is wall


def test_to_sprite_takes_every_kind_of_pixels():
    ring = Mask.from_text(["###", "# #", "###"])
    image = ours.to_pygame_mask(ring).to_surface(unsetcolor=(9, 9, 9, 127))
    for pixels in {"mask": ring}, {"mask": ours.to_pygame_mask(ring)}, {"image": image}:
        sprite = ours.to_sprite(SimpleNamespace(rect=(-4.5, 7.75, 1, 1), **pixels))
        assert sprite.footprint() == (ring, (-4, 7))
        assert sprite.position == (-4.5, 7.75)
    turned = Sprite(ring, (5, 5), angle=30, scale=4)
    assert ours.to_sprite(turned).footprint() == turned.footprint()
    with pytest.raises(TypeError, match=r"str\.rect must be"):
        ours.to_sprite("hero")
