import numpy as np
import pytest

from hitmask import Mask

pygame = pytest.importorskip("pygame")

from hitmask.pygame import from_pygame_mask, to_pygame_mask  # noqa: E402


@pytest.mark.parametrize("width", [0, 1, 7, 8, 31, 32, 33, 63, 64, 65, 130])
@pytest.mark.parametrize("height", [0, 1, 5])
def test_both_ways(width, height):
    pixels = np.random.default_rng(width).random((height, width)) < 0.5
    theirs = pygame.Mask((width, height))
    for y, x in np.argwhere(pixels).tolist():
        theirs.set_at((x, y))
    assert from_pygame_mask(theirs) == Mask.from_array(pixels)

    copy = to_pygame_mask(Mask.from_array(pixels))
    assert copy.get_size() == (width, height)
    assert copy.count() == copy.overlap_area(theirs, (0, 0)) == pixels.sum()

    theirs.invert()
    assert from_pygame_mask(theirs) == Mask.from_array(~pixels)


def test_copies_are_independent():
    theirs = to_pygame_mask(Mask.circle(9))
    ours = from_pygame_mask(theirs)
    theirs.clear()
    assert ours == Mask.circle(9)


def test_the_wrong_way_round():
    with pytest.raises(TypeError, match=r"must be a pygame\.Mask"):
        from_pygame_mask(Mask.rect(1, 1))
    with pytest.raises(TypeError, match=r"must be a hitmask\.Mask"):
        to_pygame_mask(pygame.Mask((1, 1)))
