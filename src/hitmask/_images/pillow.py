"""Opening files with Pillow, and reading the pixels of its images."""

from __future__ import annotations

import io
import struct
from collections.abc import Iterator
from contextlib import contextmanager

import numpy as np
from PIL import Image, ImageFile

from hitmask._base.errors import Error, FormatError, LimitError
from hitmask._core import check_size
from hitmask._images.pixels import Indexed, Packed, Pixels, gray_palette

_NOT_MY_FORMAT = (SyntaxError, IndexError, TypeError, struct.error)  # a plugin's ways to decline


class NotAnImageError(FormatError):
    """No decoder knows the data."""


@contextmanager
def decoding(name: str) -> Iterator[None]:
    """Report a decoder's failure as a `FormatError`. Pillow raises many built-in types."""
    try:
        yield
    except (Error, MemoryError):
        raise
    except Image.DecompressionBombError as error:
        raise LimitError(
            f"{name} is larger than PIL.Image.MAX_IMAGE_PIXELS allows for its format; "
            "raise that, or save it as PNG"
        ) from error
    except Exception as error:
        cause = ascii(str(error))[1:-1]  # it may quote the file
        raise FormatError(f"{name} is cut off, damaged or unsupported: {cause}") from error


def open_image(data: bytes, name: str) -> ImageFile.ImageFile:
    """Read a file's header, and check its size.

    ``Image.open`` would apply Pillow's own limit, which is below ours and can only be lifted for
    the whole process. So this asks the same plugins directly.
    """
    for load_plugins in (Image.preinit, Image.init):
        load_plugins()
        for kind in Image.ID:
            factory, accept = Image.OPEN[kind]
            try:
                # EPS is a program, which Pillow would hand to Ghostscript.
                verdict = kind != "EPS" and (accept is None or accept(data[:16]))
                if not verdict or isinstance(verdict, str):
                    continue
                image = factory(io.BytesIO(data), "")
            except _NOT_MY_FORMAT:
                continue
            check_size(*image.size, name)
            return image
    raise NotAnImageError(
        f"{name} is not an image, or its header is cut off or damaged; "
        "expected PNG, GIF, BMP, TGA, WebP or another format that Pillow reads"
    )


def pixels_of(image: Image.Image) -> Pixels:
    """The pixels of an image's current frame, with the transparency that it declares."""
    image.load()
    clear = image.info.get("transparency")
    if image.mode == "1":
        return _bitmap(image)
    if image.mode in ("L", "P"):
        palette = gray_palette()
        if image.mode == "P":
            entries = np.array(image.getpalette("RGBA") or [], np.uint8).reshape(-1, 4)
            palette[: len(entries)] = entries
        if isinstance(clear, bytes):
            palette[: len(clear), 3] = list(clear[:256])
        elif isinstance(clear, int) and 0 <= clear < 256:
            palette[clear, 3] = 0
        return Indexed(np.asarray(image), palette)
    if image.mode.startswith("I"):
        samples = np.asarray(image)
        gray = (samples.clip(0, 0xFFFF) >> 8).astype(np.uint8)
        alpha = np.where(samples == clear, np.uint8(0), np.uint8(255))
        return Packed.from_rgba(np.dstack([gray, gray, gray, alpha]))
    if image.mode == "La":
        image = image.convert("LA")
    return Packed.from_rgba(np.asarray(image if image.mode == "RGBA" else image.convert("RGBA")))


def _bitmap(image: Image.Image) -> Indexed:
    """Black is index 0 and white is 1. In a format without alpha, the set bits are solid."""
    pixels = Indexed(np.asarray(image).astype(np.uint8), gray_palette(2))
    if "transparency" in image.info:
        pixels.palette[int(bool(image.info["transparency"])), 3] = 0
    elif image.format == "PPM":
        pixels.default_key = 1
    elif image.format in ("XBM", None):  # Pillow shows the set bits of both as white
        pixels.default_key = 0
    return pixels
