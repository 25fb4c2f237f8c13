"""Image files: getting their bytes, and choosing the decoder."""

import io
import os
from pathlib import Path
from typing import Any

from PIL import Image

from hitmask._base.errors import FormatError
from hitmask._base.messages import safe_text
from hitmask._core import check_size, wrong_type
from hitmask._images import aseprite, gif, png
from hitmask._images.bmp import read_packed_bmp
from hitmask._images.pillow import decoding, pixels_of
from hitmask._images.pillow_fixes import read_other
from hitmask._images.pixels import Pixels
from hitmask._input import read_bytes, refuse_foreign


def read_file(source: Any) -> tuple[bytes, str]:
    """The contents of a path, binary file or bytes, and what to call it in a message."""
    if isinstance(source, str | os.PathLike):
        path = source if isinstance(source, Path) else Path(os.fsdecode(source))
        return read_bytes(path), _label(source, "")
    if isinstance(source, bytes | bytearray | memoryview):
        return bytes(source), "the image data"
    if isinstance(source, io.TextIOBase):
        raise TypeError('source is a text file; open it in binary mode, with "rb"')
    if not hasattr(source, "read"):
        wanted = "a path, a binary file, bytes, a Pillow image, a pygame Surface or an RGB or RGBA"
        raise wrong_type("source", f"{wanted} NumPy array", source)
    if hasattr(source, "seekable") and source.seekable():
        source.seek(0)  # as Pillow does, so that a file just written or read still works
    return bytes(source.read()), _label(getattr(source, "name", None), "the image file")


def decode(data: bytes, name: str) -> Pixels:
    """The picture in a file; of an animation, the one that a still viewer shows."""
    if not data:
        raise FormatError(f"{name} is empty; expected an image")
    if aseprite.is_aseprite(data):
        return aseprite.Renderer(aseprite.parse(data, name)).frame(0)
    try:
        with decoding(name):
            if data.startswith(png.SIGNATURE):
                return png.read_png(data, name)
            if data.startswith(gif.SIGNATURES):
                return gif.Gif(data, name).still()
            return read_packed_bmp(data, name) or read_other(data, name)
    except FormatError:
        refuse_foreign(data, name)  # only now, since a Pillow plugin may read SVG
        raise


def read_image(image: Image.Image) -> Pixels:
    """The pixels of a Pillow image, as Pillow gives them."""
    name = _label(getattr(image, "filename", None), "the Pillow image")
    check_size(*image.size, name)
    undecoded, file = getattr(image, "tile", None), getattr(image, "fp", None)
    if undecoded and (file is None or getattr(file, "closed", False)):
        raise ValueError(f"{name} was closed before its pixels were read; pass it while it is open")
    with decoding(name):
        return pixels_of(image)


def _label(path: object, otherwise: str) -> str:
    if not path or not isinstance(path, str | bytes | os.PathLike):
        return otherwise
    return safe_text(os.fsdecode(path))
