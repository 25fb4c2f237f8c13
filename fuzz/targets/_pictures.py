"""Seed images, and a mutator that gets past PNG's checksums and compression."""

import io
import struct
import zlib
from collections.abc import Iterator
from random import Random
from typing import Any

import atheris
import numpy as np
from PIL import Image

_PNG = b"\x89PNG\r\n\x1a\n"
_XPM = b'/* XPM */\nstatic char *x[] = {\n"2 1 2 1",\n"a c None",\n"b c #ff0000",\n"ab"\n};\n'


def noise(width: int, height: int, seed: int = 0) -> Image.Image:
    levels = np.array([0, 1, 128, 255], np.uint8)
    return Image.fromarray(np.random.default_rng(seed).choice(levels, (height, width, 4)))


def stills() -> Iterator[bytes]:
    for kind, modes in {
        "PNG": "1 L LA P RGB RGBA",
        "GIF": "P RGBA",
        "BMP": "1 P RGB RGBA",
        "TGA": "L P RGB RGBA",
        "TIFF": "1 LA P RGBA I;16 F CMYK",
        "WEBP": "RGBA",
        "PPM": "1 L",
        "XBM": "1",
    }.items():
        for mode in modes.split():
            yield _saved(noise(5, 3).convert("L" if ";" in mode else mode).convert(mode), kind)
    for depth, color_type, samples in (2, 0, 1), (16, 0, 1), (16, 2, 3), (16, 4, 2), (16, 6, 4):
        header = struct.pack(">IIBB3x", 4, 2, depth, color_type)
        rows = (b"\0" + bytes(range(depth * samples // 2))) * 2
        key = [(b"tRNS", bytes(range(2 * samples)))] if color_type < 4 else []
        yield _png([(b"IHDR", header), *key, (b"IDAT", zlib.compress(rows)), (b"IEND", b"")])
    for bits, fields in (16, (0xF00, 0xF0, 0xF, 0xF000)), (32, (0x3FF, 0xFFC00, 0, 3 << 30)):
        header = struct.pack("<2s8xIIiiHHI20x4I", b"BM", 70, 56, 2, -2, 1, bits, 3, *fields)
        yield header + bytes(range(240, 256))
    yield _XPM


def animations() -> Iterator[bytes]:
    first, *rest = (noise(6, 4, seed) for seed in range(3))
    for kind, options in (
        ("GIF", {"disposal": [1, 2, 3], "loop": 2}),
        ("PNG", {"disposal": [0, 1, 2], "blend": 1}),
        ("PNG", {"default_image": True, "loop": 3}),
        ("WEBP", {"lossless": True}),
    ):
        yield _saved(first, kind, save_all=True, append_images=rest, duration=40, **options)


def mutate(data: bytes, most: int, seed: int) -> bytes:
    random = Random(seed)
    chunks = list(_chunks(data))
    if not chunks or random.random() < 0.1:
        return atheris.Mutate(data, most)
    index = random.randrange(len(chunks))
    kind, contents = chunks[index]
    match random.randrange(8):
        case 0:
            del chunks[index]
        case 1:
            chunks.insert(random.randrange(len(chunks)), chunks[index])
        case 2:
            chunks[index] = kind, atheris.Mutate(contents, len(contents) + 8)
        case 3:
            rows = bytes(random.choices(range(5), k=random.randrange(400)))
            chunks[index] = kind, bytes(4 * (kind == b"fdAT")) + zlib.compress(rows)
        case _:
            changed = atheris.Mutate(contents, max(len(contents), 1))
            chunks[index] = kind, changed + contents[len(changed) :]
    return _png(chunks)[:most]


def _saved(image: Image.Image, kind: str, **options: Any) -> bytes:
    file = io.BytesIO()
    image.save(file, kind, **options)
    return file.getvalue()


def _chunks(data: bytes) -> Iterator[tuple[bytes, bytes]]:
    start = len(_PNG)
    while data.startswith(_PNG) and start + 12 <= len(data):
        length, kind = struct.unpack_from(">I4s", data, start)
        yield kind, data[start + 8 : start + 8 + length]
        start += 12 + length


def _png(chunks: list[tuple[bytes, bytes]]) -> bytes:
    return _PNG + b"".join(
        len(contents).to_bytes(4) + kind + contents + zlib.crc32(kind + contents).to_bytes(4)
        for kind, contents in chunks
    )
