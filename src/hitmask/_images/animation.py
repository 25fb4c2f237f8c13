"""Animated image files, frame by frame."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace

from PIL import Image, ImageSequence

from hitmask._images import gif, png
from hitmask._images.compositing import FrameSequence
from hitmask._images.files import decode
from hitmask._images.pillow import decoding, open_image, pixels_of
from hitmask._images.pixels import Pixels


def read_frames(data: bytes, name: str) -> FrameSequence:
    """The frames of a GIF, APNG or WebP. Any other image is one frame."""
    with decoding(name):
        sequence = _open(data, name)
    return replace(sequence, frames=_with_format_errors(sequence.frames, name))


def _open(data: bytes, name: str) -> FrameSequence:
    if data.startswith(gif.SIGNATURES):
        return gif.Gif(data, name).frames()
    if data.startswith(png.SIGNATURE) and (sequence := png.read_apng(png.split_chunks(data), name)):
        return sequence
    if data.startswith(b"RIFF"):
        image = open_image(data, name)
        length = getattr(image, "n_frames", 1)
        return FrameSequence(
            image.size, length, image.info.get("loop") or None, _webp_frames(image)
        )
    still = decode(data, name)
    return FrameSequence(still.size, 1, 1, iter([(still, 0.0)]))


def _webp_frames(image: Image.Image) -> Iterator[tuple[Pixels, float]]:
    for frame in ImageSequence.Iterator(image):
        pixels = pixels_of(frame)  # first, since the duration is known only once it is decoded
        yield pixels, frame.info.get("duration", 0) / 1000


def _with_format_errors(
    frames: Iterator[tuple[Pixels, float]], name: str
) -> Iterator[tuple[Pixels, float]]:
    with decoding(name):
        yield from frames
