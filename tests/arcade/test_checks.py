import gc
import itertools
import math
import random
import weakref

import numpy as np
import pytest
from bad_input import BAD_POINTS, refused
from PIL import Image

from hitmask import LimitError

arcade = pytest.importorskip("arcade")

from arcade_scenes import block, noise, pixels, texture  # noqa: E402

from hitmask.arcade import (  # noqa: E402
    check_for_collision,
    check_for_collision_between_lists,
    check_for_collision_with_list,
    check_for_collision_with_lists,
    contact,
    get_sprites_at_point,
    get_sprites_in_rect,
    has_collision_with_list,
    has_collision_with_lists,
    to_sprite,
)


def crowd():
    rng = random.Random(1)
    return [
        arcade.Sprite(
            noise(rng, 9, 5, grain=3),
            rng.choice([1, 2, (-1, 0.5)]),
            rng.uniform(-90, 90),
            rng.uniform(-90, 90),
            rng.choice([0, rng.uniform(0, 360)]),
        )
        for _ in range(50)
    ]


def test_a_contact_has_y_up():
    found = contact(block(10, 18, 5, 9), block(0, 0, 40, 21))
    assert found.area == 15
    assert found.bounds == arcade.LBWH(10, 18, 5, 3)
    assert (found.centroid, found.point) == ((12.5, 19.5), (12, 19))
    assert found.normal == pytest.approx((0, 1))
    assert found.extremes == ((12, 20), (12, 18), (10, 19), (14, 19))
    assert found.extremes == (found.topmost, found.bottommost, found.leftmost, found.rightmost)
    assert found.pixels()[:2] == [(10, 20), (11, 20)]
    assert [patch.bounds for patch in found.patches()] == [found.bounds]
    assert repr(found) == "<Contact of 15 pixels at (12, 19), y up>"


def test_touching_edges_miss():
    assert contact(block(0, 0, 4, 4), block(0, 4, 4, 4)) is None
    assert check_for_collision(block(0, 0, 4, 4), block(-4, 0, 4, 4)) is False
    assert contact(block(0, 0, 4, 4), block(0, 400, 4, 4)) is None


def test_follows_texture_angle_and_scale():
    sprite = arcade.Sprite(texture([[0, 1], [0, 0]]))
    before = contact(sprite, sprite)
    sprite.angle = 90
    assert pixels(sprite) == {(0, -1)}
    sprite.texture = sprite.texture.flip_left_right()
    assert pixels(sprite) == {(0, 0)}
    sprite.scale = (2, -1)
    assert pixels(sprite) == {(-1, 0), (-1, 1)}
    sprite.texture.image = Image.new("RGBA", (2, 2), "red")
    assert len(pixels(sprite)) == 8
    assert before.pixels() == [(0, 0)]


@pytest.mark.parametrize("angle", [0, 33])
def test_far_from_the_origin(angle):
    sprite = arcade.Sprite(noise(random.Random(1), 9, 7), 1, 0.25, 0.5, angle)
    near = pixels(sprite)
    sprite.position = -(10**9) + 0.25, 10**9 + 0.5
    assert pixels(sprite) == {(x - 10**9, y + 10**9) for x, y in near}


def test_threshold():
    shadow = arcade.Sprite(arcade.Texture(Image.new("RGBA", (4, 4), (0, 0, 0, 60))))
    other = block(0, 0, 4, 4)
    for threshold, hits in (59, [shadow]), (60, []):
        assert check_for_collision(shadow, other, threshold=threshold) == bool(hits)
        assert bool(contact(other, shadow, threshold=threshold)) == bool(hits)
        assert check_for_collision_with_list(other, [shadow], threshold=threshold) == hits
        assert get_sprites_at_point((0, 0), [shadow], threshold=threshold) == hits


@pytest.mark.parametrize("method", range(4))
@pytest.mark.parametrize("hashed", [False, True])
def test_lists(method, hashed):
    sprites = arcade.SpriteList(use_spatial_hash=hashed, spatial_hash_cell_size=16, lazy=True)
    sprites.extend(crowd())
    solid = {sprite: pixels(sprite) for sprite in sprites}
    for sprite in sprites:
        expected = [each for each in sprites if each is not sprite and solid[each] & solid[sprite]]
        assert check_for_collision_with_list(sprite, sprites, method) == expected
        both = check_for_collision_with_lists(sprite, [sprites, list(sprites)], method)
        assert both == expected * 2
        assert has_collision_with_list(sprite, sprites, method) is bool(expected)
        assert has_collision_with_lists(sprite, iter([[], sprites]), method) is bool(expected)


@pytest.mark.parametrize("count", [5, 50])
@pytest.mark.parametrize("kind", ["list", "iterator", "plain", "hashed"])
def test_between_lists(count, kind):
    def given(sprites):
        if kind in ("list", "iterator"):
            return sprites if kind == "list" else iter(sprites)
        made = arcade.SpriteList(use_spatial_hash=kind == "hashed", lazy=True)
        made.extend(sprites)
        return made

    first = crowd()
    second = [*crowd()[:count][::-1], first[7]]
    if kind == "iterator":
        second.append(second[0])  # which a SpriteList would refuse
    solid = {sprite: pixels(sprite) for sprite in first + second}
    for a, b in (first, second), (second, first):
        expected = [(p, q) for p in a for q in b if p is not q and solid[p] & solid[q]]
        assert check_for_collision_between_lists(given(a), given(b)) == expected != []
    once = [(p, q) for p, q in itertools.combinations(first, 2) if solid[p] & solid[q]]
    both = given(first)
    assert check_for_collision_between_lists(both, both) == once != []
    assert check_for_collision_between_lists(given([]), given(first)) == []


def test_has_collision_stops_at_the_first():
    def lists():
        yield [block(0, 0, 4, 4)]
        pytest.fail("it asked for another list")

    assert has_collision_with_lists(block(0, 0, 4, 4), lists())


def test_a_sprite_with_clear_margins_is_found_by_each_pixel():
    rng = random.Random(5)
    for _ in range(200):
        margins = [(rng.randint(0, 9), rng.randint(0, 9)) for _ in "yx"]
        made = texture(np.pad(np.ones((3, 2)), margins)).rotate_90(rng.randrange(4))
        scale = [rng.choice([1, -1, rng.uniform(-3, 3)]) for _ in "xy"]
        angle = rng.choice([0, 90, rng.uniform(-400, 400)])
        sprite = arcade.Sprite(made, scale, rng.randrange(9) / 4, rng.uniform(-9, 9), angle)
        body = to_sprite(sprite)
        for x, y in body.contact(body).pixels() if body.bounds else ():
            assert get_sprites_at_point((x, -1 - y), [sprite]) == [sprite]
            assert check_for_collision(sprite, block(x, -1 - y, 1, 1))


@pytest.mark.parametrize("pair", [list, lambda xy: arcade.Vec2(*xy)])
@pytest.mark.parametrize("number", [int, np.float64, np.float32, np.int16])
def test_any_kind_of_number(pair, number):
    sprite = arcade.Sprite(texture([[1, 0]]), 1, number(11), number(20), number(180))
    sprite.size = number(2), number(2)
    assert pixels(sprite) == {(11, 19), (11, 20)}
    sprite.position = pair([number(21), number(20)])
    assert get_sprites_at_point(pair([21, 20]), [sprite] * 30) == [sprite] * 30


def test_pixels_outside_a_hit_box_count():
    wall = block(0, 0, 100, 100)
    wall.hit_box = arcade.hitbox.RotatableHitBox([(0, 0), (1, 0), (0, 1)], position=(50, 50))
    walls = arcade.SpriteList(use_spatial_hash=True, spatial_hash_cell_size=8, lazy=True)
    walls.append(wall)
    assert check_for_collision_with_list(block(0, 0, 4, 4), walls) == [wall]


def test_points_and_rectangles():
    sprites, rng = crowd(), random.Random(2)
    solid = {sprite: pixels(sprite) for sprite in sprites}
    for _ in range(100):
        x, y = rng.randint(-90, 90), rng.randint(-90, 90)
        expected = [each for each in sprites if (x, y) in solid[each]]
        assert get_sprites_at_point((x, y), sprites) == expected
        assert get_sprites_at_point(arcade.Vec2(x + 0.9, y + 0.9), sprites) == expected
        assert get_sprites_in_rect(arcade.LBWH(x, y, 1, 1), sprites) == expected
        four = {(x + dx, y + dy) for dx in (0, 1) for dy in (0, 1)}
        expected = [each for each in sprites if four & solid[each]]
        assert get_sprites_in_rect(arcade.LBWH(x + 0.5, y + 0.5, 1, 1), sprites) == expected


def test_no_image_is_kept_alive():
    sprite = arcade.Sprite(texture([[1, 0, 1]]))
    assert check_for_collision(sprite, sprite)
    image = weakref.ref(sprite.texture.image)
    del sprite
    gc.collect()
    assert image() is None


def test_bad_arguments():
    sprite = block(0, 0, 4, 4)
    with pytest.raises(TypeError, match="check_for_collision_with_list takes a list"):
        check_for_collision(sprite, [sprite])
    with pytest.raises(TypeError, match="sprite_list must be a SpriteList"):
        check_for_collision_with_list(sprite, sprite)
    with pytest.raises(TypeError, match="each of sprite_list must be an arcade sprite"):
        check_for_collision_with_list(sprite, ["wall"])
    with pytest.raises(ValueError, match="method must be"):
        check_for_collision_with_list(sprite, [], 4)
    with pytest.raises(ValueError, match="threshold must be"):
        check_for_collision(sprite, sprite, threshold=256)
    with pytest.raises(TypeError, match=r"rect must be an arcade\.Rect"):
        get_sprites_in_rect((0, 0, 4, 4), [sprite])
    with refused(ValueError, "rect must not have a negative size"):
        get_sprites_in_rect(arcade.LBWH(0, 0, -4, 4), [sprite])
    with refused(TypeError, "sprite_lists must be a list of SpriteLists"):
        has_collision_with_lists(sprite, sprite)
    with refused(TypeError, "sprite_list_a must be a SpriteList"):
        check_for_collision_between_lists(sprite, [sprite])
    with refused(TypeError, "each of sprite_list_b must be an arcade sprite"):
        check_for_collision_between_lists([sprite], [None])
    for point, error in BAD_POINTS:
        with refused(error, "point"):
            get_sprites_at_point(point, [sprite])


@pytest.mark.parametrize(
    ("name", "value", "error"),
    [
        ("center_x", math.nan, ValueError),
        ("angle", math.inf, ValueError),
        ("width", math.nan, ValueError),
        ("width", 10**6, LimitError),
        ("size", (1e300, 1e300), LimitError),
    ],
)
def test_bad_poses(name, value, error):
    sprite = block(0, 0, 4, 4)
    setattr(sprite, name, value)
    with pytest.raises(error, match="finite" if error is ValueError else "2\\*\\*30"):
        check_for_collision(sprite, sprite)
    with pytest.raises(error):
        check_for_collision_with_list(sprite, [block(0, 0, 4, 4)])
    with pytest.raises(error):
        to_sprite(sprite)
