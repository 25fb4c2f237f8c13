"""Animated image files, frame by frame."""

from dataclasses import replace

from PIL import Image, ImageSequence

from hitmask._images import gif, png
from hitmask._images.compositing import Frames, FrameSequence
from hitmask._images.files import decode
from hitmask._images.pillow import decoding, open_image, pixels_of


def read_frames(data: bytes, name: str) -> FrameSequence:
    """The frames of a GIF, APNG or WebP. Any other image is one frame."""
    if sequence := open_animation(data, name):
        return replace(sequence, frames=_with_format_errors(sequence.frames, name))
    still = decode(data, name)
    return FrameSequence(still.size, 1, 1, iter([(still, 0.0)]))


def open_animation(data: bytes, name: str) -> FrameSequence | None:
    """The frames, with none decoded yet, if the file is of a kind that has them."""
    with decoding(name):
        if data.startswith(gif.SIGNATURES):
            return gif.Gif(data, name).frames()
        if data.startswith(png.SIGNATURE):
            return png.read_apng(data, name)
        if data.startswith(b"RIFF"):
            image = open_image(data, name)
            length, plays = getattr(image, "n_frames", 1), image.info.get("loop") or None
            return FrameSequence(image.size, length, plays, _webp_frames(image))
    return None


def _webp_frames(image: Image.Image) -> Frames:
    for frame in ImageSequence.Iterator(image):
        pixels = pixels_of(frame)  # first, since the duration is known only once it is decoded
        yield pixels, frame.info.get("duration", 0) / 1000


def _with_format_errors(frames: Frames, name: str) -> Frames:
    with decoding(name):
        yield from frames
