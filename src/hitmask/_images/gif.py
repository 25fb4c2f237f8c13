"""GIF: split into its image blocks, each of which Pillow decodes as a file of its own."""

from __future__ import annotations

import io
import struct
from collections.abc import Iterator
from dataclasses import dataclass

from hitmask._base.rect import Rect
from hitmask._core import check_size
from hitmask._images.compositing import Disposal, FrameSequence, SubFrame, composite
from hitmask._images.padded import CLEAR, check_painted, painted_box
from hitmask._images.pillow import open_image, pixels_of
from hitmask._images.pixels import Pixels

SIGNATURES = (b"GIF87a", b"GIF89a")

_IMAGE, _EXTENSION, _TRAILER = b",", b"!", b";"
_CONTROL, _APPLICATION = b"\xf9", b"\xff"
_NO_CONTROL = bytes(4)
_HAS_TRANSPARENCY = 1
_DISPOSALS = {2: Disposal.ERASE, 3: Disposal.RESTORE}


@dataclass
class _ImageBlock:
    box: Rect
    control: bytes  # graphic control extension: flags, delay in 1/100 s, transparent index
    body: bytes  # flags, any local palette, LZW data


class Gif:
    """The blocks of a GIF file."""

    def __init__(self, data: bytes, name: str) -> None:
        self._data, self._name = data, name
        self._stream = io.BytesIO(data)
        width, height, flags = struct.unpack("<6xHHB2x", self._read(13))
        self._skip_palette(flags)
        self._screen = data[10 : self._stream.tell()]  # flags, background index, aspect, palette
        self._blocks: list[_ImageBlock] = []
        self._plays: int | None = 1
        self._has_trailer = self._read_blocks()
        if not self._blocks:
            raise ValueError("the GIF data holds no picture")
        x, y, first_width, first_height = self._blocks[0].box
        self._size = max(width, x + first_width), max(height, y + first_height)
        check_size(*self._size, name)

    def still(self) -> Pixels:
        """The first frame."""
        first = self._blocks[0]
        if first.box[2:] == self._size:
            return self._sub_frame(first).pixels
        return next(self._composite([first]))[0]

    def frames(self) -> FrameSequence:
        if not self._has_trailer:  # an unknown number of frames is missing
            raise self._cut_off()
        frames = self._composite(self._blocks)
        return FrameSequence(self._size, len(self._blocks), self._plays, frames)

    def _composite(self, blocks: list[_ImageBlock]) -> Iterator[tuple[Pixels, float]]:
        box = painted_box((block.box for block in blocks), self._size)
        check_painted(box, self._name)
        return composite(self._size, box, map(self._sub_frame, blocks), self._background())

    def _background(self) -> tuple[int, ...]:
        """What shows where no sub-frame does: the background colour, if the file is all opaque."""
        if any(block.control[0] & _HAS_TRANSPARENCY for block in self._blocks):
            return CLEAR
        index, palette = self._screen[1], self._screen[3:]
        return (*(palette[3 * index : 3 * index + 3] or bytes(3)), 255)

    def _sub_frame(self, block: _ImageBlock) -> SubFrame:
        x, y, width, height = block.box
        flags, delay, transparent = struct.unpack("<BHB", block.control)
        size = struct.pack("<HH", width, height)
        control = (
            _EXTENSION + _CONTROL + bytes([4, flags & _HAS_TRANSPARENCY, 0, 0, transparent, 0])
        )
        header = SIGNATURES[1] + size + self._screen + control
        single_image_gif = header + _IMAGE + bytes(4) + size + block.body + _TRAILER
        pixels = pixels_of(open_image(single_image_gif, self._name))
        disposal = _DISPOSALS.get(flags >> 2 & 7, Disposal.KEEP)
        return SubFrame(pixels, x, y, delay / 100, blend=True, disposal=disposal)

    def _read_blocks(self) -> bool:
        """Gather the image blocks, and say whether the trailer followed them."""
        control = _NO_CONTROL
        while (mark := self._stream.read(1)) not in (_TRAILER, b""):
            if mark == _IMAGE:
                self._blocks.append(self._read_image_block(control))
                control = _NO_CONTROL
            elif mark == _EXTENSION:
                kind, contents = self._read(1), self._read_sub_blocks()
                if kind == _CONTROL:
                    control = contents[:4]
                elif kind == _APPLICATION and contents.startswith(b"NETSCAPE2.0\x01"):
                    repeats = int.from_bytes(contents[12:14], "little")
                    self._plays = repeats + 1 if repeats else None
        return mark == _TRAILER

    def _read_image_block(self, control: bytes) -> _ImageBlock:
        box = Rect(*struct.unpack("<4H", self._read(8)))
        start = self._stream.tell()
        self._skip_palette(self._read(1)[0])
        self._read(1)  # the LZW minimum code size
        self._read_sub_blocks()
        return _ImageBlock(box, control, self._data[start : self._stream.tell()])

    def _read_sub_blocks(self) -> bytes:
        """The joined data sub-blocks. Each starts with its length, and an empty one ends them."""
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
