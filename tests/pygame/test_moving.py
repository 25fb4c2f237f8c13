"""The table of docs/pygame.md, against pygame itself."""

import manual
import numpy as np
import pytest

from hitmask import Mask, Sprite

pygame = pytest.importorskip("pygame")

from hitmask.pygame import from_pygame_mask, to_pygame_mask  # noqa: E402

MASK = Mask.from_array(np.random.default_rng(1).random((20, 70)) < 0.3)
OTHER, OFFSET = Mask.circle(15), (60, -4)


def test_every_method_has_a_row():
    page = manual.text_of("pygame.md")
    first_cells = "".join(line.split("|")[1] for line in page.splitlines() if line[:1] == "|")
    methods = [name for name in dir(pygame.mask.Mask) if not name.startswith("_")]
    assert [name for name in methods if f"`{name}(" not in first_cells] == []


@pytest.mark.parametrize(
    ("method", "arguments", "ours"),
    [
        ("fill", (), Mask.rect(*MASK.size)),
        ("clear", (), ~Mask.rect(*MASK.size)),
        ("invert", (), ~MASK),
        ("set_at", ((0, 0),), Mask.union([(MASK, (0, 0)), (Mask.rect(1, 1), (0, 0))])),
        ("draw", (OTHER, OFFSET), MASK | Mask.rect(*MASK.size).overlap_mask(OTHER, OFFSET)),
        ("erase", (OTHER, OFFSET), MASK - MASK.overlap_mask(OTHER, OFFSET)),
        ("overlap_mask", (OTHER, OFFSET), MASK.overlap_mask(OTHER, OFFSET)),
        ("scale", ((140, 40),), Sprite(MASK, scale=2).footprint()[0]),
    ],
)
def test_calls_that_make_a_mask(method, arguments, ours):
    theirs = to_pygame_mask(MASK)
    made = getattr(theirs, method)(*(to_pygame_mask(x) if x is OTHER else x for x in arguments))
    assert from_pygame_mask(made or theirs) == ours


def test_calls_that_measure():
    theirs, sprite, parts = to_pygame_mask(MASK), Sprite(MASK), MASK.components()
    assert theirs.overlap_area(to_pygame_mask(OTHER), OFFSET) == MASK.overlap_area(OTHER, OFFSET)
    assert theirs.centroid() == tuple(int(each - 0.5) for each in sprite.contact(sprite).centroid)
    assert theirs.connected_component().count() == max(part.count for part, _ in parts)
    assert sorted(map(tuple, theirs.get_bounding_rects())) == sorted(
        (*at, *part.size) for part, at in parts
    )
