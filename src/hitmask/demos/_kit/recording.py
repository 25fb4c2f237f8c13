"""A demo that plays itself, as a GIF."""

import io
from collections.abc import Iterable, Iterator
from pathlib import Path

import pygame
from PIL import Image

from hitmask._output.files import save_whole
from hitmask.demos._kit.demo import Demo

# GIF counts in hundredths of a second, so 20 pictures a second can keep exact time.
GIF_RATE = 20


def snapshot(demo: Demo) -> Image.Image:
    """The current frame, with a palette."""
    pixels = pygame.image.tobytes(demo.render(), "RGB")
    return Image.frombytes("RGB", demo.size, pixels).quantize()


def film(demo: Demo, frames: int) -> Iterator[Image.Image]:
    """Let the demo play itself for some frames, and give the pictures of its GIF."""
    for frame in range(frames):
        demo.step()
        if frame * GIF_RATE % demo.fps < GIF_RATE:
            yield snapshot(demo)


def save_gif(pictures: Iterable[Image.Image], path: Path) -> None:
    rest, data = iter(pictures), io.BytesIO()
    milliseconds = 1000 // GIF_RATE
    next(rest).save(data, "GIF", save_all=True, append_images=rest, duration=milliseconds, loop=0)
    save_whole(path, data.getvalue())
