import numpy as np
import pytest

from hitmask import Mask, Sprite, Terrain, World

pygame = pytest.importorskip("pygame")

from hitmask.pygame import draw_overlay, to_pygame_mask  # noqa: E402

SHARED, POINT, NORMAL = (255, 59, 92), (255, 255, 255), (255, 221, 64)


def overlaid(shapes, **options):
    screen = pygame.Surface((80, 60), 0, 32)
    draw_overlay(screen, shapes, **options)
    return pygame.surfarray.array3d(screen).swapaxes(0, 1)


def pixels(picture, *colors):
    ys, xs = np.nonzero(np.any([(picture == color).all(axis=2) for color in colors], axis=0))
    return set(zip(xs.tolist(), ys.tolist(), strict=True))


def test_tints_the_footprint_and_outlines_the_box():
    ball = Sprite(Mask.circle(20), (30, 25), angle=30, pivot="center")
    mask, (x, y) = ball.footprint()
    expected = mask.to_array()
    expected[[0, -1], :] = expected[:, [0, -1]] = True
    assert Mask.from_array(overlaid([ball]).any(axis=2)) == Mask.from_array(expected).crop(
        (-x, -y, 80, 60)
    )


def test_marks_a_contact():
    a, b = Sprite(Mask.circle(30), (5, 10)), Sprite(Mask.circle(30), (25, 10))
    picture, contact = overlaid([a, b]), b.contact(a)
    assert pixels(picture, SHARED) <= set(contact.pixels())
    assert set(contact.pixels()) <= pixels(picture, SHARED, POINT, NORMAL)
    x, y = contact.point
    assert (x, y) in pixels(picture, POINT)
    assert (x + 16, y) in pixels(picture, NORMAL)


def test_pygames_sprites_look_like_ours():
    masks = Mask.circle(30), Mask.circle(25), Mask.rect(9, 9)
    actors = [pygame.sprite.Sprite() for _ in masks]
    actors[0].mask, actors[1].mask = masks[0], to_pygame_mask(masks[1])
    actors[2].image = pygame.Surface((9, 9))
    for actor, x in zip(actors, (5, 20, 40), strict=True):
        actor.rect = pygame.Rect(x, 10, 1, 1)
    twins = [Sprite(mask, actor.rect.topleft) for mask, actor in zip(masks, actors, strict=True)]
    assert (overlaid(pygame.sprite.Group(actors)) == overlaid(twins)).all()


def test_a_world_through_a_camera():
    def world(x):
        ground, shapes = Terrain(), World()
        ground.fill((x - 500, 40, 1000, 100))
        for shape in ground, (x + 60, 0, 5, 10**9), Sprite(Mask.circle(20), (x + 9, 25)):
            shapes.add(shape)
        shapes.add(Sprite(Mask.circle(9), (x - 400, 35)))
        return shapes

    assert pixels(overlaid(world(0)), SHARED)
    assert (overlaid(world(10**9), offset=(-(10**9), 0)) == overlaid(world(0))).all()


def test_bad_arguments():
    with pytest.raises(TypeError, match="shapes must be a Group"):
        overlaid(Sprite(Mask.rect(1, 1)))
    actor = pygame.sprite.Sprite()
    actor.rect = pygame.Rect(0, 0, 1, 1)
    with pytest.raises(TypeError, match=r"Sprite\.image must be"):
        overlaid([actor])
