"""`draw_all`, against `draw` and against pygame's own drawing."""

import random

import pytest

from hitmask import Mask, Sprite

pygame = pytest.importorskip("pygame")

from actor_art import blob, block, random_pose  # noqa: E402

from hitmask.pygame import Actor, draw, draw_all  # noqa: E402


def plain(image, corner):
    sprite = pygame.sprite.Sprite()
    sprite.image, sprite.rect = image, pygame.Rect(corner, (1, 1))
    return sprite


@pytest.mark.parametrize("seed", range(20))
def test_it_paints_each_sprite_in_order_where_it_collides(seed):
    rng = random.Random(seed)
    screen, expected = pygame.Surface((60, 50)), pygame.Surface((60, 50))
    for surface in screen, expected:
        surface.set_clip((3, 4, 50, 40))
    x, y = rng.randint(-99, 99), rng.randint(-99, 99)
    offset, sprites = (-x - rng.random(), -y - rng.random()), []
    for _ in range(40):
        image, at = blob(rng, soft=False), (x + rng.uniform(-30, 90), y + rng.uniform(-30, 80))
        if rng.random() < 0.3:
            sprites.append(plain(image, at))
            expected.blit(image, sprites[-1].rect.move(-x, -y))
        else:
            sprites.append(
                Actor(image, at, **rng.choice([{}, {**random_pose(rng), "cover": "center"}]))
            )
            draw(expected, image, sprites[-1], offset=offset)
    draw_all(screen, rng.choice([iter, pygame.sprite.Group])(sprites), offset=offset)
    assert pygame.image.tobytes(screen, "RGB") == pygame.image.tobytes(expected, "RGB")


def test_it_draws_layers_and_what_was_painted_on_an_image():
    screen, layered = pygame.Surface((9, 9)), pygame.sprite.LayeredUpdates()
    front, back = Actor(block(4, 4), (4, 4), angle=90), Actor(block(9, 9, "blue"), (4, 4))
    layered.add(front, layer=2)
    layered.add(back, layer=1)
    front.image.set_at((0, 0), "green")
    for paint in lambda: draw_all(screen, layered), lambda: layered.draw(screen):
        screen.fill("black")
        paint()
        colors = [screen.get_at((i, i)) for i in (1, 2, 3)]
        assert colors == [pygame.Color(name) for name in ("blue", "green", "red")]


def test_an_actor_out_of_view_is_not_posed():
    class Counted(Actor):
        reads = 0

        @property
        def image(self):
            self.reads += 1
            return super().image

    near, far = (Counted(block(4, 4), (x, 0), angle=5) for x in (0, 2**30))
    draw_all(pygame.Surface((9, 9)), [near, far])
    assert (near.reads, far.reads) == (1, 0)


@pytest.mark.parametrize(
    ("bad", "message"),
    [
        (block(1, 1), "each of sprites must be an Actor"),
        (Sprite(Mask.rect(1, 1)), "make it an Actor, or paint it with draw"),
        (plain("hero.png", (0, 0)), r"Sprite\.image must be a pygame\.Surface.*image\.load"),
    ],
    ids=range(3),
)
def test_a_bad_sprite_draws_nothing(bad, message):
    screen = pygame.Surface((9, 9))
    with pytest.raises(TypeError, match=message):
        draw_all(screen, [Actor(block(4, 4), (0, 0)), bad])
    assert screen.get_at((0, 0)) == pygame.Color("black")


def test_bad_arguments():
    actor = Actor(block(4, 4), (0, 0))
    with pytest.raises(TypeError, match="sprites must be a Group or a list"):
        draw_all(pygame.Surface((9, 9)), actor)
    with pytest.raises(TypeError, match=r"surface must be a pygame\.Surface"):
        draw_all([actor], pygame.Surface((9, 9)))
