"""16- and 32-bit BMP, where Pillow drops the alpha or refuses the order of the channels."""

import struct

import numpy as np

from hitmask._core import check_size
from hitmask._images.pixels import Packed

# The start of the pixels, the header's size, width, height, bits in a pixel, and compression.
_HEADER = struct.Struct("<10xIIii2xHI")
_HEADER_SIZES = (40, 52, 56, 108, 124)  # Windows's five versions
_FIELDS_START = 54
_PLAIN, _FIELDS, _ALPHA_FIELDS = 0, 3, 6
_PLAIN_FIELDS: dict[int, tuple[int, ...]] = {
    16: (0x7C00, 0x3E0, 0x1F, 0),
    32: (0xFF0000, 0xFF00, 0xFF, 0xFF000000),
}


def read_packed_bmp(data: bytes, name: str) -> Packed | None:
    """The pixels, or ``None`` if this is some other kind of file."""
    if not data.startswith(b"BM") or len(data) < _HEADER.size:
        return None
    start, header_size, width, signed_height, bits, compression = _HEADER.unpack_from(data)
    if header_size not in _HEADER_SIZES or bits not in _PLAIN_FIELDS:
        return None
    if compression == _PLAIN:
        fields = _PLAIN_FIELDS[bits]
    elif compression == _ALPHA_FIELDS or (compression == _FIELDS and header_size >= 56):
        fields = struct.unpack_from("<4I", data, _FIELDS_START)
    elif compression == _FIELDS:
        fields = (*struct.unpack_from("<3I", data, _FIELDS_START), 0)
    else:
        return None
    if any(field >> bits or "0" in f"{field:b}".strip("0") for field in fields):
        raise ValueError(f"a channel is not one run of bits within a {bits}-bit pixel")
    if sum(fields).bit_count() != sum(field.bit_count() for field in fields):
        raise ValueError("two channels share a bit")

    height = abs(signed_height)
    check_size(width, height, name)
    if width <= 0 or height == 0:
        raise ValueError(f"its size is {width}x{height}")
    pitch = (width * bits + 31) // 32 * 4
    if start + pitch * height > len(data):
        raise ValueError(f"it has {len(data)} bytes, and needs {start + pitch * height}")
    words = np.ndarray((height, width), f"<u{bits // 8}", data, start, (pitch, bits // 8))
    if not (words & fields[3]).any():  # many programs write zeros where they mean no alpha
        fields = (*fields[:3], 0)
    return Packed(words[::-1] if signed_height > 0 else words, fields)
