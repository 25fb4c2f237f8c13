"""Writers for the files that Pillow cannot save."""

import io
import struct
import zlib

import numpy as np
import pytest


def _chunk(kind, data):
    return struct.pack(">I", len(data)) + kind + data + struct.pack(">I", zlib.crc32(kind + data))


@pytest.fixture
def png():
    def write(samples, depth, color_type, *, size=None, rows=None, **chunks):
        samples = np.array(samples, ">u2")
        width, height = size or samples.shape[1::-1]
        bits = np.unpackbits(samples.reshape(len(samples), -1, 1).view(np.uint8), axis=2)
        packed = np.packbits(bits[..., 16 - depth :].reshape(len(samples), -1), axis=1)
        parts = {
            "IHDR": struct.pack(">IIBB3x", width, height, depth, color_type),
            **chunks,
            "IDAT": zlib.compress(rows or b"".join(b"\0" + row.tobytes() for row in packed)),
            "IEND": b"",
        }
        return b"\x89PNG\r\n\x1a\n" + b"".join(_chunk(k.encode(), v) for k, v in parts.items())

    return write


@pytest.fixture
def saved():
    def save(image, kind, **options):
        file = io.BytesIO()
        image.save(file, kind, **options)
        return file.getvalue()

    return save
