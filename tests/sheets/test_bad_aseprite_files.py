"""Aseprite files that are cut off, malformed or too large."""

import random

import aseprite_writer as ase
import child
import numpy as np
import pytest
from aseprite_writer import cel, layer, link

from hitmask import FormatError, LimitError, Mask, sheets

DOT = [[(1, 2, 3, 255)]]
TILES = np.ones((2, 2, 2, 4))
WHOLE = ase.file(
    (4, 4),
    [
        ase.palette((1, 2, 3, 4)),
        ase.tileset(TILES),
        layer(role="group"),
        layer(level=1),
        layer(tileset=0),
        ase.tags(("go", 0, 1, 2, 1)),
        ase.slice_keys("hit", {0: (0, 0, 1, 1)}, pivot=(1, 1)),
        cel(1, DOT),
        ase.tilemap(2, [[1, 0]]),
    ],
    [link(1, 0)],
    flags=3,
)


def test_a_file_cut_off_anywhere_says_where():
    for length in range(6, len(WHOLE)):
        with pytest.raises(FormatError, match=f"(header|frame .): it is cut off.* byte {length},"):
            Mask.from_image(WHOLE[:length])


def test_damage_gives_only_our_errors(tmp_path):
    chance, outcomes, path = random.Random(0), set(), tmp_path / "hero.ase"
    for _ in range(400):
        data = bytearray(WHOLE)
        data[chance.randrange(128, len(data))] ^= 1 << chance.randrange(8)
        path.write_bytes(data)
        try:
            outcomes.add(sheets.load(path).frame(0).to_image().size)
        except (FormatError, LimitError):
            outcomes.add("refused")
    assert outcomes == {(4, 4), "refused"}


@pytest.mark.parametrize(
    ("chunks", "cause"),
    [
        ([cel(0, np.ones((9, 9, 4)), size=(2, 2))], "layer 'art': it unpacks past its size of 2x2"),
        ([cel(0, DOT, size=(2, 2))], "layer 'art': its pixels are cut off"),
        ([cel(0, DOT, size=(2, 2), raw=True)], "layer 'art': its pixels are cut off"),
        ([cel(0, DOT)[:-4] + bytes(4)], "layer 'art': its pixels are damaged"),
        ([link(0, 0)], "layer 'art': it links to frame 0, which has no earlier cel"),
        ([link(0, 1)], "it links to frame 1"),
        ([cel(5, DOT)], "chunk at byte 187: a cel is on layer 5"),
        ([ase.tilemap(0, [[1]])], "cannot have a cel of type 3"),
        ([layer(role="group"), cel(1, DOT)], "a group cannot have a cel"),
        ([layer("x", level=1)], "'x' is in a group that is not there"),
        ([layer(role="group", level=n) for n in range(102)], "nested more than 100"),
        ([layer(tileset=3), ase.tilemap(1, [[1]])], "its tileset is not there"),
        ([ase.tileset(TILES, flags=5), layer(tileset=0), ase.tilemap(1, [[1]])], "another file"),
        ([ase.tags(("go", 0, 0, 4, 0))], "'go' has the unknown direction 4"),
        ([ase.slice_keys("hit", {0: (0, 0, 2**31, 1)})], "'hit' must be within"),
        ([bytes(6)], "its length is only 0 bytes"),
        ([ase.chunk(0x2004, b"\1")], "chunk at byte 187: it is cut off"),
    ],
)
def test_a_malformed_chunk_says_where(aseprite, chunks, cause):
    with pytest.raises(FormatError, match=f"hero.aseprite, frame 1, .*{cause}"):
        sheets.load(aseprite((4, 4), [layer()], chunks))


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (ase.file((4, 4), [], bits=24), "the header: the colour depth"),
        (ase.file((4, 0), []), "the header: it declares 1 frames of 4x0"),
        (ase.file((4, 4)), "the header: it declares 0 frames"),
        (WHOLE.replace(b"\xfa\xf1", b"??"), "frame 0: .*magic number"),
    ],
)
def test_a_malformed_header(data, cause):
    with pytest.raises(FormatError, match=cause):
        Mask.from_image(data)


def test_a_fault_in_a_layer_that_is_not_read_does_no_harm(aseprite):
    chunks = [layer(), layer("old", visible=False), cel(0, DOT), cel(1, DOT, size=(9, 9))]
    assert sheets.load(aseprite((4, 4), chunks))[0].count == 1


def moving(count):
    return [[link(0, 0, at=(-x, 0))] for x in range(1, count)]


TOO_LARGE = {
    "canvas": ((65_535, 65_535), []),
    "cel": ((4, 4), [layer(), cel(0, DOT, size=(65_535, 65_535))]),
    "cels far apart": (
        (30_000,) * 2,
        [layer(), layer(), cel(0, DOT), cel(1, DOT, at=(29_999,) * 2)],
    ),
    "tilemap": (
        (4, 4),
        [
            ase.tileset(np.ones((2, 99, 99, 4))),
            layer(tileset=0),
            ase.tilemap(0, np.ones((200, 200))),
        ],
    ),
    "linked cels": ((4, 4), [layer(), cel(0, DOT, size=(4096, 4096))], *moving(100)),
    "masks": ((20_000, 20_000), [layer(), cel(0, DOT)], *moving(20)),
    "tags": ((1, 1), [ase.tags(*[("go", 0, 1000, 0, 0)] * 1001)], *[[]] * 1000),
    "slices": ((1, 1), [ase.slice_keys("hit", {})] * 1001, *[[]] * 1000),
}


@child.can_cap_memory
def test_what_is_too_large_is_refused_before_any_memory_is_taken(tmp_path):
    for name, arguments in TOO_LARGE.items():
        (tmp_path / name).write_bytes(ase.file(*arguments))
    refused = child.run(f"""
        from pathlib import Path
        from hitmask import sheets
        cap_memory(30)
        for path in Path({str(tmp_path)!r}).iterdir():
            with pytest.raises(LimitError, match=path.name):
                sheets.load(path)
            print(path.name)
    """)
    assert set(refused.splitlines()) == set(TOO_LARGE)


@child.can_cap_memory
def test_an_almost_empty_canvas_costs_about_its_mask(aseprite):
    path = aseprite((12_000, 12_000), [layer(), cel(0, DOT)], *[[link(0, 0)]] * 500)
    child.run(f"""
        from hitmask import sheets
        cap_memory(40)
        assert sheets.load({str(path)!r})[500].count == 1
    """)
