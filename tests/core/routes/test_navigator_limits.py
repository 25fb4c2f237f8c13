"""What a navigator refuses, the largest that it takes, and Ctrl-C.

Arguments of the wrong type, and numbers that are not finite, are in tests/core/test_bad_input.py.
"""

import copy
import pickle

import child
import pytest
from bad_input import DOT, refused
from chance import world_of

from hitmask import LimitError, Mask, Navigator, Sprite, Terrain, World

WINDOW = (0, 0, 9, 9)


@pytest.mark.parametrize(
    "sprite",
    [
        Sprite(Mask.rect(0, 0)),
        Sprite(~Mask.rect(5, 5)),
        Sprite(Mask.rect(5, 5), scale=0.01),
        Sprite(Mask.rect(500, 500), scale=0.01, body_mask=DOT),
    ],
)
def test_an_empty_body(sprite):
    with refused(ValueError, "sprite's body is empty"):
        World().navigator(sprite, against=None, within=WINDOW)


def test_an_empty_picture_with_a_body():
    sprite = Sprite(~Mask.rect(5, 5), body_mask=DOT)
    assert world_of((3, 3, 1, 1)).navigator(sprite, against=None, within=WINDOW).free.count == 80


@pytest.mark.parametrize("window", [(0, 0, 0, 9), (0, 0, 9, 0), (0.25, 0, 0.5, 9)])
def test_an_empty_window(window):
    with refused(ValueError, "within must not be empty"):
        World().navigator(Sprite(DOT), against=None, within=window)


@pytest.mark.parametrize("size", [(8193, 8192), (65_537, 1), (1, 65_537), (65_536, 1025)])
def test_a_window_past_the_limit(size):
    with refused(LimitError, "within is .* 65,536 a side and 2\\*\\*26 in all"):
        World().navigator(Sprite(DOT), against=None, within=(-9, -9, *size))


@pytest.mark.parametrize("scale", [(4097, 1), (1, 4097)])
def test_a_body_past_the_limit(scale):
    with refused(LimitError, "body is .* 4,096 a side"):
        World().navigator(Sprite(DOT, scale=scale), against=None, within=WINDOW)


def test_the_largest_body():
    world, sprite = world_of((4100, 4100, 1, 1)), Sprite(DOT, scale=4096)
    free = world.navigator(sprite, against=None, within=WINDOW).free
    assert ((~free).count, (~free).bounds) == (16, (5, 5, 4, 4))


def test_the_largest_window():
    world = world_of((0, -4096, 1, 8191))
    guide = world.navigator(Sprite(DOT), against=None, within=(-4096, -4096, 8192, 8192))
    assert guide.free.count == 8192**2 - 8191
    assert guide.nearest((9999, 9999)) == (4095, 4095)
    assert max(y for _, y in guide.route((-1, 4000), (1, 4000))) == 4095
    assert guide.directions((4095, 4095), (4095, 4000)).tolist() == [0, -1]


@child.can_cap_memory
def test_a_limit_is_found_before_anything_is_allocated():
    child.run("""
        world, dot = World(), Sprite(Mask.rect(1, 1))
        giant = Sprite(Mask.circle(30), scale=700, angle=45)
        cap_memory(4)
        for sprite, side in (dot, 8193), (dot, 65_536), (dot, 2**30), (giant, 9):
            with pytest.raises(LimitError):
                world.navigator(sprite, against=None, within=(0, 0, side, side))
    """)


@child.can_cap_memory
def test_a_call_that_ran_out_of_memory_can_be_made_again():
    child.run("""
        import resource
        world = World()
        world.add((9, 0, 1, 8192))
        guide = world.navigator(Sprite(Mask.rect(1, 1)), against=None, within=(0, 0, 8192, 8192))
        world.navigator(Sprite(Mask.rect(1, 1)), against=None, within=(0, 0, 1, 1)).directions(
            (0, 0), (0, 0)
        )
        for ask, expected in [
            (lambda: guide.nearest((-5, 0)), (0, 0)),
            (lambda: guide.free.count, 8191 * 8192),
            (lambda: guide.route((0, 0), (20, 0)), None),
            (lambda: guide.directions((0, 0), (5, 0)).tolist(), [1, 0]),
        ]:
            cap_memory(2)
            try:
                assert ask() == expected
            except MemoryError:
                pass
            resource.setrlimit(resource.RLIMIT_AS, (-1, -1))
            assert ask() == expected
    """)


def test_a_navigator_that_no_world_made():
    blank = Navigator.__new__(Navigator)
    for call in (
        Navigator,
        lambda: Navigator(World(), Sprite(DOT), within=WINDOW),
        lambda: blank.free,
        lambda: blank.nearest((0, 0)),
        lambda: blank.route((0, 0), (1, 1)),
        lambda: blank.directions([(0, 0)], (1, 1)),
        lambda: pickle.dumps(blank),
        lambda: copy.copy(blank),
        lambda: copy.deepcopy(blank),
    ):
        with refused(TypeError, "a Navigator comes from World.navigator"):
            call()
    assert repr(blank) == "<Navigator>"


def test_an_argument_that_edits_the_world_as_it_is_read():
    wall, rect = Terrain(), [0, 0, 1, 1]
    guide = world_of(wall, rect).navigator(Sprite(DOT), against=None, within=WINDOW)

    class Meddler:
        def __float__(self):
            wall.fill((4, 0, 1, 5))
            assert guide.route((1, 0), (8, 0))
            rect[:] = 4, 5, 1, 4
            return 8.0

    assert guide.route((1, 0), (Meddler(), 0)) is None


def test_a_rectangle_that_is_spoiled_is_refused_until_it_is_mended():
    rect = [0, 0, 2, 2]
    guide = world_of(rect).navigator(Sprite(DOT), against=None, within=WINDOW)
    rect[2] = "wide"
    with refused(TypeError, "a rectangle on the layer"):
        guide.nearest((0, 0))
    rect[2] = 3
    assert guide.free.count == 75


def test_a_world_that_is_set_up_again_leaves_a_navigator_with_nothing_in_its_way():
    world = world_of((0, 0, 2, 2))
    guide = world.navigator(Sprite(DOT), against=None, within=WINDOW)
    assert guide.free.count == 77
    world.__init__("other")
    assert guide.free.count == 81


@pytest.mark.heavy
def test_ctrl_c_ends_free_and_the_next_call_finishes_it():
    """A body of noise is thousands of rectangles, and each part of the window has a speck."""
    child.run("""
        picture = np.random.default_rng(0).random((300, 300)) < 0.5
        specks = [(x, y, 1, 1) for x in range(600, 8192, 1024) for y in range(600, 8192, 1024)]
        world, sprite = World(), Sprite(Mask.from_array(picture))
        for speck in specks:
            world.add(speck)
        guide = world.navigator(sprite, against=None, within=(0, 0, 8192, 8192))
        with pytest.raises(KeyboardInterrupt):
            press_ctrl_c(after=0.2)
            guide.free
            pytest.fail("not interrupted")
        for speck in specks[:-1]:
            world.remove(speck)
        blocked, (x, y, _, _) = ~guide.free, specks[-1]
        assert blocked.count == picture.sum()
        assert blocked.crop((x - 299, y - 299, 300, 300)) == Mask.from_array(picture[::-1, ::-1])
    """)


@pytest.mark.heavy
def test_ctrl_c_ends_a_search_and_later_answers_are_right():
    """One corridor winds through every other row of the largest window."""
    child.run("""
        rows = np.zeros((4, 8192), bool)
        rows[1, :-1] = rows[3, 1:] = True
        walls = Mask.from_bits(Mask.from_array(rows).to_bits() * 2048, 8192, 8192)
        world, dot = World(), Sprite(Mask.rect(1, 1))
        world.add(Sprite(walls))
        guide = world.navigator(dot, against=None, within=(0, 0, 8192, 8192))
        near = guide.route((0, 0), (0, 4))
        guide.directions((5, 0), (0, 0))
        for call in guide.route, guide.directions:
            with pytest.raises(KeyboardInterrupt):
                press_ctrl_c(after=0.05)
                call((4000, 8190), (0, 0))
                pytest.fail(f"not interrupted: {call}")
        assert guide.route((0, 0), (0, 4)) == near
        found = guide.directions([(4000, y) for y in range(0, 8192, 2)], (0, 0))
        assert found.tolist() == [[-1, 0], [1, 0]] * 2048
    """)
