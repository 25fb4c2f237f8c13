"""Pygame Zero's actors, against what the real package draws."""

import random
from types import SimpleNamespace

import numpy as np
import pytest

pygame = pytest.importorskip("pygame")
pytest.importorskip("pgzero", reason="Pygame Zero is not installed")

from pgzero import game, loaders  # noqa: E402
from pgzero.actor import Actor  # noqa: E402

from hitmask import pygame as ours  # noqa: E402

SIZE = (200, 200)
ANCHORS = [None, ("left", "top"), ("right", "bottom"), ("center", "bottom"), (3, 17.5)]


@pytest.fixture(autouse=True)
def pictures(monkeypatch):
    def load(name):
        rng = np.random.default_rng(int(name))
        image = pygame.Surface(rng.integers(5, 40, 2).tolist(), pygame.SRCALPHA)
        image.fill("white")
        pygame.surfarray.pixels_alpha(image)[...] = 255 * (rng.random(image.get_size()) < 0.15)
        return image

    monkeypatch.setattr(loaders, "images", SimpleNamespace(load=load))
    monkeypatch.setattr(game, "screen", None)


def cast(seed, count):
    rng, actors = random.Random(seed), []
    for _ in range(count):
        position = rng.uniform(75, 125), rng.uniform(75, 125)
        actors.append(Actor(str(rng.randrange(99)), position, rng.choice(ANCHORS)))
        actors[-1].angle = rng.choice([0, 90, 45, rng.uniform(-720, 720)])
    return actors


def drawn(actor):
    game.screen = pygame.Surface(SIZE)
    actor.draw()
    return pygame.surfarray.array_red(game.screen).T > 0


@pytest.mark.parametrize("seed", range(5))
def test_actors_collide_where_their_drawn_pixels_meet(seed):
    actors = cast(seed, 20)
    pixels = {actor: drawn(actor) for actor in actors}
    expected = {a: [b for b in actors if (pixels[a] & pixels[b]).any()] for a in actors}
    assert 30 < sum(map(len, expected.values())) < 300
    assert ours.groupcollide(actors, actors, False, False) == expected
    for a in actors:
        assert ours.spritecollide(a, actors, False) == expected[a]
        assert ours.spritecollideany(a, actors) is expected[a][0]
        assert [b for b in actors if ours.collide_mask(a, b)] == expected[a]


@pytest.mark.parametrize("shift", [0, -90.6])
def test_to_sprite_has_the_drawn_pixels(shift):
    for actor in cast(7, 60):
        actor.x += shift
        actor.y += shift
        mask, (x, y) = ours.to_sprite(actor).footprint()
        assert (mask.crop((-x, -y, *SIZE)).to_array() == drawn(actor)).all()


@pytest.mark.parametrize("own", [{"rect": pygame.Rect(0, 0, 1, 1)}, {"mask": 5}, {"groups": ()}])
def test_attributes_that_a_game_adds_do_not_matter(own):
    (actor,) = cast(1, 1)
    before = ours.to_sprite(actor).footprint()
    vars(actor).update(own)
    assert ours.to_sprite(actor).footprint() == before


def test_the_overlay_takes_actors():
    (actor,) = cast(2, 1)
    screen = pygame.Surface(SIZE)
    ours.draw_overlay(screen, [actor])
    assert pygame.surfarray.array2d(screen).T[drawn(actor)].all()


def test_a_release_that_keeps_its_picture_elsewhere():
    (actor,) = cast(3, 1)
    del actor._surf
    with pytest.raises(TypeError, match="this release of Pygame Zero"):
        ours.collide_mask(actor, actor)
