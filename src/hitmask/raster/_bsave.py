"""QBasic's ``BSAVE`` files, and the ``GET`` arrays in them.

    file:   FD | segment | offset | length | array, array, ...     (16-bit little-endian words)
    array:  bits in one plane's row | height | row, row, ...       (starts on an even byte)
    row:    plane, plane, ...                                      (each padded to a byte)

SCREEN 7, 8, 9 and 12 have four planes, with one bit of each pixel in each, lowest bit first.
The other modes have a single plane of whole pixels. The leftmost pixel is in the highest bits.
"""

from __future__ import annotations

import os
import struct
from collections.abc import Iterable
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from hitmask._base.errors import FormatError, LimitError
from hitmask._drawing.qbasic import BSAVE_MAGIC, MODES, Mode, mode_of
from hitmask._output.files import save_whole
from hitmask.raster._canvas import Canvas, checked_canvas
from hitmask.raster._pixels import checked_numbers

_FILE_HEADER = struct.Struct("<cHHH")
_ARRAY_HEADER = struct.Struct("<HH")
_LARGEST_WORD = 65_535
# BLOAD with no address loads at the file's segment. At 0 it would overwrite the interrupt table.
_SEGMENT = 0x9000


def bload(path: str | os.PathLike[str], screen: int) -> list[Canvas]:
    """Read the pictures in a ``BSAVE`` file of ``GET`` arrays, with the default palette.

    A file does not record its mode, so give the number of the ``SCREEN`` that it was made in. A
    wrong one gives an error or a scrambled picture. Zeros between pictures are skipped, and reading
    stops at the first bytes that cannot be a picture.

    - ``SCREEN`` 1 has depth 2, with two bits a pixel.
    - 2 and 11 have depth 1, with one bit a pixel.
    - 7, 8, 9 and 12 have depth 4. A row is four planes, for bits 0 to 3, each padded to a byte.
    - 13 has depth 8, with one byte a pixel.

    The layouts, and every verb of ``Canvas.put``, are tested against PC-BASIC's output for
    ``SCREEN`` 1, 2, 7, 8 and 9. 11 and 12 share those layouts. 13 is tested only against the layout
    above.

    Raises:
        FormatError: The file is not ``BSAVE``, is cut off, or does not start with an array for that
            mode. A dump of screen memory does not.
    """
    mode = mode_of(screen)
    data = _read(Path(path))
    pictures = []
    start = 0
    while length := _array_length_at(data, start, mode):
        pictures.append(_decode(data[start : start + length], mode))
        start += length + length % 2
        while data[start : start + 2] == b"\0\0":
            start += 2
    if not pictures:
        fitting = [
            str(number) for number, other in MODES.items() if _array_length_at(data, 0, other)
        ]
        advice = f"it would fit SCREEN {', '.join(fitting)}"
        raise FormatError(
            f"{os.fspath(path)} holds no GET array for SCREEN {screen}; "
            + (advice if fitting else "it fits no mode, and may be a dump of screen memory")
        )
    return pictures


def bsave(path: str | os.PathLike[str], pictures: Canvas | Iterable[Canvas], screen: int) -> None:
    """Save one picture or several, so that QBasic can ``BLOAD`` them in that ``SCREEN``.

    The pictures must have the mode's depth, as ``bload`` lists. Each is a ``GET`` array that starts
    on an even byte. More than 65,535 bytes in all is a ``LimitError``, but a whole screen of 320 by
    200 fits. The palette is not saved. An older file at ``path`` is replaced only once the new one
    is whole.
    """
    mode = mode_of(screen)
    data = bytearray()
    for index, item in enumerate(pictures if isinstance(pictures, Iterable) else [pictures]):
        name = f"picture {index}"
        picture = checked_canvas(item, name)
        if picture.depth != mode.depth:
            raise ValueError(
                f"{name} has depth {picture.depth}, but SCREEN {screen} needs depth {mode.depth}"
            )
        if not picture.pixels.size:
            raise ValueError(f"{name} is {picture.width}x{picture.height}; it needs a pixel")
        data += bytes(len(data) % 2)
        _check_room(picture, mode, len(data), name)
        data += _encode(picture, mode, name)
    if not data:
        raise ValueError("pictures is empty; a BSAVE file needs at least one")
    save_whole(path, _FILE_HEADER.pack(BSAVE_MAGIC, _SEGMENT, 0, len(data)) + data)


def _read(path: Path) -> bytes:
    """The bytes that the header declares, without any trailer."""
    with path.open("rb") as file:
        header = file.read(_FILE_HEADER.size)
        if not header.startswith(BSAVE_MAGIC):
            cause = "it does not start with the byte FD" if header else "it is empty"
            raise FormatError(f"{path} is not a BSAVE file: {cause}")
        if len(header) < _FILE_HEADER.size:
            raise FormatError(f"{path} is cut off inside its {_FILE_HEADER.size}-byte header")
        *_, length = _FILE_HEADER.unpack(header)
        data = file.read(length)
    if len(data) < length:
        raise FormatError(f"{path} is cut off: it declares {length:,} bytes and has {len(data):,}")
    return data


def _array_length(mode: Mode, row_bits: int, height: int) -> int:
    return _ARRAY_HEADER.size + height * mode.planes * ((row_bits + 7) // 8)


def _array_length_at(data: bytes, start: int, mode: Mode) -> int:
    """The length of the array at ``start``, or 0 if what lies there cannot be one."""
    if start + _ARRAY_HEADER.size > len(data):
        return 0
    row_bits, height = _ARRAY_HEADER.unpack_from(data, start)
    if not row_bits or not height or row_bits % mode.bits:
        return 0
    length = _array_length(mode, row_bits, height)
    return length if start + length <= len(data) else 0


def _check_room(picture: Canvas, mode: Mode, used: int, name: str) -> None:
    problem = f"{name} ({picture.width}x{picture.height}) is too large for BSAVE"
    widest = _LARGEST_WORD // mode.bits
    if picture.width > widest:
        raise LimitError(f"{problem}: this mode allows a width of {widest:,}")
    total = used + _array_length(mode, picture.width * mode.bits, picture.height)
    if total > _LARGEST_WORD:
        raise LimitError(
            f"{problem}: the file would hold {total:,} bytes, and the most is {_LARGEST_WORD:,}"
        )


def _bit_numbers(mode: Mode) -> NDArray[np.uint8]:
    """Which bit of a colour number each stored bit is, indexed [plane, any x, bit]."""
    return np.arange(mode.depth, dtype=np.uint8).reshape(mode.planes, 1, mode.bits)[..., ::-1]


def _decode(array: bytes, mode: Mode) -> Canvas:
    row_bits, height = _ARRAY_HEADER.unpack_from(array)
    rows = np.frombuffer(array, np.uint8, offset=_ARRAY_HEADER.size)
    bits = np.unpackbits(rows.reshape(height, mode.planes, -1), axis=2, count=row_bits)
    bits = bits.reshape(height, mode.planes, -1, mode.bits)
    return Canvas.from_array((bits << _bit_numbers(mode)).sum(axis=(1, 3)), mode.depth)


def _encode(picture: Canvas, mode: Mode, name: str) -> bytes:
    pixels = checked_numbers(picture.pixels, mode.depth, name)
    bits = pixels[:, np.newaxis, :, np.newaxis] >> _bit_numbers(mode) & 1
    rows = np.packbits(bits.reshape(picture.height, mode.planes, -1), axis=2)
    return _ARRAY_HEADER.pack(picture.width * mode.bits, picture.height) + rows.tobytes()
