import numpy as np
import pytest
from PIL import Image

from hitmask import LimitError, Mask, Rect, Sprite, Terrain, World, debug
from hitmask._drawing import style
from hitmask._drawing.scene import Scene
from hitmask._drawing.solid import Solid
from hitmask.debug._panel import Panel


def noise(width, height, seed, density=0.5):
    return Mask.from_array(np.random.default_rng(seed).random((height, width)) < density)


def has(image, color):
    return bool((np.asarray(image) == color).all(axis=2).any())


def centres(scene, view):
    """The painted colour in the middle of each world pixel."""
    panel = Panel(view)
    return np.asarray(panel.paint(scene))[
        panel.zoom // 2 :: panel.zoom, panel.zoom // 2 :: panel.zoom
    ]


@pytest.mark.parametrize("other", [Terrain.from_mask(noise(20, 20, 2), (-4, 1)), (0, 0, 9, 30)])
def test_red_is_exactly_the_shared_pixels(other):
    sprite = Sprite(noise(12, 9, 1), (5, 8), angle=30, scale=1.5, pivot="center")
    scene, view = Scene([other, sprite], (), (), {}), Rect(-10, -10, 40, 40)
    contact = sprite.contact(other)
    assert scene.contacts == [(contact.point, contact.normal)]
    scene.contacts.clear()  # Their marks would hide some pixels.
    rows, columns = (centres(scene, view) == style.SHARED).all(axis=2).nonzero()
    assert list(zip(columns + view.x, rows + view.y, strict=True)) == contact.pixels()


def test_overlapping_boxes_are_not_a_collision():
    a, b = Sprite(Mask.circle(20)), Sprite(Mask.circle(20), (17, 17))
    assert Scene([a, b], (), (), {}).box_overlaps == [(17, 17, 3, 3)]
    miss = debug.picture([a, b])
    b.position = 8, 8
    hit = debug.picture({"a": a, "b": b})
    for color in style.SHARED, style.NORMAL:
        assert (has(hit, color), has(miss, color)) == (True, False)
    assert min(hit.size) > 600


@pytest.mark.parametrize("pose", [{"flip_x": True}, {"angle": 180, "pivot": "center", "x": 1}])
def test_artwork_follows_the_pose(pose):
    art = Image.fromarray(np.array([[[255, 0, 0], [0, 255, 0]]], np.uint8))
    sprite = Sprite(Mask.rect(2, 1))
    for name, value in pose.items():
        setattr(sprite, name, value)
    [row] = centres(Scene([sprite], (), (), {sprite: art}), sprite.box)
    assert row.argmax(axis=1).tolist() == [1, 0]


def test_sweeps_and_rays_stop_at_what_they_hit():
    wall, bullet = (200, -5, 1, 20), Sprite(Mask.rect(2, 2), (180, 0))
    paths = {"sweeps": [(bullet, (40, 0))], "rays": [((190.5, 8.5), (210.5, 8.5))]}
    scene = Scene([wall], images={}, **paths)
    sweep, ray = scene.casts
    assert (sweep.stop, sweep.end, sweep.last_free.bounds) == ((199, 1), (221, 1), (198, 0, 2, 2))
    assert ray.stop == pytest.approx((200, 8.5))
    assert [contact.point for contact in scene.contacts] == [(200, 0), (200, 8)]
    image = debug.picture([wall], **paths)
    assert has(image, style.SWEEP)
    assert has(image, style.RAY)
    assert bullet.position == (180, 0)


def test_a_world_keeps_its_own_rules():
    world, jumper = World(), Sprite(Mask.rect(2, 2), (0, 10))
    world.add(Sprite(Mask.rect(9, 1), (0, 5)), one_way=True)
    world.add(jumper)
    scene = Scene(world, [(jumper, (0, -10))], (), {})
    assert (len(scene.shapes), scene.contacts, len(world)) == (2, [], 2)


@pytest.mark.parametrize("step", [1, 2, 7, 300, 5000])
def test_a_reduced_cell_is_solid_if_any_of_its_pixels_is(step):
    mask, view = noise(2100, 9, step, density=0.01), Rect(-3, -2, 2110, 15)
    expected = np.zeros((-(-15 // step), -(-2110 // step)), bool)
    rows, columns = mask.to_array().nonzero()
    expected[(rows + 2) // step, (columns + 3) // step] = True
    assert np.array_equal(Solid.of(mask).cells(view, step), expected)


@pytest.mark.parametrize("view", [None, (-5, -5, 20, 20)])
def test_a_billion_pixels_make_a_picture_of_ordinary_size(view):
    near, far = Sprite(Mask.circle(9)), Sprite(Mask.circle(9), (10**9, 0))
    paths = {"sweeps": [(near, (10**9, 0))], "rays": [((0, -(10**9)), (0, 10**9))]}
    assert max(debug.picture([near, far], view=view, **paths).size) < 3000


def test_only_the_nearby_part_of_a_large_terrain_is_shown():
    terrain = Terrain()
    for corner in 0, 10**6:
        terrain.fill((corner, corner, 30, 30))
    assert Scene([terrain, Sprite(Mask.circle(9))], (), (), {}).extent().width < 100
    with pytest.raises(LimitError, match="too large to draw"):
        debug.picture([terrain])


@pytest.mark.parametrize("shapes", [[], [Terrain()], [Sprite(Mask.rect(0, 0))], [(0, 0, 0, 0)]])
def test_nothing_to_show_is_still_a_picture(shapes):
    assert debug.picture(shapes).mode == "RGB"


def test_any_name_fits_the_legend():
    assert debug.picture({"\n\u732b\udcff" * 5000: (0, 0, 1, 1)}).width < 800


@pytest.mark.parametrize(
    ("options", "kind", "cause"),
    [
        ({"shapes": Sprite(Mask.rect(1, 1))}, TypeError, "shapes must be a list"),
        ({"shapes": [Mask.rect(1, 1)]}, TypeError, "a Sprite, a Terrain or a rectangle"),
        ({"sweeps": [3]}, TypeError, "a sweep must be"),
        ({"sweeps": [((0, 0, 1, 1), (1, 1))]}, TypeError, "Sprite"),
        ({"rays": [((0, 0),)]}, TypeError, "a ray must be"),
        ({"images": {1: "hero.png"}}, TypeError, "Pillow"),
        ({"view": (0, 0, 0, 5)}, ValueError, "view"),
    ],
)
def test_bad_arguments(options, kind, cause):
    with pytest.raises(kind, match=cause):
        debug.picture(**{"shapes": []} | options)


def test_a_fractional_rectangle_has_the_pixels_that_collide():
    sprite, block = Sprite(Mask.rect(9, 9)), (1.5, 2.9, 3.75, 1.2)
    assert Scene([block, sprite], (), (), {}).shapes[0].box == sprite.contact(block).bounds


def test_black_artwork_stands_out_from_the_panel():
    sprite = Sprite(Mask.rect(3, 3))
    scene = Scene([sprite], (), (), {sprite: Image.new("RGB", (3, 3))})
    assert int(centres(scene, sprite.box)[1, 1].max()) > 2 * max(style.PANEL)


def test_a_deep_overlap_gets_no_close_up():
    big = Sprite(Mask.rect(400, 400))
    deep, grazing = (debug.picture([big, Sprite(Mask.rect(99, 99), (x, 0))]) for x in (300, 398))
    assert not has(deep.crop((deep.width - 150, 300, *deep.size)), style.SHARED)
    assert has(grazing.crop((grazing.width - 250, 300, *grazing.size)), style.SHARED)
