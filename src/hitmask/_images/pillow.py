"""Opening files with Pillow, and reading the pixels of its images."""

import io
from collections.abc import Iterator
from contextlib import contextmanager

import numpy as np
from PIL import BmpImagePlugin, Image, ImageFile, JpegImagePlugin, UnidentifiedImageError

from hitmask._base.errors import Error, FormatError, LimitError
from hitmask._core import check_size
from hitmask._images.pixels import Indexed, OnDemand, Packed, Pixels, gray_palette

# `Image.open` applies Pillow's limit on size, which is below ours. A format's own class does not.
_CLASSES = {b"BM": BmpImagePlugin.BmpImageFile, b"\xff\xd8\xff": JpegImagePlugin.JpegImageFile}
# EPS is a program, which Pillow would hand to Ghostscript. An IPTC file can hold one.
_NEVER_OPENED = ("EPS", "IPTC")


class NotAnImageError(FormatError):
    """No decoder knows the data."""


@contextmanager
def decoding(name: str) -> Iterator[None]:
    """Report a decoder's failure as a `FormatError`. Pillow raises many built-in types."""
    try:
        yield
    except (Error, MemoryError):
        raise
    except (UnidentifiedImageError, SyntaxError):
        raise NotAnImageError(
            f"{name} is not an image, or its header is cut off or damaged; "
            "expected PNG, GIF, BMP, TGA, WebP or another format that Pillow reads"
        ) from None
    except (Image.DecompressionBombError, Image.DecompressionBombWarning) as error:
        raise LimitError(
            f"{name} is larger than PIL.Image.MAX_IMAGE_PIXELS allows for its format; "
            "raise that, or save it as PNG"
        ) from error
    except Exception as error:
        cause = ascii(str(error))[1:-1]  # it may quote the file
        raise FormatError(f"{name} is cut off, damaged or unsupported: {cause}") from error


def open_image(data: bytes, name: str) -> ImageFile.ImageFile:
    """Read a file's header, and check its size."""
    if kind := _CLASSES.get(data[:2]) or _CLASSES.get(data[:3]):
        image: ImageFile.ImageFile = kind(io.BytesIO(data))
    else:
        Image.init()
        formats = [each for each in Image.ID if each not in _NEVER_OPENED]
        image = Image.open(io.BytesIO(data), formats=formats)
    check_size(*image.size, name)
    return image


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
    rgba = image if image.mode == "RGBA" else image.convert("RGBA")
    return OnDemand(rgba.size, lambda: np.asarray(rgba.getchannel(3)), lambda: np.asarray(rgba))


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
