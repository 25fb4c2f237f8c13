"""A plain pygame game needs neither NumPy nor Pillow, and is told how to convert what it has."""

import subprocess
import sys
from pathlib import Path

import pytest
from PIL import Image

from hitmask import Batch, Mask, Sprite, Terrain, World

pygame = pytest.importorskip("pygame")

from hitmask import pygame as ours  # noqa: E402

GAME = """
import sys
sys.modules.update(numpy=None, PIL=None)  # as if they were not installed
import pygame
from hitmask import *
from hitmask.pygame import *

screen, world = pygame.Surface((64, 64), 0, 32), World("solid", "actors")
world.add(Terrain.from_mask(Mask.rect(64, 4), (0, 60)), "solid")
actors, plain = WorldGroup(world, "actors"), pygame.sprite.Sprite()
for path in sys.argv[1:]:
    image = pygame.image.load(path)
    actor = Actor(image, (30, 30), actors, angle=20)
    for mover in actor.walk, actor.bounce:
        mover(against="solid", gravity=99)
    assert actor.glide(against="solid").floor.normal
    actor.rect.y -= 5
    draw(screen, image, Sprite(Mask.from_image(image), flip_x=True))
    plain.image, plain.rect = image, image.get_rect(center=actor.rect.center)
    assert collide_mask(plain, actor) and actor.contact(to_sprite(plain)).point
    assert from_pygame_mask(to_pygame_mask(actor.mask)) == actor.mask
actors.draw(screen)
draw_all(screen, [*actors, plain])
assert spritecollide(plain, actors, False) and spritecollideany(plain, actors)
assert groupcollide([plain], actors, False, True)
try:
    Sprite(image)
except TypeError as error:
    print(error)
"""


def test_a_game_without_numpy_or_pillow(tmp_path):
    paths = [tmp_path / f"{mode}.png" for mode in ("RGBA", "RGB", "P", "L", "LA")]
    for path in paths:
        Image.new("RGBA", (9, 9), "red").convert(path.stem).save(path)
    done = subprocess.run([sys.executable, "-c", GAME, *paths], capture_output=True, text=True)
    assert "Mask.from_image" in done.stdout, done.stderr


SURFACE, PYGAME_MASK, DOT = pygame.Surface((2, 2)), pygame.Mask((2, 2)), Mask.rect(1, 1)
WANT_A_MASK = [
    Sprite,
    Terrain.from_mask,
    lambda value: DOT.overlaps(value, (0, 0)),
    ours.to_pygame_mask,
    lambda value: setattr(Sprite(DOT), "mask", value),
    lambda value: Sprite(DOT, body_mask=value),
    lambda value: Batch(value, []),
    lambda value: Batch([value], []),
]
WANT_A_SPRITE = [
    World().add,
    World().remove,
    World().overlapping,
    Terrain().carve,
    Sprite(DOT).overlaps,
    Sprite(DOT).contact,
    lambda value: World().walk(value, (0, 0), against=None),
    lambda value: ours.draw(SURFACE, SURFACE, value),
]


@pytest.mark.parametrize("call", WANT_A_MASK + WANT_A_SPRITE)
@pytest.mark.parametrize(
    ("value", "cure"),
    [
        (SURFACE, "Mask.from_image"),
        ("hero.png", "Mask.from_image"),
        (Path("hero.png"), "Mask.from_image"),
        (PYGAME_MASK, "hitmask.pygame.from_pygame_mask"),
        (pygame.sprite.Sprite(), "hitmask.pygame.to_sprite"),
    ],
    ids=range(5),
)
def test_an_error_names_the_call_that_converts(call, value, cure):
    with pytest.raises(TypeError, match=cure):
        call(value)


def test_errors_for_an_image():
    with pytest.raises(TypeError, match="from_pygame_mask"):
        Mask.from_image(PYGAME_MASK)
    with pytest.raises(TypeError, match=r"pygame\.image\.load"):
        ours.draw(SURFACE, "hero.png", Sprite(DOT))
    with pytest.raises(TypeError, match="to_surface"):
        ours.Actor(Image.new("RGB", (1, 1)), (0, 0))
    with pytest.raises(TypeError, match=r"pygame\.mask\.from_surface"):
        ours.from_pygame_mask(SURFACE)
