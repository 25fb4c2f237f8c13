"""Aseprite's own files: each is refused, or gives masks that agree with their pictures."""

import struct
import sys
import zlib
from contextlib import suppress
from pathlib import Path
from random import Random

import atheris
import numpy as np

from hitmask import FormatError, LimitError, Mask, sheets
from hitmask._base.messages import safe_text

sys.path.append(str(Path(__file__).resolve().parents[2] / "tests" / "support"))
import aseprite_writer as ase

REAL_FILES = ("aseprite/*.aseprite",)

_LAYERS = [
    ase.layer("back", role="background"),
    ase.layer("group", role="group", opacity=200, blend=9),
    ase.layer("art", level=1, opacity=128, blend=6),
    ase.layer("tiles", level=1, tileset=0),
    ase.layer("hit", visible=False, blend=1),
]
_DETAILS = [
    ase.old_palette((1, 2, 3), first=2),
    ase.palette((9, 9, 9, 255), (1, 2, 3, 4)),
    ase.tags(("go", 0, 1, 3, 2), ("go", 1, 1, 0, 0)),
    ase.slice_keys("hit", {1: (1, 2, 3, 4)}, pivot=(1, 1), nine_patch=True),
]


def seeds() -> list[bytes]:
    files = []
    for depth, flags in (1, 0), (2, 1), (4, 3):
        art = np.random.default_rng(depth).choice([0, 1, 128, 255], (3, 2, 3, depth))
        cels = [ase.cel(0, art[0], raw=True), ase.cel(2, art[1], at=(-1, 1), z=2)]
        cels += [ase.tilemap(3, [[1, 2 | ase.TRANSPOSE | ase.FLIP_X]]), ase.cel(4, art[2])]
        first = [*_DETAILS, ase.tileset(art), *_LAYERS, *cels]
        files.append(ase.file((6, 4), first, [ase.link(2, 0)], bits=8 * depth, flags=flags))
    return files


def mutate(data: bytes, most: int, seed: int) -> bytes:
    """Change, drop or repeat one chunk, and keep the lengths around it right."""
    random = Random(seed)
    frames = _frames(data)
    if not any(frames) or random.random() < 0.2:
        return atheris.Mutate(data, most)
    chunks = random.choice([frame for frame in frames if frame])
    index = random.randrange(len(chunks))
    kind, contents = int.from_bytes(chunks[index][4:6], "little"), chunks[index][6:]
    match random.randrange(8):
        case 0:
            del chunks[index]
        case 1:
            random.choice(frames).append(chunks[index])
        case 2 if (start := contents.find(b"\x78\x9c")) > 0:
            with suppress(zlib.error):
                pixels = zlib.decompressobj().decompress(contents[start:], most)
                packed = zlib.compress(_changed(pixels))
                chunks[index] = ase.chunk(kind, contents[:start] + packed)
        case _:
            chunks[index] = ase.chunk(kind, _changed(contents))
    return (data[:128] + ase.file((1, 1), *frames)[128:])[:most]


def check(data: bytes) -> None:
    Path("fuzzed").write_bytes(data)
    for options in {}, {"layers": ["hit", "group"]}, {"colorkey": "corner"}:
        try:
            for frame in sheets.load("fuzzed", **options).frames[:4]:
                assert all(area.mask.size == frame.mask.size for area in frame.slices.values())
                assert Mask.from_image(frame.to_image()) == frame.mask
        except (FormatError, LimitError) as error:
            assert safe_text(error) == str(error)  # noqa: PT017
        except ValueError as error:
            assert "layers" in options, error  # noqa: PT017
            assert "layer" in str(error)  # noqa: PT017


def _changed(data: bytes) -> bytes:
    changed = atheris.Mutate(data, max(len(data), 1))
    return changed + data[len(changed) :]


def _frames(data: bytes) -> list[list[bytes]]:
    return [_parts(frame[16:]) for frame in _parts(data[128:])]


def _parts(data: bytes) -> list[bytes]:
    """The frames or chunks in some bytes. Each starts with its length."""
    parts = []
    while len(data) >= 6 and (length := struct.unpack_from("<I", data)[0]) >= 6:
        parts.append(data[:length])
        data = data[length:]
    return parts
