import copy
import io
import itertools
import pickle

import numpy as np
import pytest
from PIL import Image

import hitmask
from hitmask import FormatError, LimitError
from hitmask.raster import Canvas, MaskedSprite

every_depth = pytest.mark.parametrize("depth", [1, 2, 4, 8, 32])
PLACES = list(itertools.product([-9, -4, -1, 0, 2, 3, 6, 7, 20], [-5, -3, -2, 0, 2, 4, 5]))


def noise(width, height, depth, seed=0):
    numbers = np.random.default_rng(seed).integers(0, 2**depth, (height, width))
    return Canvas.from_array(numbers, depth)


def slowly(canvas, picture, position, combine):
    result = canvas.copy()
    for y, x in np.ndindex(picture.height, picture.width):
        point = position[0] + x, position[1] + y
        if canvas.point(point) != -1:
            result.pset(point, combine(canvas.point(point), picture.point((x, y))))
    return result


@every_depth
@pytest.mark.parametrize("verb", ["pset", "preset", "and", "or", "xor"])
def test_put_is_the_verb_on_each_pixel(depth, verb):
    def combine(old, new):
        results = {"pset": new, "and": old & new, "or": old | new, "xor": old ^ new}
        return results.get(verb, 2**depth - 1 - new)

    picture = noise(4, 3, depth, 1)
    for position in PLACES:
        canvas = noise(7, 5, depth)
        expected = slowly(canvas, picture, position, combine)
        canvas.put(picture, position, verb=verb)
        assert canvas == expected


@every_depth
def test_blit_and_masked_sprites_leave_out_the_key(depth):
    picture = noise(4, 3, depth, 1)
    key = picture.point((1, 1))
    drawn, sprite = noise(7, 5, depth), MaskedSprite(picture, key=key)
    for position in PLACES:
        canvas = noise(7, 5, depth)
        expected = slowly(canvas, picture, position, lambda old, new: old if new == key else new)
        canvas.blit(picture, position, key=key)
        sprite.draw(drawn, position)
        assert canvas == drawn == expected


def test_a_canvas_can_be_put_on_itself():
    canvas = Canvas.from_array([[1, 2, 0, 4, 5]], 4)
    canvas.put(canvas, (1, 0), verb="pset")
    assert canvas.pixels.tolist() == [[1, 1, 2, 0, 4]]
    canvas.blit(canvas, (1, 0))
    assert canvas.pixels.tolist() == [[1, 1, 1, 2, 4]]


def test_get_pads_with_zero_and_copies():
    canvas = Canvas.from_array([[1, 2], [3, 4]], 4)
    canvas.palette[1] = 9, 8, 7
    picture = canvas.get((-1, 1, 4, 2))
    canvas.pixels[:] = canvas.palette[:] = 0
    assert picture.pixels.tolist() == [[0, 3, 4, 0], [0, 0, 0, 0]]
    assert picture.palette[1].tolist() == [9, 8, 7]


def test_points_are_floored_and_never_wrap():
    canvas = Canvas(2, 2)
    for position in (-0.5, 0), (2, 0), (0, -1), np.array([1.9, 0.2], np.float32):
        canvas.pset(position, 7)
    assert canvas.pixels.tolist() == [[0, 7], [0, 0]]
    assert [canvas.point((x, 0)) for x in (-0.1, 0, 1.5, 2)] == [-1, 0, 7, -1]


@every_depth
def test_masks(depth):
    picture = Canvas.from_array([[0, 1]], depth)
    assert picture.and_mask().pixels.tolist() == [[2**depth - 1, 0]]
    assert picture.and_mask(key=1).pixels.tolist() == [[0, 2**depth - 1]]
    assert picture.to_mask() == hitmask.Mask.from_text(" #")
    assert picture.to_mask(key=1) == hitmask.Mask.from_text("# ")


def test_default_palettes():
    def colors(depth, numbers):
        return " ".join(Canvas(1, 1, depth).palette[number].tobytes().hex() for number in numbers)

    assert [len(Canvas(1, 1, depth).palette) for depth in (1, 2, 4, 8, 32)] == [2, 4, 16, 256, 0]
    assert colors(1, [0, 1]) == "000000 ffffff"
    assert colors(2, range(4)) == "000000 00aaaa aa00aa aaaaaa"
    assert colors(4, [6, 8, 14]) == colors(8, [6, 8, 14]) == "aa5500 555555 ffff55"
    assert colors(8, range(32, 56, 4)) == "0000ff ff00ff ff0000 ffff00 00ff00 00ffff"
    assert colors(8, [17, 31, 33, 55, 56]) == "141414 ffffff 4100ff 0041ff 7d7dff"
    assert colors(8, [247, 248, 255]) == "2c3041 000000 000000"


def test_a_second_black_is_drawn():
    canvas = Canvas.from_array([[15, 15]], 4)
    canvas.palette[8] = 0, 0, 0
    MaskedSprite(Canvas.from_array([[0, 8]], 4)).draw(canvas, (0, 0))
    assert np.asarray(canvas.to_image().convert("L")).tolist() == [[255, 0]]
    assert Canvas(1, 1, 4).palette[8].tolist() == [85, 85, 85]


@every_depth
def test_round_trip_through_a_png(depth):
    canvas = noise(9, 5, depth)
    canvas.pixels &= min(2**depth - 1, 0xFFFFFF)
    canvas.palette[:1] = 1, 2, 3
    file = io.BytesIO()
    canvas.to_image().save(file, "PNG")
    assert Canvas.from_image(Image.open(file), depth) == canvas


@pytest.mark.parametrize("depth", [1, 2, 4, 8])
def test_colours_of_the_palette_are_matched_exactly(depth):
    image = noise(40, 40, depth).to_image().convert("RGB")
    assert Canvas.from_image(image, depth).to_image().convert("RGB") == image


def test_other_colours_take_the_nearest():
    image = Image.fromarray(np.array([[[250, 80, 90], [10, 0, 160]]], np.uint8))
    assert Canvas.from_image(image).pixels.tolist() == [[0xFA505A, 0x0A00A0]]
    assert Canvas.from_image(image, 4).pixels.tolist() == [[12, 1]]
    assert Canvas.from_image(image, 1, palette=[(255, 0, 0), (0, 0, 255)]).point((1, 0)) == 1
    assert Canvas.from_image(Canvas.from_array([[40]], 8).to_image(), 4).point((0, 0)) == 4


@every_depth
@pytest.mark.parametrize("source_depth", [8, 32])
def test_only_transparent_pixels_become_zero(depth, source_depth):
    image = Canvas.from_array([[0, 5]], source_depth).to_image(key=5)
    canvas = Canvas.from_image(image, depth)
    assert (canvas.pixels != 0).tolist() == [[True, False]]
    if depth >= 8:
        assert canvas.to_image(key=0).convert("RGBA").getpixel((0, 0)) == (0, 0, 0, 255)


@every_depth
def test_sprites_erased_in_reverse_leave_the_background(depth):
    random = np.random.default_rng(depth)
    canvas = noise(30, 20, depth)
    sprites = [MaskedSprite(noise(12, 9, depth, seed)) for seed in range(4)]
    for _ in range(50):
        for sprite in sprites:
            for position in random.uniform(-15, 35, (2, 2)):
                sprite.draw(canvas, position)
        for sprite in reversed(sprites):
            sprite.erase()
        assert canvas == noise(30, 20, depth)


def test_a_sprite_that_has_not_moved_is_not_drawn_again():
    canvas, other, sprite = Canvas(2, 1), Canvas(2, 1), MaskedSprite(Canvas.from_array([[5]], 8))
    sprite.erase()
    sprite.draw(canvas, (0, 0))
    canvas.pset((0, 0), 9)
    sprite.draw(canvas, (0.9, 0))
    assert (canvas.point((0, 0)), sprite.position) == (9, (0, 0))
    sprite.draw(other, (0, 0))
    assert (canvas.point((0, 0)), other.point((0, 0))) == (0, 5)


@pytest.mark.parametrize("clone", [copy.deepcopy, lambda x: pickle.loads(pickle.dumps(x))])
def test_a_drawn_sprite_is_saved_with_its_canvas(clone):
    canvas, sprite = noise(9, 9, 4), MaskedSprite(noise(3, 3, 4, 1))
    sprite.draw(canvas, (7, 2))
    canvas_again, sprite_again = clone((canvas, sprite))
    assert canvas_again == canvas
    sprite_again.erase()
    assert canvas_again == noise(9, 9, 4) != canvas


def test_shallow_copies_are_independent():
    canvas, sprite = Canvas(2, 1), MaskedSprite(Canvas.from_array([[5]], 8))
    blank = copy.copy(canvas)
    sprite.draw(canvas, (0, 0))
    copy.copy(sprite).draw(canvas, (1, 0))
    assert (blank.pixels.tolist(), canvas.pixels.tolist()) == ([[0, 0]], [[5, 5]])


@pytest.mark.parametrize(
    ("call", "kind", "cause"),
    [
        (lambda c, s: Canvas(2, 2, 3), ValueError, "depth must be 1, 2, 4, 8 or 32"),
        (lambda c, s: Canvas(-1, 2), ValueError, "negative"),
        (lambda c, s: Canvas(2.5, 2), ValueError, "width must be whole"),
        (lambda c, s: Canvas(65_537, 1), LimitError, "65,536"),
        (lambda c, s: Canvas(65_536, 16_385), LimitError, "pixels"),
        (lambda c, s: Canvas.from_array([[16]], 4), ValueError, "0 to 15 at depth 4, not 16"),
        (lambda c, s: Canvas.from_array([[-1]], 32), ValueError, "not -1"),
        (lambda c, s: Canvas.from_array([[0.5]], 4), TypeError, "integers"),
        (lambda c, s: Canvas.from_array([[1], [1, 2]], 4), ValueError, "equal length"),
        (lambda c, s: Canvas.from_array([1], 4), ValueError, "shape"),
        (lambda c, s: Canvas.from_image("hero.png"), TypeError, "Pillow"),
        (lambda c, s: c.put(c, (0, 0), verb="nand"), ValueError, "'pset'.*not 'nand'"),
        (lambda c, s: c.put(c, (0, 0), verb=1), TypeError, "verb"),
        (lambda c, s: c.put(Canvas(1, 1), (0, 0)), ValueError, "depth 8 .* depth 4"),
        (lambda c, s: c.blit([[1]], (0, 0)), TypeError, "picture must be a Canvas"),
        (lambda c, s: c.blit(c, (0, 0), key=16), ValueError, "key"),
        (lambda c, s: c.pset((0, 0), 16), ValueError, "color"),
        (lambda c, s: c.pset((0, 0), 1.5), ValueError, "color must be whole"),
        (lambda c, s: c.get((0, 0, 65_537, 1)), LimitError, "65,536"),
        (lambda c, s: setattr(c, "palette", [(0, 0, 0)]), ValueError, r"\(16, 3\)"),
        (lambda c, s: setattr(c, "pixels", c.pixels + 16), ValueError, "0 to 15"),
        (lambda c, s: c.__setstate__((99, {})), FormatError, "newer"),
        (lambda c, s: s.draw(Canvas(9, 9), (0, 0)), ValueError, "depth"),
    ],
)
def test_bad_input_is_named_and_changes_nothing(call, kind, cause):
    canvas, sprite = noise(5, 5, 4), MaskedSprite(noise(2, 2, 4, 1))
    sprite.draw(canvas, (1, 1))
    before = canvas.copy()
    with pytest.raises(kind, match=cause):
        call(canvas, sprite)
    assert (canvas, sprite.position) == (before, (1, 1))


def test_a_16_bit_grey_image_keeps_its_greys_and_its_key():
    image = Image.fromarray(np.array([[0x0102, 0x8000, 0xFFFF]], np.uint16))
    image.info["transparency"] = 0xFFFF
    assert Canvas.from_image(image).pixels.tolist() == [[0x010101, 0x808080, 0]]
