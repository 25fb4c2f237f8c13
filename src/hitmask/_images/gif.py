"""GIF: split into its patches, each of which Pillow decodes as a file of its own."""

from __future__ import annotations

import io
import struct
from dataclasses import dataclass

from hitmask._base.arguments import check_size
from hitmask._images.compositing import CLEAR, Disposal, Film, Layer, compose
from hitmask._images.pillow import open_image, pixels_of
from hitmask._images.pixels import Pixels

SIGNATURES = (b"GIF87a", b"GIF89a")

_PATCH, _EXTENSION, _END = b",", b"!", b";"
_CONTROL, _APPLICATION = b"\xf9", b"\xff"
_NO_CONTROL = bytes(4)
_HAS_CLEAR_INDEX = 1
_DISPOSALS = {2: Disposal.ERASE, 3: Disposal.RESTORE}


@dataclass
class _Patch:
    box: tuple[int, ...]  # x, y, width, height
    control: bytes  # flags, hundredths of a second (two bytes), the clear index
    body: bytes  # flags, any palette of its own, the compressed pixels


class Gif:
    """The blocks of a GIF file."""

    def __init__(self, data: bytes, name: str) -> None:
        self._data, self._name = data, name
        self._stream = io.BytesIO(data)
        width, height, flags = struct.unpack("<6xHHB2x", self._read(13))
        self._skip_palette(flags)
        self._screen = data[10 : self._stream.tell()]  # flags, background index, aspect, palette
        self._patches: list[_Patch] = []
        self._plays: int | None = 1
        self._has_end = self._read_blocks()
        if not self._patches:
            raise ValueError("the GIF data holds no picture")
        x, y, first_width, first_height = self._patches[0].box
        self._size = max(width, x + first_width), max(height, y + first_height)
        check_size(*self._size, name)

    def still(self) -> Pixels:
        """The first frame."""
        first = self._layer(self._patches[0])
        if self._patches[0].box[2:] == self._size:
            return first.pixels
        return next(compose(self._size, [first], self._backdrop()))[0]

    def film(self) -> Film:
        if not self._has_end:  # there is no telling how many frames were lost
            raise self._cut_off()
        frames = compose(self._size, map(self._layer, self._patches), self._backdrop())
        return Film(self._size, len(self._patches), self._plays, frames)

    def _backdrop(self) -> tuple[int, ...]:
        """What shows where no patch does: the background colour, if the file is all opaque."""
        if any(patch.control[0] & _HAS_CLEAR_INDEX for patch in self._patches):
            return CLEAR
        index, palette = self._screen[1], self._screen[3:]
        return (*(palette[3 * index : 3 * index + 3] or bytes(3)), 255)

    def _layer(self, patch: _Patch) -> Layer:
        x, y, width, height = patch.box
        flags, delay, clear_index = struct.unpack("<BHB", patch.control)
        size = struct.pack("<HH", width, height)
        control = _EXTENSION + _CONTROL + bytes([4, flags & _HAS_CLEAR_INDEX, 0, 0, clear_index, 0])
        header = SIGNATURES[1] + size + self._screen + control
        alone = header + _PATCH + bytes(4) + size + patch.body + _END
        pixels = pixels_of(open_image(alone, self._name))
        disposal = _DISPOSALS.get(flags >> 2 & 7, Disposal.KEEP)
        return Layer(pixels, x, y, delay / 100, blend=True, disposal=disposal)

    def _read_blocks(self) -> bool:
        """Gather the patches, and say whether the end mark followed them."""
        control = _NO_CONTROL
        while (mark := self._stream.read(1)) not in (_END, b""):
            if mark == _PATCH:
                self._patches.append(self._read_patch(control))
                control = _NO_CONTROL
            elif mark == _EXTENSION:
                kind, contents = self._read(1), self._read_pieces()
                if kind == _CONTROL:
                    control = contents[:4]
                elif kind == _APPLICATION and contents.startswith(b"NETSCAPE2.0\x01"):
                    repeats = int.from_bytes(contents[12:14], "little")
                    self._plays = repeats + 1 if repeats else None
        return mark == _END

    def _read_patch(self, control: bytes) -> _Patch:
        box = struct.unpack("<4H", self._read(8))
        start = self._stream.tell()
        self._skip_palette(self._read(1)[0])
        self._read(1)  # the width of the first codes
        self._read_pieces()
        return _Patch(box, control, self._data[start : self._stream.tell()])

    def _read_pieces(self) -> bytes:
        """A run of pieces, each led by its length, up to an empty one."""
        return b"".join(iter(lambda: self._read(self._read(1)[0]), b""))

    def _skip_palette(self, flags: int) -> None:
        if flags & 0x80:
            self._read(3 * 2 ** ((flags & 7) + 1))

    def _read(self, count: int) -> bytes:
        data = self._stream.read(count)
        if len(data) < count:
            raise self._cut_off()
        return data

    def _cut_off(self) -> ValueError:
        return ValueError(f"the GIF data stops at byte {len(self._data)}, before its end mark")
