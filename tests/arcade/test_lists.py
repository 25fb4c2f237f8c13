"""Long lists give the right answers however they change, and are left as arcade needs them."""

import copy
import gc
import pickle
import random
import weakref

import pytest

arcade = pytest.importorskip("arcade")

from arcade_scenes import block, noise  # noqa: E402

from hitmask import LimitError  # noqa: E402
from hitmask.arcade import (  # noqa: E402
    check_for_collision,
    check_for_collision_between_lists,
    check_for_collision_with_list,
    get_sprites_at_point,
    get_sprites_in_rect,
    to_sprite,
)

ENOUGH = 12  # searches, after which a long list that has a hash also has an index
EVERYWHERE = arcade.LRBT(-9000, 9000, -9000, 9000)


def row(count=100, kind=arcade.SpriteList):
    """Blocks of 8 pixels, 10 apart, that have been searched often."""
    sprites = kind(use_spatial_hash=True, spatial_hash_cell_size=16, lazy=True)
    sprites.extend(block(10 * i, 0, 8, 8) for i in range(count))
    for _ in range(ENOUGH):
        get_sprites_at_point((0, 0), sprites)
    return sprites


def changes(rng, sprites):
    """Each way in which arcade lets a list or one of its sprites change."""
    textures = [noise(rng, rng.randint(1, 12), rng.randint(1, 12), grain=3) for _ in range(9)]
    speck = [(0, 0), (1, 0), (0, 1)]
    removed = []

    def place():
        return rng.uniform(-200, 200), rng.uniform(-200, 200)

    def new():
        if removed and rng.random() < 0.5:
            return removed.pop()
        sprite = arcade.Sprite(rng.choice(textures), 1, *place())
        sprite.hit_box = arcade.hitbox.RotatableHitBox(speck, position=sprite.position)
        return sprite

    def one():
        return rng.choice(sprites)

    def index():
        return rng.randrange(len(sprites))

    def refill():
        sprites.clear()
        sprites.extend(new() for _ in range(90))

    refill()
    often = [
        lambda: setattr(one(), "position", place()),
        lambda: setattr(one(), "left", place()[0]),
        lambda: setattr(one(), "angle", rng.uniform(0, 360)),
        lambda: setattr(one(), rng.choice(["width", "height"]), rng.uniform(-90, 90)),
        lambda: setattr(one(), rng.choice(["scale", "scale_x", "scale_y"]), rng.uniform(-3, 3)),
        lambda: setattr(one(), "size", (rng.uniform(0, 90), rng.uniform(0, 90))),
        lambda: setattr(one(), "texture", rng.choice(textures)),
        lambda: one().add_scale(0.5),
        lambda: one().multiply_scale(1.5),
        lambda: one().rescale_relative_to_point((0, 0), 0.8),
        lambda: one().kill(),
        lambda: removed.append(sprites.pop(index())),
        lambda: sprites.append(new()),
        lambda: sprites.insert(index(), new()),
        lambda: sprites.__setitem__(index(), new()),
        lambda: sprites.swap(0, 1),
        sprites.reverse,
        lambda: sprites.sort(key=lambda sprite: sprite.center_y),
    ]
    seldom = [
        refill,
        lambda: sprites.move(3, -2),
        sprites.disable_spatial_hashing,
        *[lambda: sprites.enable_spatial_hashing(rng.choice([16, 64]))] * 3,
    ]
    while True:
        yield rng.choice(seldom if rng.random() < 0.02 else often)


@pytest.mark.parametrize("seed", range(3))
def test_a_list_that_keeps_changing(seed):
    rng, sprites = random.Random(seed), arcade.SpriteList(use_spatial_hash=True, lazy=True)
    script, hits = changes(rng, sprites), 0
    for _ in range(600):
        for _ in range(rng.randint(0, 3)):
            next(script)()
        for _ in range(3):
            probe = block(rng.randint(-250, 100), rng.randint(-250, 100), 150, 150)
            expected = [each for each in sprites if check_for_collision(probe, each)]
            assert check_for_collision_with_list(probe, sprites) == expected
            hits += len(expected)
    assert hits > 5000


@pytest.mark.parametrize("method", range(4))
def test_pixels_outside_a_hit_box_count(method):
    sprites = row()
    sprites[50].texture = block(0, 0, 4, 900).texture  # the hit box stays as it was
    assert check_for_collision_with_list(block(503, 400, 2, 2), sprites, method) == [sprites[50]]


def test_a_list_can_grow_and_shrink_between_searches():
    sprites = row()
    for i in range(600):
        sprites.append(block(10 * i, 50, 8, 8))
        assert get_sprites_at_point((10 * i, 50), sprites) == [sprites[-1]]
    while sprites:
        corner = sprites[0].left, sprites[0].bottom
        get_sprites_at_point(corner, sprites)[0].kill()
        assert get_sprites_at_point(corner, sprites) == []


@pytest.mark.parametrize("depth", [-(2**31), -1e300])
def test_sprites_that_fell_out_of_the_world_are_just_far_away(depth):
    sprites = row()
    fallen = sprites[0]
    fallen.center_y = depth
    for given in sprites, list(sprites):
        assert get_sprites_in_rect(EVERYWHERE, given) == list(sprites)[1:]
        assert check_for_collision_with_list(fallen, given) == []
        assert check_for_collision_between_lists(given, given) == []
        assert len(check_for_collision_between_lists(given, row())) == 99
    assert not check_for_collision(fallen, block(0, 0, 8, 8))
    assert not check_for_collision(fallen, block(0, 2 * depth, 8, 8))
    with pytest.raises(LimitError, match="position"):
        check_for_collision(fallen, fallen)
    with pytest.raises(LimitError, match="position"):
        to_sprite(fallen)


def test_a_sprite_in_two_lists():
    first, second = row(), row()
    second.append(shared := first[3])
    shared.center_y += 500
    assert get_sprites_at_point(shared.position, first) == [shared]
    assert get_sprites_at_point(shared.position, second) == [shared]


def test_nothing_is_kept_alive():
    sprites = row()
    killed, whole = weakref.ref(sprites[-1]), weakref.ref(sprites)
    sprites[-1].kill()
    assert killed() is None
    del sprites
    gc.collect()
    assert whole() is None


def test_a_searched_list_can_be_pickled():
    sprites = pickle.loads(pickle.dumps(original := row()))
    for _ in range(ENOUGH):
        assert get_sprites_at_point((20, 0), sprites) == [sprites[2]]
    assert copy.copy(original.spatial_hash).count == 100


def test_a_subclass_that_iterates_its_own_way():
    class Odd(arcade.SpriteList):
        def __iter__(self):
            return iter(list(super().__iter__())[1::2])

    sprites = row(200, Odd)
    assert get_sprites_in_rect(EVERYWHERE, sprites) == list(sprites)


def test_a_hash_that_was_never_filled():
    sprites = row()
    sprites.spatial_hash = type(sprites.spatial_hash)(16)
    for _ in range(ENOUGH):
        assert get_sprites_in_rect(EVERYWHERE, sprites) == list(sprites)


def test_a_list_that_is_emptied_while_it_is_read():
    class Meddler:
        def __float__(self):
            sprites.clear()
            return 4.0

    sprites = [block(0, 0, 4, 4) for _ in range(100)]
    sprites[1].position = Meddler(), 2
    first = sprites[0]
    assert get_sprites_at_point((0, 0), sprites) == [first]
