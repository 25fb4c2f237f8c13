"""Telling what a file is, and making a sheet of it."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from pathlib import Path
from typing import TYPE_CHECKING

from hitmask._base.errors import FormatError
from hitmask._base.messages import safe_text
from hitmask._documents import as_path, looks_like_document, parse
from hitmask._images.keys import Key, parse_key
from hitmask._images.pillow import NotAnImageError
from hitmask._input import read_bytes, refuse_foreign
from hitmask.sheets._animated_image import AnimatedImage
from hitmask.sheets._atlas import Atlas
from hitmask.sheets._sheet import Sheet
from hitmask.sheets._source import Source, is_pipe, rereadable

if TYPE_CHECKING:
    from hitmask._base import types as _types
    from hitmask._base.types import ColorKey, ImageSource
    from hitmask._images.pixels import Bytes

_ASEPRITE_MAGIC = b"\xe0\xa5"


def load(
    path: _types.Path,
    *,
    image: ImageSource | list[ImageSource] | None = None,
    threshold: int = 0,
    colorkey: ColorKey | None = None,
) -> Sheet:
    """Read an atlas or an animated image. Its content tells which, whatever its name.

    Args:
        path: Aseprite or TexturePacker JSON, Sparrow or Starling XML, or a GIF, APNG or WebP.
            A still image gives one frame.
        image: The atlas's picture, as anything that `Mask.from_image` takes, or a list with one
            for each page. Without it, the picture is the one that the atlas names, or failing
            that the one beside it with the same stem.
        threshold: A pixel is solid if its alpha is above this.
        colorkey: A colour, palette index or ``"corner"`` that is clear.

    Raises:
        FormatError: The file is cut off, malformed or of another kind, a frame lies outside its
            image, or the image is missing. In that last case it is a `FileNotFoundError` too.
        LimitError: A frame, or the sheet as a whole, is too large.
    """
    file, key = as_path(path), parse_key(colorkey)
    images = None
    if image is not None:
        images = [rereadable(each) for each in (image if isinstance(image, list) else [image])]
    data = read_bytes(file)
    source = FileSource(images or [], threshold, key)
    source.path, source.piped = str(file.absolute()), data if is_pipe(file) else None
    return source.attach(_open(data, file, images, key).sheet(threshold))


class FileSource(Source):
    path: str
    piped: bytes | None  # what the file held, if it cannot be read twice

    def open(self, images: list[ImageSource]) -> Callable[[int], Bytes]:
        file = Path(self.path)
        return _open(self.piped or read_bytes(file), file, images or None, self.key).picture

    def __str__(self) -> str:
        return f"the art of {self.path}"


def _open(
    data: bytes, file: Path, images: Sequence[ImageSource] | None, key: Key
) -> Atlas | AnimatedImage:
    name = safe_text(file)
    if looks_like_document(data):
        return Atlas(parse(data, file), images, key)
    if data[4:6] == _ASEPRITE_MAGIC and int.from_bytes(data[:4], "little") == len(data):
        raise FormatError(f"{name} is in Aseprite's own format; export it as a sheet")
    if images is not None:
        refuse_foreign(data, name)
        raise ValueError(f"image is only for an atlas, and {name} is not JSON or XML")
    try:
        return AnimatedImage(data, name, key)
    except NotAnImageError:
        raise FormatError(
            f"{name} is not a JSON or XML atlas, nor an image with a sound header"
        ) from None
