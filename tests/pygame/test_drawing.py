import itertools
import random

import numpy as np
import pytest

from hitmask import Mask, Sprite

pygame = pytest.importorskip("pygame")

from actor_art import FORMATS  # noqa: E402

from hitmask.pygame import draw  # noqa: E402

SIZE = (70, 60)
BACK, INK = (0, 0, 255), (255, 255, 0)


def filled(size, color, format="RGBA"):
    surface = pygame.Surface(size, *FORMATS[format])
    if format == "palette":
        surface.set_palette([(9, 9, 9), BACK, INK, (255, 0, 255), *[(9, 9, 9)] * 252])
    surface.fill(color)
    return surface


def numbered(width, height):
    """Each pixel holds its own coordinates."""
    image = filled((width, height), INK)
    for x, y in itertools.product(range(width), range(height)):
        image.set_at((x, y), (x, y, 7))
    return image


def colors(surface):
    return pygame.surfarray.array3d(surface).swapaxes(0, 1)


def painted(surface):
    return (colors(surface) != BACK).any(axis=2)


def footprint(sprite, offset=(0, 0)):
    mask, (x, y) = sprite.footprint()
    return mask.crop((-x - offset[0], -y - offset[1], *SIZE)).to_array()


def random_sprite(seed):
    rng = random.Random(seed)
    shape = rng.randint(1, 40), rng.randint(1, 70)
    return Sprite(
        Mask.from_array(np.random.default_rng(seed).random(shape) < rng.choice([0.1, 0.6])),
        (rng.uniform(-5, 75), rng.uniform(-5, 65)),
        angle=rng.choice([0, 90, 180, 45, rng.uniform(-360, 360), rng.uniform(-360, 360)]),
        scale=rng.choice([1, 1, 2, 0.5, 0.07, (rng.uniform(0.2, 4), rng.uniform(0.2, 4))]),
        flip_x=rng.random() < 0.5,
        flip_y=rng.random() < 0.5,
        pivot=rng.choice([None, "center", (3.25, 1.5)]),
        snap=rng.choice(["floor", "trunc", "round"]),
        cover=rng.choice(["center", "any"]),
    )


@pytest.mark.parametrize("seed", range(200))
def test_paints_the_footprint_in_the_colours_of_solid_pixels(seed):
    sprite, screen, offset = random_sprite(seed), filled(SIZE, BACK, "RGB"), (seed % 7, -3)
    area = draw(screen, numbered(*sprite.mask.size), sprite, offset=offset)
    assert (painted(screen) == footprint(sprite, offset)).all()
    for y, x in np.argwhere(painted(screen)).tolist():
        source = tuple(screen.get_at((x, y)))[:2]
        assert area.collidepoint(x, y)
        assert sprite.mask.contains(source)
        if sprite.cover == "center":
            local = sprite.to_local((x - offset[0] + 0.5, y - offset[1] + 0.5))
            assert source == tuple(np.floor(np.add(local, 1e-7)))


@pytest.mark.parametrize("image_format", FORMATS)
@pytest.mark.parametrize("screen_format", FORMATS)
def test_every_format(image_format, screen_format):
    image = filled((21, 9), INK, image_format)
    image.fill((255, 0, 255), (3, 2, 9, 4))
    image.set_colorkey((255, 0, 255))
    sprite = Sprite(Mask.from_image(image), (30, 30), angle=25, scale=2, pivot="center")
    assert sprite.mask.count == 21 * 9 - 9 * 4
    screen = filled(SIZE, BACK, screen_format)
    draw(screen, image, sprite)
    assert (colors(screen) == np.where(footprint(sprite)[..., None], INK, BACK)).all()
    assert not screen.get_locked()
    assert not image.get_locked()


@pytest.mark.parametrize("format", ["RGB", "24 bits", "RGBA"])
@pytest.mark.parametrize("behind", [0, 90, 255])
@pytest.mark.parametrize(("alpha", "opacity"), [(255, 255), (100, 255), (255, 60), (128, 128)])
def test_blends_like_a_blit(format, behind, alpha, opacity):
    image = filled((2, 2), (200, 100, 0, alpha))
    image.set_alpha(opacity)
    ours, theirs = (filled((2, 2), (200, 100, 0, behind), format) for _ in range(2))
    if behind == 255:
        ours.fill(BACK), theirs.fill(BACK)
    draw(ours, image, Sprite(Mask.rect(2, 2)))
    theirs.blit(image, (0, 0))
    assert tuple(ours.get_at((1, 1))) == pytest.approx(tuple(theirs.get_at((1, 1))), abs=2)


def test_keeps_to_the_clip_area_and_to_subsurfaces():
    screen = filled((90, 90), BACK)
    part = screen.subsurface((10, 20, *SIZE))
    part.set_clip((5, 6, 7, 8))
    image = filled((50, 50), INK).subsurface((9, 9, 41, 41))
    assert draw(part, image, Sprite(Mask.rect(41, 41))) == (5, 6, 7, 8)
    assert Mask.from_array(painted(screen)).bounds == (15, 26, 7, 8)


def test_an_image_may_be_part_of_the_surface():
    screen = numbered(*SIZE)
    draw(screen, screen.subsurface((0, 0, 30, 30)), Sprite(Mask.rect(30, 30), (2, 2)))
    assert (colors(screen)[2:32, 2:32] == colors(numbered(30, 30))).all()


def test_far_huge_and_empty_sprites():
    screen, image = filled(SIZE, BACK), filled((4, 4), INK)
    far = Sprite(Mask.rect(4, 4), (2**30, 2**30), angle=10)
    assert draw(screen, image, far, offset=(2**30, 2**30)).size == (0, 0)
    draw(screen, filled((0, 0), INK), Sprite(Mask.rect(0, 0), (5, 5), angle=10))
    assert not painted(screen).any()
    far.scale, far.pivot = 5000, "center"
    draw(screen, image, far, offset=(-(2**30), -(2**30)))
    assert painted(screen).all()


def test_bad_arguments():
    screen, image, sprite = filled(SIZE, BACK), filled((4, 4), INK), Sprite(Mask.rect(4, 4))
    with pytest.raises(ValueError, match=r"mask's size \(4, 4\), not \(70, 60\)"):
        draw(image, screen, sprite)
    with pytest.raises(TypeError, match="image must be a pygame"):
        draw(screen, "ship.png", sprite)
    with pytest.raises(TypeError, match="sprite must be a hitmask"):
        draw(screen, image, pygame.sprite.Sprite())
    with pytest.raises(ValueError, match="offset must be finite"):
        draw(screen, image, sprite, offset=(float("nan"), 0))
    assert not painted(screen).any()


@pytest.mark.parametrize("format", FORMATS)
@pytest.mark.parametrize("flags", [0, pygame.RLEACCEL])
@pytest.mark.parametrize("opacity", [255, None])
def test_a_colour_key_hides_pixels_of_the_footprint(format, flags, opacity):
    image = filled((4, 4), INK, format)
    image.set_at((1, 2), (255, 0, 255))
    image.set_colorkey((255, 0, 255), flags)
    image.set_alpha(opacity, flags)
    filled((4, 4), BACK, "RGB").blit(image, (0, 0))  # only now is it packed into runs
    screen = filled((4, 4), BACK, "RGB")
    draw(screen, image, Sprite(Mask.rect(4, 4)))
    assert np.argwhere(~painted(screen)).tolist() == [[2, 1]]


@pytest.mark.parametrize("format", FORMATS)
@pytest.mark.parametrize("whole", [False, True])
def test_a_surface_that_is_packed_into_runs_blits_what_was_drawn_on_it(format, whole):
    target = filled((4, 4), BACK, format)
    if not whole:
        target = filled((8, 8), BACK, format).subsurface((2, 3, 4, 4))
    target.set_colorkey((255, 0, 255), pygame.RLEACCEL)
    screen = filled((4, 4), BACK, "RGB" if "A" in format else format)
    screen.blit(target, (0, 0))
    draw(target, filled((2, 1), INK), Sprite(Mask.rect(2, 1), (1, 2)))
    screen.blit(target, (0, 0))
    assert np.argwhere(painted(screen)).tolist() == [[2, 1], [2, 2]]


@pytest.mark.parametrize("format", ["RGBA", "4444"])
@pytest.mark.parametrize("keyed", [False, True])
def test_with_blending_off_only_the_colour_key_hides_pixels(format, keyed):
    image = filled((3, 1), (*INK, 102), format)
    image.set_at((1, 0), (*INK, 0))
    image.set_at((2, 0), (255, 0, 255))
    image.set_colorkey((255, 0, 255) if keyed else None)
    image.set_alpha(None)
    ours, theirs = (filled((3, 1), BACK, "RGB") for _ in range(2))
    draw(ours, image, Sprite(Mask.rect(3, 1)))
    theirs.blit(image, (0, 0))
    assert colors(ours).tolist() == colors(theirs).tolist()


@pytest.mark.parametrize("depth", [32, 24])
@pytest.mark.parametrize(("snap", "start"), [("floor", -40), ("round", 400), ("trunc", 400)])
def test_a_sprite_that_the_camera_follows_stands_still(depth, snap, start):
    screen, image = pygame.Surface((400, 4), depth=depth), pygame.Surface((2, 2))
    image.fill("white")
    hero = Sprite(Mask.rect(2, 2), (start, 0), snap=snap)
    for _ in range(40):
        hero.x += 2.25
        screen.fill("black")
        assert draw(screen, image, hero, offset=(320 - hero.x, 0)).x == 320
        assert [screen.get_at((x, 0)).r for x in range(319, 323)] == [0, 255, 255, 0]
