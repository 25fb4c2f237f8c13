"""`Pictures.draw` leaves the bytes that a loop over `draw` leaves, whatever it has kept."""

import copy
import gc
import hashlib
import os
import pickle
import sys
from concurrent.futures import ThreadPoolExecutor

import child
import numpy as np
import pytest
from bad_input import BAD_POINTS, refused
from chance import Chance
from PIL import Image
from rows import posed

from hitmask import Batch, LimitError, Mask, Sprite, sheets

pygame = pytest.importorskip("pygame")

from actor_art import FORMATS, ORDERS, blob, block, noise  # noqa: E402

from hitmask.pygame import Pictures, draw  # noqa: E402

KEY, BUDGET = (255, 0, 255), 64_000_000


@pytest.fixture
def chance(request):
    return Chance(request.node.name + os.environ.get("HITMASK_SEED", ""))


def surface_of(kind, size, seed):
    """Noise, in a channel order or a format. The same arguments give the same pixels."""
    rng = np.random.default_rng(seed)
    if kind in ORDERS:
        return noise(rng, size, kind)
    surface = pygame.Surface(size, *FORMATS[kind])
    if kind == "palette":
        surface.set_palette([KEY, *rng.integers(0, 256, (255, 3)).tolist()])
    surface.get_buffer().write(rng.bytes(surface.get_pitch() * size[1]))
    return surface


def any_image(chance, kind, side=20):
    width, height = chance.randint(1, side), chance.randint(1, side)
    image = surface_of(kind, (width + 2, height + 1), chance.getrandbits(32))
    if chance.random() < 0.3:
        image = image.subsurface((2, 1, width, height))
    if chance.random() < 0.3:
        image.fill(KEY, (0, 0, 3, 3))
        image.set_colorkey(KEY)
    if chance.random() < 0.4:
        image.set_alpha(chance.choice((None, 0, 1, 128, 254)))
    return image


def raw(surface):
    return surface.get_buffer().raw


def draw_each(surface, images, pictures, sprites, offset=(0, 0)):
    image_of = {id(mask): image for mask, image in zip(pictures.masks, images, strict=True)}
    for sprite in sprites:
        draw(surface, image_of[id(sprite.mask)], sprite, offset=offset)


def check_scene(chance, images, kind, count=30):
    """Poses are kept from their second sighting, so three draws take every path."""
    threshold, seed = chance.choice((0, 0, 127, 254)), chance.getrandbits(32)
    pictures = Pictures(images, threshold=threshold)
    assert list(pictures.masks) == [Mask.from_image(each, threshold=threshold) for each in images]
    camera = chance.point(chance.choice((0, 99, 10**9)))
    positions = [np.add(camera, chance.point(45)) for _ in range(count)]
    batch, sprites = posed(chance, pictures.masks, positions, chance.choice((None, 4)))
    offset = 30 - camera[0], 35 - camera[1]
    part = chance.choice((None, (3, 2, 61, 70)))
    clip = chance.choice((None, (*chance.pair(20), chance.randint(0, 70), chance.randint(0, 70))))

    def painted(paint):
        whole = surface_of(kind, (67, 75), seed)
        target = whole.subsurface(part) if part else whole
        target.set_clip(clip)
        paint(target)
        assert not whole.get_locked()
        return raw(whole)

    expected = painted(lambda target: draw_each(target, images, pictures, sprites, offset))
    for _ in range(3):
        assert painted(lambda target: pictures.draw(target, batch, offset=offset)) == expected


@pytest.mark.usefixtures("kernel")
@pytest.mark.parametrize("kind", [*ORDERS, "ABGR", "RGB"])
def test_it_is_a_loop_over_draw(chance, kind):
    for _ in range(20):
        images = [any_image(chance, chance.choice(ORDERS), side) for side in (4, 20, 70)]
        check_scene(chance, images, kind)


@pytest.mark.parametrize("kind", FORMATS)
def test_images_of_every_format(chance, kind):
    for _ in range(8):
        check_scene(chance, [any_image(chance, kind) for _ in range(2)], "RGBA", 10)


@pytest.mark.parametrize("kind", ["24 bits", "565", "4444", "palette"])
@pytest.mark.parametrize(("count", "soft"), [(1, True), (20, False)])
def test_targets_of_every_format(chance, kind, count, soft):
    """Where soft edges overlap, a batch rounds to the format once, and a loop each time."""
    for _ in range(4):
        image = any_image(chance, "RGBA", 40) if soft else blob(chance, soft=False)
        check_scene(chance, [image], kind, count)


@pytest.mark.usefixtures("kernel")
def test_nothing_outside_the_clip_area_changes(chance):
    pictures = Pictures(block(21, 9, "white"))
    batch = Batch(pictures.masks, np.indices((9, 30)).reshape(2, -1).T * (9, 4) - 20, angles=7)
    for kind in "RGBA", "RGB", "24 bits":
        for width in range(12):
            screen = pygame.Surface((40, 90), *FORMATS[kind])
            part = screen.subsurface((5, 3, 30, 80))
            part.set_clip(clip := pygame.Rect(chance.randint(0, 18), 2, width, 70))
            pictures.draw(part, batch)
            expected = pygame.Surface((40, 90), *FORMATS[kind])
            expected.fill("white", clip.move(5, 3))
            assert pygame.image.tobytes(screen, "RGBA") == pygame.image.tobytes(expected, "RGBA")


def test_kept_poses_serve_other_batches_and_targets(chance):
    images = [surface_of("RGBA", (9, 6), seed) for seed in range(2)]
    pictures = Pictures(images)
    for _ in range(150):
        pose = {name: chance.random() < 0.5 for name in ("flip_x", "flip_y")}
        pose["pivot"] = chance.choice((None, "center", (0.5, 0.5), (0.5, 3), (0, 0)))
        pose["snap"] = chance.choice(("floor", "trunc", "round"))
        angle, scale = chance.choice((0, 30, 390, -330)), chance.choice((1, 1, 2))
        positions, kind = [chance.point(9) for _ in range(4)], chance.choice(ORDERS)
        batch = Batch(pictures.masks, positions, [0, 1] * 2, angles=angle, scales=scale, **pose)
        rows = zip(pictures.masks * 2, positions, strict=True)
        sprites = [Sprite(*row, angle=angle, scale=scale, **pose) for row in rows]
        ours, theirs = (surface_of(kind, (20, 20), 0) for _ in range(2))
        pictures.draw(ours, batch, offset=(9, 9))
        draw_each(theirs, images, pictures, sprites, (9, 9))
        assert raw(ours) == raw(theirs)


def test_a_pose_is_kept_from_its_second_sighting():
    pictures, screen = Pictures(block(100, 100)), pygame.Surface((9, 9))
    sizes = []
    for angle in 1, 2, 2, 2:
        pictures.draw(screen, Batch(pictures.masks, [(0, 0)], angles=angle))
        sizes.append(sys.getsizeof(pictures))
    assert 40_000 < sizes[0] == sizes[1] < sizes[2] - 40_000
    assert sizes[2] == sizes[3]


def test_past_the_budget_it_draws_the_same_and_makes_room():
    images = [surface_of("RGBA", (8, 8), 0)]
    pictures = Pictures(images)

    def size_after(draws, angles):
        (mask,), count = pictures.masks, len(angles)
        batch = Batch(mask, [(9, 9)] * count, angles=angles, scales=90, pivot="center")
        sprites = [Sprite(mask, (9, 9), angle=a, scale=90, pivot="center") for a in angles]
        draw_each(expected := pygame.Surface((20, 20)), images, pictures, sprites)
        for _ in range(draws):
            pictures.draw(screen := pygame.Surface((20, 20)), batch)
            assert raw(screen) == raw(expected)
            assert sys.getsizeof(pictures) < BUDGET + 1000
        return sys.getsizeof(pictures)

    assert size_after(3, np.arange(36) / 99) > 0.9 * BUDGET
    assert 4_000_000 < size_after(70, [1, 2]) < 5_000_000  # those two alone


def large_scene():
    """Enough for threads at every stage. Half of its rows share a few poses."""
    rng, count = np.random.default_rng(0), 8400
    images = [surface_of("RGBA", (12, 9), seed) for seed in range(3)]
    pictures, index = Pictures(images), rng.integers(0, 3, count)
    positions, angles = rng.uniform(-9, 400, (count, 2)), rng.uniform(0, 360, count)
    angles[::2] //= 9
    rows = zip(index.tolist(), positions.tolist(), angles.tolist(), strict=True)
    sprites = (Sprite(pictures.masks[i], at, angle=angle) for i, at, angle in rows)
    return images, pictures, Batch(pictures.masks, positions, index, angles=angles), sprites


def digest_of(paint):
    paint(screen := pygame.Surface((400, 390)))
    return hashlib.sha256(raw(screen)).hexdigest()


def three_large_draws():
    _, pictures, batch, _ = large_scene()
    return [digest_of(lambda screen: pictures.draw(screen, batch)) for _ in range(3)]


def test_any_number_of_threads_draws_the_same():
    images, pictures, batch, sprites = large_scene()
    expected = [digest_of(lambda screen: draw_each(screen, images, pictures, sprites))] * 3
    with ThreadPoolExecutor(3) as pool:
        assert list(pool.map(digest_of, [lambda s: pictures.draw(s, batch)] * 3)) == expected
    assert child.on_one_thread(three_large_draws) == str(expected)


@pytest.mark.parametrize("kind", ["RGBA", "24 bits"])
def test_later_changes_to_an_image_do_not_show(kind):
    image, screen = pygame.Surface((4, 4), *FORMATS[kind]), pygame.Surface((4, 4))
    image.fill("red")
    pictures = Pictures(iter([image]))
    assert not image.get_locked()
    image.fill("blue")
    image.set_alpha(9)
    pictures.draw(image, batch := Batch(pictures.masks, [(0, 0)]))
    assert image.get_at((3, 3)) == pygame.Color("red")
    image.fill("blue")
    del image
    gc.collect()
    pictures.draw(screen, batch)
    assert screen.get_at((3, 3)) == pygame.Color("red")


def test_locked_surfaces_are_used_and_stay_locked():
    screen, image = pygame.Surface((4, 4)), block(2, 2)
    screen.lock(), image.lock()
    pictures = Pictures(image)
    pictures.draw(screen, Batch(pictures.masks, [(0, 0)]))
    assert screen.get_at((1, 1)) == pygame.Color("red")
    assert (screen.get_locked(), image.get_locked()) == (True, True)


@pytest.mark.parametrize("kind", ["RGB", "24 bits"])
def test_a_subsurface_that_is_packed_into_runs_blits_what_was_drawn_on_it(kind):
    target = pygame.Surface((8, 8), *FORMATS[kind]).subsurface((2, 3, 4, 4))
    target.set_colorkey(KEY, pygame.RLEACCEL)
    screen, pictures = pygame.Surface((4, 4), *FORMATS[kind]), Pictures(block(2, 1))
    screen.blit(target, (0, 0))
    pictures.draw(target, Batch(pictures.masks, [(1, 2)]))
    screen.blit(target, (0, 0))
    assert np.argwhere(pygame.surfarray.array_red(screen)).tolist() == [[1, 2], [2, 2]]


def test_far_huge_and_empty_things():
    pictures, screen = Pictures([block(4, 4), block(0, 0), block(3, 3, 0)]), block(70, 9, "blue")
    before, edge = raw(screen), (2**30, 2**30)
    far = Batch(pictures.masks, [edge] * 3, [0, 1, 2], angles=10, scales=5000, pivot="center")
    for _ in range(3):
        pictures.draw(screen, far, offset=edge)
        pictures.draw(block(0, 0), far)
        pictures.draw(screen, Batch(pictures.masks, [(2, 2)] * 2, [1, 2], angles=[0, 9]))
        pictures.draw(screen, Batch(pictures.masks, [(2, 2)], [0], scales=1e-9))
        Pictures([]).draw(screen, Batch([], []))
    assert raw(screen) == before
    for _ in range(3):
        pictures.draw(screen := block(70, 9, "blue"), far, offset=np.negative(edge))
        assert raw(screen) == raw(block(70, 9))
    assert sys.getsizeof(pictures) < 10**6
    with refused(LimitError, r"scales\[1\]"):
        Batch(pictures.masks, [(0, 0)] * 2, [0, 0], scales=[1, 1e5])


def test_a_batch_needs_the_masks_of_the_pictures():
    pictures, screen = Pictures([block(2, 2), block(3, 3)]), pygame.Surface((4, 4))
    small, large = pictures.masks
    for masks, words in [
        ([large, small], "mask 0 of the batch is not that of picture 0"),
        ([small, ~large], r"mask 1 of .* Batch\(pictures.masks"),
        ([small, large, small], "has 3 masks, but there are 2 pictures"),
    ]:
        with refused(ValueError, words):
            pictures.draw(screen, Batch(masks, [(0, 0)], [0]))
    assert not any(raw(screen))
    pictures.draw(screen, pickle.loads(pickle.dumps(Batch(pictures.masks, [(0, 0)], [1]))))
    assert screen.get_at((2, 2)) == pygame.Color("red")


def test_bad_arguments():
    pictures, screen = Pictures(block(2, 2)), pygame.Surface((4, 4))
    batch = Batch(pictures.masks, [(0, 0)])
    for value in "ship.png", None, {"ship": screen}, [screen, "ship.png"], [[screen]], batch:
        with refused(TypeError, "images must be a pygame.Surface"):
            Pictures(value)
    sheet = sheets.grid(Image.new("RGBA", (4, 2), "red"), (2, 2))
    for value in sheet, sheet.frames:
        with refused(TypeError, r"to_surface\(frame.to_image"):
            Pictures(value)
    for value, error in (256, ValueError), (-1, ValueError), ("1", TypeError):
        with refused(error, "threshold"):
            Pictures(screen, threshold=value)
    with refused(LimitError, "an image"):
        Pictures(block(65_537, 1))
    with refused(TypeError, "surface must be a pygame.Surface"):
        pictures.draw(batch, screen)
    with refused(TypeError, "batch must be a hitmask.Batch"):
        pictures.draw(screen, [Sprite(pictures.masks[0])])
    for value, error in BAD_POINTS:
        with refused(error, "offset"):
            pictures.draw(screen, batch, offset=value)
    assert not any(raw(screen))
    assert not screen.get_locked()


def test_it_is_shared_by_copies_and_refuses_a_pickle():
    pictures = Pictures([block(2, 2)] * 3)
    assert (len(pictures), repr(pictures)) == (3, "<Pictures of 3>")
    assert copy.copy(pictures) is copy.deepcopy(pictures) is pictures
    with refused(TypeError, "cannot be pickled"):
        pickle.dumps(pictures)


ROUGH = """
import pygame, sys
from hitmask.pygame import Pictures
image, screen = pygame.Surface((300, 300)), pygame.Surface((300, 300))
image.fill("red")
pictures = Pictures(image)

def draw_each_twice(count):
    angles = np.arange(count).repeat(2) / 1000
    pictures.draw(screen, Batch(pictures.masks, np.zeros((2 * count, 2)), angles=angles))

def check_poses():
    assert not screen.get_locked()
    for number in range(0, 100, 9):
        screen.fill("black")
        pictures.draw(screen, Batch(pictures.masks, [(0, 0)], angles=number / 1000))
        assert screen.get_at((150, 150)) == pygame.Color("red")
"""


def test_ctrl_c_ends_a_draw_and_leaves_no_pose_half_made():
    child.run(f"""{ROUGH}
with pytest.raises(KeyboardInterrupt):
    press_ctrl_c(after=0.1)
    draw_each_twice(100_000)
check_poses()
""")


@child.can_cap_memory
@pytest.mark.heavy
def test_memory_neither_leaks_nor_spoils_a_picture_when_it_runs_out():
    child.run(
        f"""{ROUGH}
batch = Batch(pictures.masks, [(0, 0)] * 2)
held = image, screen, batch
for number in range(300):
    Pictures(image).draw(screen, batch)
    if number == 20:
        before = megabytes(), [sys.getrefcount(each) for each in held]
assert megabytes() < before[0] + 2
assert [sys.getrefcount(each) for each in held] == before[1]
cap_memory(20)
with pytest.raises(MemoryError):
    draw_each_twice(100)
check_poses()
""",
        HITMASK_THREADS="1",
    )  # another thread would have room set aside
