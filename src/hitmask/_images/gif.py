"""GIF. The blocks are read here, and Pillow's ``gif`` decoder unpacks the pixels of each."""

import io
import struct

from PIL import Image

from hitmask._base.rect import Rect
from hitmask._core import check_size
from hitmask._images.compositing import ERASE, KEEP, RESTORE, FrameSequence, SubFrame, composite
from hitmask._images.padded import CLEAR
from hitmask._images.pillow import pixels_of
from hitmask._images.pixels import Pixels

SIGNATURES = (b"GIF87a", b"GIF89a")

_IMAGE, _EXTENSION, _TRAILER = b",", b"!", b";"
_CONTROL, _APPLICATION = b"\xf9", b"\xff"
_HAS_TRANSPARENCY = 0x01  # a graphic control's flag
_HAS_PALETTE, _IS_INTERLACED = 0x80, 0x40  # an image's flags
_DISPOSALS = {2: ERASE, 3: RESTORE}
_MAX_LZW_RATIO = 2731  # A code of 12 bits stands for at most 4,096 pixels.


class Gif:
    """The blocks of a GIF file."""

    def __init__(self, data: bytes, name: str) -> None:
        self._data, self._name = data, name
        self._stream = io.BytesIO(data)
        width, height, flags, index = struct.unpack("<6xHHBBx", self._read(13))
        self._palette = self._read_palette(flags)
        # What shows where no sub-frame does: the background colour, if the file is all opaque.
        self._background: tuple[int, ...] = (*(self._palette[3 * index :][:3] or bytes(3)), 255)
        self._parts: list[SubFrame] = []
        self._plays: int | None = 1
        self._is_whole = self._read_blocks()
        first = self._parts[0].box if self._parts else Rect(0, 0, 0, 0)
        self._size = max(width, first.right), max(height, first.bottom)
        if not self._parts or 0 in self._size:
            raise ValueError("the GIF data holds no picture")
        check_size(*self._size, name)

    def still(self) -> Pixels:
        """The first frame."""
        if self._parts[0].box[2:] == self._size:
            return self._parts[0].decode()
        return next(composite(self._size, self._parts[:1], self._name, self._background))[0]

    def frames(self) -> FrameSequence:
        if not self._is_whole:
            raise ValueError("the GIF data stops before its next frame")
        frames = composite(self._size, self._parts, self._name, self._background)
        return FrameSequence(self._size, len(self._parts), self._plays, frames)

    def _read_blocks(self) -> bool:
        """Gather the sub-frames, and say whether the trailer or a whole image ends the file."""
        control, end = bytes(4), 0
        while (mark := self._stream.read(1)) not in (_TRAILER, b""):
            if mark == _IMAGE:
                self._parts.append(self._read_image(control))
                control, end = bytes(4), self._stream.tell()
            elif mark == _EXTENSION:
                kind, contents = self._read(1), self._read_sub_blocks()
                if kind == _CONTROL:
                    control = contents
                elif kind == _APPLICATION and contents.startswith(b"NETSCAPE2.0\x01"):
                    repeats = int.from_bytes(contents[12:14], "little")
                    self._plays = repeats + 1 if repeats else None
        return mark == _TRAILER or end == len(self._data)

    def _read_image(self, control: bytes) -> SubFrame:
        control_flags, delay, clear = struct.unpack_from("<BHB", control)
        if control_flags & _HAS_TRANSPARENCY:
            self._background = CLEAR
        else:
            clear = None
        *place, flags = struct.unpack("<4HB", self._read(9))
        box, palette = Rect(*place), self._read_palette(flags) or self._palette
        code_size, start = self._read(1)[0], self._stream.tell()
        self._read_sub_blocks()
        codes = self._data[start : self._stream.tell()]
        check_size(box.width, box.height, self._name)
        if box.width * box.height > len(codes) * _MAX_LZW_RATIO:
            raise ValueError(f"a frame's pixels cannot fill {box.width}x{box.height}")

        def decode() -> Pixels:
            image = Image.frombytes("P", box[2:], codes, "gif", code_size, flags & _IS_INTERLACED)
            image.putpalette(palette)
            image.info["transparency"] = clear
            return pixels_of(image)

        disposal = _DISPOSALS.get(control_flags >> 2 & 7, KEEP)
        return SubFrame(box, decode, delay / 100, is_blended=True, disposal=disposal)

    def _read_sub_blocks(self) -> bytes:
        """The joined data sub-blocks. Each starts with its length, and an empty one ends them."""
        return b"".join(iter(lambda: self._read(self._read(1)[0]), b""))

    def _read_palette(self, flags: int) -> bytes:
        return self._read(3 * 2 ** ((flags & 7) + 1)) if flags & _HAS_PALETTE else b""

    def _read(self, count: int) -> bytes:
        data = self._stream.read(count)
        if len(data) < count:
            raise ValueError(f"the GIF data stops at byte {len(self._data)}, within a block")
        return data
