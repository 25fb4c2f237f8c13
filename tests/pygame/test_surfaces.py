"""Blending on every kernel, and surfaces in every state."""

import child
import numpy as np
import pytest
from PIL import Image

from hitmask import Mask, Sprite
from hitmask._images import load_alpha, load_rgba

pygame = pytest.importorskip("pygame")

from actor_art import ORDERS, noise  # noqa: E402

from hitmask.pygame import draw, to_surface  # noqa: E402


def over(art, opacity, behind):
    """Porter-Duff "over" in whole numbers."""
    art, behind = art.astype(np.int64), behind.astype(np.int64)
    alpha = (art[..., 3:] * opacity + 254) // 255
    added, kept = alpha * 255, (255 - alpha) * behind[..., 3:]
    total = added + kept
    color = (art[..., :3] * added + behind[..., :3] * kept + total // 2) // np.maximum(total, 1)
    return np.where(alpha > 0, np.dstack([color, (total + 127) // 255]), behind)


@pytest.mark.usefixtures("kernel")
@pytest.mark.parametrize("seed", range(60))
def test_blending_is_exact(seed):
    rng = np.random.default_rng(seed)
    size = int(rng.choice([1, 7, 8, 9, 63, 64, 65, 131])), int(rng.choice([1, 5, 49]))
    image, screen = (noise(rng, size, rng.choice(ORDERS)) for _ in range(2))
    opacity = int(rng.choice([255, 255, 1, 128, 254]))
    image.set_alpha(opacity)
    if seed % 3 == 0:
        image.set_colorkey((255, 0, 255))
    solid, flip = rng.random(size[::-1]) < rng.choice([0.1, 0.9]), bool(seed % 2)
    art = load_rgba(image)
    art[..., 3] *= solid
    expected = over(art[:, ::-1] if flip else art, opacity, load_rgba(screen))
    draw(screen, image, Sprite(Mask.from_array(solid), flip_x=flip))
    assert (load_rgba(screen) == expected).all()


@pytest.mark.parametrize("cover", ["center", "any"])
def test_a_pose_looks_the_same_once_it_is_rasterized(cover):
    image = noise(np.random.default_rng(0), (90, 70), "RGBA")
    sprite = Sprite(Mask.from_image(image), (40, 30), angle=33, pivot="center", cover=cover)
    sampled, kept = (pygame.Surface((120, 100)) for _ in range(2))
    draw(sampled, image, sprite)
    sprite.footprint()
    draw(kept, image, sprite)
    assert (load_rgba(sampled) == load_rgba(kept)).all()


@pytest.mark.usefixtures("kernel")
@pytest.mark.parametrize("order", ORDERS)
@pytest.mark.parametrize("key", [None, (255, 0, 255)])
@pytest.mark.parametrize("threshold", [0, 127, 255])
def test_masks_read_in_place_have_the_right_pixels(order, key, threshold):
    whole = noise(np.random.default_rng(1), (150, 9), order)
    for part in (0, 0, 150, 9), (3, 2, 64, 5), (140, 8, 10, 1), (150, 9, 0, 0):
        image = whole.subsurface(part)
        image.set_colorkey(key)
        expected = Mask.from_array(load_alpha(image) > threshold)
        assert Mask.from_image(image, threshold=threshold) == expected
    assert not whole.get_locked()


@pytest.mark.parametrize("mode", ["RGBA", "RGB", "LA", "P"])
@pytest.mark.parametrize("size", [(5, 3), (0, 0)])
def test_to_surface(mode, size):
    pixels = np.random.default_rng(2).integers(0, 256, (3, 5, 4), np.uint8)
    image = Image.fromarray(pixels).convert(mode).crop((0, 0, *size))
    surface = to_surface(image)
    assert surface.get_size() == size
    assert surface.get_masks() == pygame.Surface((1, 1), pygame.SRCALPHA, 32).get_masks()
    assert (load_rgba(surface) == np.asarray(image.convert("RGBA"))).all()
    with pytest.raises(TypeError, match="image must be a Pillow image, not None"):
        to_surface(None)


def test_locked_surfaces_are_drawn_and_stay_locked():
    screen, image = pygame.Surface((4, 4)), pygame.Surface((2, 2))
    image.fill("red")
    screen.lock()
    pixels = pygame.surfarray.pixels2d(image)
    draw(screen, image, Sprite(Mask.rect(2, 2)))
    assert screen.get_at((1, 1)) == pygame.Color("red")
    assert (screen.get_locked(), image.get_locked(), pixels.shape) == (True, True, (2, 2))


@pytest.mark.parametrize("depth", [8, 16, 24, 32])
@pytest.mark.parametrize("side", [8, 33, 100, 300])
def test_a_run_length_encoded_surface_whose_pixels_move_at_each_lock(depth, side):
    image, dot = pygame.Surface((side, side), 0, depth), pygame.Surface((1, 1), 0, 32)
    if depth == 8:
        image.set_palette([(255, 0, 0), (0, 255, 0), (0, 0, 255)])
    image.fill("red")
    image.fill("green", (1, 2, side - 3, side - 4))
    dot.fill("blue")
    image.set_colorkey("red", pygame.RLEACCEL)
    expected, taken = Mask.from_image(image), []
    image.copy().blit(image, (0, 0))
    assert image.get_flags() & pygame.RLEACCEL
    for x in range(5):
        taken.append(bytearray(image.get_pitch() * side))  # likely where the pixels last were
        assert Mask.from_image(image) == expected
        draw(image, dot, Sprite(Mask.rect(1, 1), (x + 1, 3)))
        assert image.get_at((x + 1, 3)) == pygame.Color("blue")
    assert not image.get_locked()


def test_a_surface_may_be_its_own_image_while_it_turns():
    screen = noise(np.random.default_rng(3), (70, 60), "RGBX")
    twin, sprite = screen.copy(), Sprite(Mask.rect(70, 60), (35, 30), angle=100, pivot="center")
    draw(twin, screen, sprite)
    draw(screen, screen, sprite)
    assert (load_rgba(screen) == load_rgba(twin)).all()


def test_no_method_of_a_subclass_runs_while_the_pixels_are_held():
    overrides = {name: None for name in vars(pygame.Surface) if name.startswith("get_")}
    odd = type("Odd", (pygame.Surface,), overrides)
    screen, image = odd((4, 4), 0, 32), odd((2, 2), 0, 32)
    assert draw(screen, image, Sprite(Mask.from_image(image), (1, 1))) == (1, 1, 2, 2)


def test_an_odd_format_far_from_the_origin():
    screen, image = pygame.Surface((9, 9), 0, 24), pygame.Surface((2, 2))
    image.fill("red")
    sprite = Sprite(Mask.rect(2, 2), (2**30, 2**30), pivot=(-5, -5))
    assert draw(screen, image, sprite, offset=(-(2**30), -(2**30))) == (5, 5, 2, 2)
    assert screen.get_at((6, 6)) == pygame.Color("red")


DISPLAYS = """
import os
os.environ["SDL_VIDEODRIVER"] = "dummy"
import pygame
from hitmask.pygame import Pictures, draw

image = pygame.Surface((50, 50), pygame.SRCALPHA)
image.fill("red")
sprite, pictures = Sprite(Mask.rect(50, 50)), Pictures(image)
batch = Batch(pictures.masks, [(0, 0)])
screen = pygame.display.set_mode((900, 900))
near, far = screen.subsurface((10, 10, 50, 50)), screen.subsurface((800, 800, 50, 50))
packed = screen.subsurface((20, 20, 9, 9))
packed.set_colorkey("blue", pygame.RLEACCEL)
pygame.Surface((9, 9)).blit(packed, (0, 0))
assert pygame.display.set_mode((100, 100)) is screen
draw(packed, image, sprite)
assert screen.get_at((28, 28)) == pygame.Color("red") != screen.get_at((29, 29))
draw(near, image, sprite)
assert screen.get_at((59, 59)) == pygame.Color("red") != screen.get_at((60, 60))
draw(screen, near, sprite)
assert screen.get_at((0, 0)) == pygame.Color("red")
assert Mask.from_image(near, colorkey="red").count == 0

def refused(surface):
    for call, name in [
        (lambda: draw(surface, image, sprite), "surface"),
        (lambda: draw(image, surface, sprite), "image"),
        (lambda: Mask.from_image(surface), "source"),
        (lambda: pictures.draw(surface, batch), "surface"),
        (lambda: Pictures([image, surface]), "image"),
    ]:
        with pytest.raises(pygame.error, match=f"{name} has no pixels.*set_mode"):
            call()

refused(far)
pygame.display.quit()
for surface in screen, near, pygame.Surface.__new__(pygame.Surface):
    refused(surface)
print("done")
"""


def test_a_display_that_is_resized_or_closed():
    assert child.run(DISPLAYS).endswith("done\n")
