"""An actor's rect, under the habits of pygame's tutorials."""

import copy
import pickle
import random

import pytest

from hitmask import LimitError, Mask, Sprite, World

pygame = pytest.importorskip("pygame")

from actor_art import blob, block, random_pose  # noqa: E402

from hitmask.pygame import Actor  # noqa: E402

Plain = getattr(pygame, "FRect", pygame.Rect)
needs_fractions = pytest.mark.skipif(Plain is pygame.Rect, reason="only pygame-ce has FRect")
NUMBERS = ["x", "y", "left", "top", "right", "bottom", "centerx", "centery"]
POINTS = ["center", "topleft", "midbottom", "bottomright", "midleft"]


def random_change(rng):
    x, y = rng.randint(0, 800) / 8, rng.randint(0, 800) / 8
    number, point = rng.choice(NUMBERS), rng.choice(POINTS)
    return rng.choice([
        lambda rect: setattr(rect, number, x),
        lambda rect: setattr(rect, number, getattr(rect, number) + 1.25),
        lambda rect: setattr(rect, point, pygame.Vector2(x, y)),
        lambda rect: rect.move_ip(x - 50, y - 50),
        lambda rect: rect.move_ip((3, -2)),
        lambda rect: rect.clamp_ip((x, y, 90, 90)),
        lambda rect: rect.__setitem__(1, y),
        lambda rect: rect.update((x, y), rect.size),
    ])  # fmt: skip


@pytest.mark.parametrize("seed", range(30))
def test_it_changes_as_a_plain_rect_does_and_the_actor_goes_with_it(seed):
    rng = random.Random(seed)
    actor = Actor(blob(rng), (50, 50), **random_pose(rng))
    plain = actor.rect.copy()
    for _ in range(40):
        change = random_change(rng)
        change(plain)
        change(actor.rect)
        assert tuple(actor.rect) == tuple(plain)
        assert actor.rect.size == actor.image.get_size() == actor.box[2:]
        if min(*plain.topleft, *actor.position) >= 0:
            assert tuple(map(int, plain)) == actor.box


def test_a_rect_that_is_held_follows_every_change():
    world = World("lifts", "riders")
    actor, lift = Actor(block(4, 6), (10, 10)), Sprite(Mask.rect(50, 2), (0, 13))
    world.add(actor, "riders")
    world.add(lift, "lifts")
    held = actor.rect
    world.carry(lift, (5, -3), riders="riders", against="lifts")
    assert pygame.Rect(0, 0, 99, 99).clip(held) == (13, 4, 4, 6)
    actor.angle = 90
    assert held == (12, 5, 6, 4)
    actor.image = block(2, 2)
    held.x += 1
    assert (held, actor.position) == ((15, 6, 2, 2), (16, 7))


@needs_fractions
@pytest.mark.parametrize("step", [0.2, -0.2, 0.001])
def test_small_steps_add_up(step):
    actor = Actor(block(5, 5), (0, 0.1))
    for _ in range(1000):
        actor.rect.x += step
    assert actor.x == pytest.approx(1000 * step, abs=0.01)
    assert actor.y == 0.1


@needs_fractions
def test_a_position_just_short_of_a_pixel_is_not_drawn_on_it():
    actor = Actor(block(2, 2), (100 - 1e-9, 0))
    assert int(actor.rect.x) == actor.box.x == 98


@pytest.mark.parametrize("start", [-300, 300])
@pytest.mark.parametrize("speed", [0, 0.2, -0.2, -1])
@pytest.mark.parametrize("habit", ["in one line", "point first", "in two steps"])
def test_a_new_image_and_rect_in_every_frame_do_not_drift(start, speed, habit):
    frames = [block(4 + size % 3, 4 + size % 4) for size in range(12)]
    for point in "center", "midbottom", "topleft":
        actor = Actor(frames[0], (start, start), world=World())
        actor.velocity = speed, speed
        for frame in range(1, 121):
            actor.glide(against=None)
            before = getattr(actor.rect, point)
            actor.image = frames[frame % 12]
            if habit == "in two steps":
                actor.rect = actor.image.get_rect()
                setattr(actor.rect, point, before)
            else:
                place = before if habit == "point first" else getattr(actor.rect, point)
                actor.rect = actor.image.get_rect(**{point: place})
        assert actor.position == pytest.approx((start + 120 * speed,) * 2, abs=0.01), point


@pytest.mark.parametrize("start", [-20.5, 20.5, 20.7])
def test_a_whole_rect_puts_it_on_that_pixel(start):
    actor = Actor(block(5, 5), (start, start))
    for x in range(actor.box.x + 1, 30):
        actor.rect = pygame.Rect(x, x, 5, 5)
        assert actor.box == (x, x, 5, 5)


def test_clamping_in_every_frame_keeps_fractions_and_the_floor():
    world = World()
    world.add((0, 100, 200, 9), one_way=True)
    frames, screen = [block(8, 16), block(8, 19)], pygame.Rect(0, 0, 60, 200)
    hero = Actor(frames[0], (10, 92), world=world)
    for frame in range(300):
        hero.image, hero.velocity.x = frames[frame // 5 % 2], 0.2
        hero.rect.clamp_ip(screen)
        assert hero.walk(against=None, gravity=0.5).on_floor
        assert hero.rect.bottom == 100
        assert hero.x == pytest.approx(min(10.2 + 0.2 * frame, 56.5), abs=0.6)


def test_assigning_a_rect_leaves_the_old_one_behind():
    actor = Actor(block(4, 4), (10, 10))
    old = actor.rect
    actor.rect = actor.rect.move(5, 0)
    assert (old.x, actor.rect.x, actor.x) == (8, 13, 15)
    actor.rect = old
    old.x = 99
    assert actor.position == (10, 10)
    actor.rect = 0, 1, 4, 4
    assert actor.position == (2, 3)


def test_its_copies_are_plain():
    actor = Actor(block(4, 4), (10, 10))
    rect, other = actor.rect, (0, 0, 50, 50)
    copies = [
        *(rect.copy(), copy.copy(rect), copy.deepcopy(rect), pickle.loads(pickle.dumps(rect))),
        *(rect.move(1, 1), rect.inflate(2, 2), rect.scale_by(2), rect.unionall([other])),
        *(method(other) for method in (rect.clamp, rect.clip, rect.union, rect.fit)),
    ]
    for each in copies:
        assert type(each) is Plain
        each.update(1, 2, 3, 4)
    assert (actor.position, copies[0].size) == ((10, 10), (3, 4))


@pytest.mark.parametrize(
    "resize",
    [
        lambda actor: setattr(actor.rect, "width", 9),
        lambda actor: setattr(actor.rect, "size", (1, 1)),
        lambda actor: actor.rect.inflate_ip(-2, -2),
        lambda actor: actor.rect.scale_by_ip(2),
        lambda actor: actor.rect.union_ip((0, 0, 1, 1)),
        lambda actor: actor.rect.unionall_ip([(0, 0, 1, 1)]),
        lambda actor: actor.rect.update(0, 0, 9, 9),
        lambda actor: actor.rect.__setitem__(3, 9),
        lambda actor: setattr(actor, "rect", actor.rect.inflate(-2, -2)),
        lambda actor: setattr(actor, "rect", pygame.Rect(0, 0, 9, 9)),
    ],
)
def test_resizing_is_refused(resize):
    actor = Actor(block(4, 6), (10, 10))
    held = actor.rect
    with pytest.raises(ValueError, match=r"4 by 6, and cannot be resized.*scale.*body_mask"):
        resize(actor)
    assert actor.rect is held
    assert (held, actor.position) == ((8, 7, 4, 6), (10, 10))


def test_other_bad_values_change_nothing():
    actor = Actor(block(4, 6), (10, 10))
    with pytest.raises(TypeError, match=r"rect must be a pygame\.Rect, not None"):
        actor.rect = None
    with pytest.raises(LimitError):
        actor.rect.topleft = 5, 2e9
    with pytest.raises(AttributeError):
        actor.rect.centre = 1, 2
    assert (actor.rect, actor.position) == ((8, 7, 4, 6), (10, 10))


def test_pygames_rect_and_circle_tests():
    sprite = pygame.sprite
    a, near, far = (Actor(block(10, 10), (x, 0)) for x in (0, 9, 40))
    group = sprite.Group(near, far)
    for test in None, sprite.collide_rect, sprite.collide_circle, sprite.collide_circle_ratio(1):
        assert sprite.spritecollide(a, group, False, test) == [near]
    assert sprite.spritecollide(a, group, False, sprite.collide_rect_ratio(0.5)) == []
    far.scale = 9
    assert sprite.groupcollide(sprite.Group(a), group, False, True) == {a: [near, far]}
    assert not group
