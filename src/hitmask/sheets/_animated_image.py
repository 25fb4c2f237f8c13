"""A GIF, APNG or WebP as a sheet. A still image is a sheet of one frame."""

import zlib
from collections.abc import Iterator

import numpy as np

from hitmask._base.mask_size import mask_cost
from hitmask._images.animation import read_frames
from hitmask._images.keys import Key
from hitmask._images.padded import mask_of
from hitmask._images.pixels import Bytes, Pixels
from hitmask.sheets._draft import WHOLE_ANIMATION, Clip, Draft, FrameDraft
from hitmask.sheets._limits import check_count, check_pixels


class AnimatedImage:
    """Frames that can only be decoded in order, since each is drawn over the one before."""

    def __init__(self, data: bytes, name: str, key: Key) -> None:
        self._sequence = sequence = read_frames(data, name)
        check_count(sequence.length, "frames", name)
        check_pixels(sequence.length * mask_cost(*sequence.size), name)
        self._frames = self._with_key(key)
        self._passed: list[bytes] = []  # compressed, since only one of them may be wanted

    def draft(self, threshold: int) -> Draft:
        frames = [
            FrameDraft(mask_of(pixels, key, threshold), duration=seconds)
            for pixels, key, seconds in self._frames
        ]
        steps = self._sequence.plays and self._sequence.plays * len(frames)
        return Draft(frames, {WHOLE_ANIMATION: Clip(range(len(frames)), steps)})

    def picture(self, index: int) -> Bytes:
        while len(self._passed) <= index and (frame := next(self._frames, None)):
            pixels, key, _ = frame
            self._passed.append(zlib.compress(pixels.rgba(key).tobytes(), 1))
        width, height = self._sequence.size
        rgba = np.frombuffer(zlib.decompress(self._passed[index]), np.uint8)
        return rgba.reshape(height, width, 4)

    def _with_key(self, key: Key) -> Iterator[tuple[Pixels, Key, float]]:
        for index, (pixels, seconds) in enumerate(self._sequence.frames):
            if index == 0 and self._sequence.length > 1:
                # Later frames may cover the corner, or change the palette.
                key = pixels.color_of(key)
            yield pixels, key, seconds
